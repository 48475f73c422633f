"""How much of a game was there to be copied before the game got to it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.referee.holders import CROWD, Holder
from games.referee.lines import LINES, SOLVER, STORED
from games.referee.marks import Mark

# A score is the bits of the shared choices, scaled by how much of a whole game is shared: people
# who think alike agree for a while, and only a copy goes on agreeing.
_WHOLE_GAME = 250
_COPY = 22.0
# These lines see the hidden cards, so that even the best player soon parts from them.
_SEEING_LINES, _COPY_OF_SEEING_LINE = (STORED, SOLVER), 8.0
# Whoever can make witnesses can take away no more than this share of a mark's bits.
_MOST_DISCOUNT = 0.5


class Likeness(NamedTuple):
    # The game or line that is followed most.
    source: str | None = None
    # The score as a share of the one that makes a copy, and the same if nothing were common.
    strength: float = 0
    plain_strength: float = 0
    moves: int = 0
    bits: float = 0
    first_seq: int = 0
    last_seq: int = 0


def likeness_of(
    game: str, started_ms: int, marks: Sequence[Mark], holders: Iterable[Holder]
) -> Likeness:
    """Marks count whoever held them first, so a line shared out among many games is still one."""
    instants = {mark.key: started_ms + mark.elapsed_ms for mark in marks}
    earlier: defaultdict[int, list[str]] = defaultdict(list)
    witnesses: defaultdict[int, int] = defaultdict(int)
    for key, source, instant_ms, witness in holders:
        if source != game and key in instants:
            witnesses[key] += witness
            if instant_ms < instants[key] or source in LINES:
                earlier[key].append(source)

    shared = [mark for mark in marks if mark.key in earlier]
    if not shared:
        return Likeness()
    rare_bits = sum(mark.bits * _rarity(witnesses[mark.key]) for mark in shared)
    found = [_likeness(_most_followed(shared, earlier), shared, rare_bits, _COPY)]
    for line in _SEEING_LINES:
        if followed := [mark for mark in shared if line in earlier[mark.key]]:
            bits = sum(mark.bits for mark in followed)
            found.append(_likeness(line, followed, bits, _COPY_OF_SEEING_LINE))
    strongest = max(found, key=lambda each: each.strength)
    return strongest._replace(plain_strength=max(each.plain_strength for each in found))


def _rarity(witnesses: int) -> float:
    """One witness may be the very game that was copied, so the discount begins with the second."""
    return 1 - _MOST_DISCOUNT * (min(max(witnesses, 1), CROWD) - 1) / (CROWD - 1)


def _most_followed(shared: list[Mark], earlier: dict[int, list[str]]) -> str:
    moves: Counter[str] = Counter()
    for mark in shared:
        for source in earlier[mark.key]:
            moves[source] += mark.moves
    return max(moves, key=lambda source: (moves[source], source in LINES, source))


def _likeness(source: str, shared: list[Mark], rare_bits: float, copy: float) -> Likeness:
    moves, bits = sum(mark.moves for mark in shared), sum(mark.bits for mark in shared)
    scale = min(moves / _WHOLE_GAME, 1) / copy
    first, last = shared[0].seq, shared[-1].seq
    return Likeness(source, rare_bits * scale, bits * scale, moves, bits, first, last)
