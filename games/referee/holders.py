"""Who has held each key in a race and since when, and which of them are worth keeping."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.engine.cards import Deck
from games.referee.lines import LINES, line_marks
from games.referee.marks import Mark

# A mark is as common as it can be once this many witnesses hold it.
CROWD = 4
# The lines, the first game, and a crowd that is still one without the game being judged.
MOST_HOLDERS = len(LINES) + 1 + CROWD + 1


class Holder(NamedTuple):
    key: int
    # A game's id, or one of `LINES`.
    source: str
    # By the wall clock. A line's is 0.
    instant_ms: int
    # Whether it counts towards how common the mark is: see `Verdict.clear`.
    witness: bool


def game_holders(game: str, marks: Iterable[Mark], witness: bool) -> list[Holder]:
    return [Holder(mark.key, game, mark.at_ms, witness) for mark in marks]


def line_holders(deck: Deck, stored: Sequence[str]) -> list[Holder]:
    lines = line_marks(deck, stored)
    return [Holder(mark.key, name, 0, False) for name, marks in lines.items() for mark in marks]


def kept(holders: Iterable[Holder]) -> list[Holder]:
    """Of one key's holders, those to store. A source's later entry replaces its earlier one.

    Whoever was first is always kept, so no flood of games can push out the proof that a mark was
    there to be copied.
    """
    latest = {holder.source: holder for holder in holders}
    lines = [latest.pop(name) for name in LINES if name in latest]
    games = sorted(latest.values(), key=lambda holder: (holder.instant_ms, holder.source))
    witnesses = [holder for holder in games[1:] if holder.witness]
    return lines + games[:1] + witnesses[: CROWD + 1]
