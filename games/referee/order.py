"""Finds the moves that a player made out of their own usual order.

The usual order is whichever fits the whole game best, so a player who keeps to any is never early.
"""

from collections import Counter
from typing import NamedTuple

from games.engine.moves import Move
from games.engine.position import Position
from games.referee.kinds import GLANCES, Kind, favourites, kind_of
from games.referee.rivals import is_choice


class _Pick(NamedTuple):
    kind: Kind
    # The other kinds of move that could have come first.
    passed: set[Kind]
    # For each glance, whether it would have begun with another column.
    elsewhere: list[bool]


class Order:
    """Is shown each move of one game in turn."""

    def __init__(self) -> None:
        # How often a move of the first kind came before one of the second.
        self._preferred: Counter[tuple[Kind, Kind]] = Counter()
        self._picks: dict[int, _Pick] = {}

    def note(
        self, at: int, position: Position, move: Move, rivals: list[Move], commuting: list[Move]
    ) -> None:
        if not position.stock:
            # With nothing left to turn, people tidy up by other habits than they played by.
            return
        kind = kind_of(position, move)
        kinds = {other: kind_of(position, other) for other in rivals + commuting}
        self._preferred.update((kind, other) for other in set(kinds.values()))
        if not (commuting and is_choice(position, move)):
            return
        passed, columns = set(), set()
        for other in commuting:
            if kinds[other].name != kind.name:
                passed.add(kinds[other])
            elif kinds[other].degree <= kind.degree:
                columns.add(other.source)
        firsts = favourites(position, {move.source, *columns}) if columns else []
        self._picks[at] = _Pick(kind, passed, [first != move.source for first in firsts])

    def early_moves(self) -> dict[int, bool]:
        """For each move that passed another, whether habit would have made the other first."""
        looks = [pick.elsewhere for pick in self._picks.values() if pick.elsewhere]
        glance = min(range(GLANCES), key=lambda glance: sum(look[glance] for look in looks))
        return {
            at: bool(elsewhere and elsewhere[glance])
            or any(self._comes_first(other, kind) for other in passed)
            for at, (kind, passed, elsewhere) in self._picks.items()
        }

    def _comes_first(self, one: Kind, other: Kind) -> bool:
        return (self._preferred[one, other], one) > (self._preferred[other, one], other)
