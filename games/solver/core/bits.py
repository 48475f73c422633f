"""Sets and random numbers in 64-bit words."""

from typing import Any

from numba import types
from numba.cpython.unsafe import numbers
from numba.extending import intrinsic

from games.solver.core.compiling import inner


def _population(_: Any, word: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, words: builder.ctpop(words[0])


# One instruction each, which only compiled code can call.
_ones: Any = intrinsic(_population)
_leading_zeros: Any = numbers.leading_zeros
_trailing_zeros: Any = numbers.trailing_zeros


@inner
def count(word: int) -> int:
    return int(_ones(word))


@inner
def lowest(word: int) -> int:
    return int(_trailing_zeros(word))


@inner
def highest(word: int) -> int:
    return 63 - int(_leading_zeros(word))


@inner
def mixed(first: int, second: int) -> int:
    """A hash of two words that is never negative. It serves as a seeded random number too."""
    word = (first ^ first >> 29) * 0x2545F4914F6CDD1D + second
    word = (word ^ word >> 32) * 0x5851F42D4C957F2D
    word = (word ^ word >> 29) * 0x14057B7EF767814F
    return word >> 16 & 0xFFFFFFFFFFFF
