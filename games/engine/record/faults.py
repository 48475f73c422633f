"""Refusals that name the line at fault."""

from games.engine.errors import Malformed

ONE_GAME = "A record holds one game: save each in a file of its own."


def fault(line: int, cause: str) -> Malformed:
    return Malformed(f"Line {line}: {cause}")
