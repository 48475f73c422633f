"""What the stored marks show: how much of a game was there to be copied, and where to look."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.referee.holders import CROWD, Holder
from games.referee.lines import BOT, LINES, SOLVER, STORED
from games.referee.marks import Mark

# A score is the bits of the shared choices, scaled by how much of a whole game is shared: people
# who think alike agree for a while, and only a copy goes on agreeing.
WHOLE_GAME = 250
COPY = 22.0
# Two of the lines see the hidden cards, so that even the best player soon parts from them.
_COPY_OF_LINE = {STORED: 8.0, SOLVER: 8.0, BOT: COPY}
# Whoever can make witnesses can take away no more than this share of a mark's bits.
_MOST_DISCOUNT = 0.5


class Likeness(NamedTuple):
    source: str | None = None
    # The score as a share of the one that makes a copy.
    strength: float = 0
    moves: int = 0
    bits: float = 0
    first_seq: int = 0
    last_seq: int = 0


class Survey(NamedTuple):
    # To each line that is followed at all.
    lines: list[Likeness]
    # To all that came earlier, taken together and as if nothing were common. This grows with the
    # field, and a few throwaway games can raise it for someone else, so it proves nothing.
    overall: Likeness
    # The share of those bits that is left once common choices are discounted.
    rarity: float
    # The games that are worth comparing in full.
    suspects: list[str]


def survey(game: str, marks: Sequence[Mark], holders: Iterable[Holder]) -> Survey:
    instants = {mark.key: mark.at_ms for mark in marks}
    earlier: defaultdict[int, list[str]] = defaultdict(list)
    witnesses: defaultdict[int, int] = defaultdict(int)
    for key, source, instant_ms, witness in holders:
        if source != game and key in instants:
            witnesses[key] += witness
            if instant_ms < instants[key] or source in LINES:
                earlier[key].append(source)

    shared = [mark for mark in marks if mark.key in earlier]
    if not shared:
        return Survey([], Likeness(), 1, [])
    moves: Counter[str] = Counter()
    for mark in shared:
        for source in earlier[mark.key]:
            moves[source] += mark.moves
    sources = sorted(moves, key=lambda it: (moves[it], it in LINES, it), reverse=True)
    overall = _likeness(sources[0], shared, COPY)
    rare_bits = sum(mark.bits * _rarity(witnesses[mark.key]) for mark in shared)
    lines = [
        _likeness(line, [mark for mark in shared if line in earlier[mark.key]], copy)
        for line, copy in _COPY_OF_LINE.items()
        if line in moves
    ]
    # A game that came late to a crowded opening is stored only as a holder of its last marks.
    games = [source for source in sources if source not in LINES]
    late = Counter(source for mark in shared[-len(shared) // 4 :] for source in earlier[mark.key])
    suspects = games[:1] + sorted(games[1:], key=lambda source: -late[source])[:1]
    return Survey(lines, overall, rare_bits / overall.bits if overall.bits else 1, suspects)


def _rarity(witnesses: int) -> float:
    """One witness may be the very game that was copied, so the discount begins with the second."""
    return 1 - _MOST_DISCOUNT * (min(max(witnesses, 1), CROWD) - 1) / (CROWD - 1)


def _likeness(source: str, shared: list[Mark], copy: float) -> Likeness:
    moves, bits = sum(mark.moves for mark in shared), sum(mark.bits for mark in shared)
    strength = bits * min(moves / WHOLE_GAME, 1) / copy
    return Likeness(source, strength, moves, bits, shared[0].seq, shared[-1].seq)
