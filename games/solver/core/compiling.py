"""The ways to mark a function for Numba, which cannot always find a type for `:=`."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import overload
from numpy.typing import NDArray

from games.solver import cache

F = TypeVar("F", bound=Callable[..., Any])

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Records = NDArray[Any]

# With no runtime, compiled code can allocate nothing, and counts no references to arrays.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: F) -> F:
    """For Python to call too. It is compiled on first use, with all that it calls, and cached."""
    config: Any = numba.config
    theirs, config.CACHE_DIR = config.CACHE_DIR, str(cache.folder())
    try:
        machine_code = numba.njit(cache=True, **_OPTIONS)(function)
    finally:
        config.CACHE_DIR = theirs

    # Were compiled code to call `machine_code`, each constant argument would compile it again.
    @wraps(function)
    def call(*arguments: Any) -> Any:
        return machine_code(*arguments)

    return _standing_for(cast(F, call), function)


def inner(function: F) -> F:
    """For compiled code to call."""
    return _standing_for(function, function)


def inlined(function: F) -> F:
    """As `inner`, for those in the innermost loops that LLVM would find too big to inline."""
    return _standing_for(function, function, forceinline=True)


def _standing_for(name: F, function: F, **options: bool) -> F:
    register: Any = overload
    register(name, jit_options=_OPTIONS | options, strict=False)(lambda *_: function)
    return name
