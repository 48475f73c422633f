"""Refusals that name the line at fault."""

from collections.abc import Iterator
from contextlib import contextmanager

from games.engine.errors import Malformed

ONE_GAME = "A record holds one game: save each in a file of its own."


def fault(line: int, cause: str) -> Malformed:
    return Malformed(f"Line {line}: {cause}")


@contextmanager
def on_line(line: int) -> Iterator[None]:
    """Give a line to the refusals of code that knows nothing of lines."""
    try:
        yield
    except Malformed as error:
        raise fault(line, str(error)) from None
