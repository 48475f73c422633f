"""Compares a game, play by play, with one that it may have copied."""

from collections.abc import Iterator, Sequence
from math import log2

from games.referee.habits import MOST_BITS, mixture
from games.referee.likeness import WHOLE_GAME, Likeness
from games.referee.plays import Play

# The score of the shared choices that makes a copy, however much else is not shared, and how much
# more it takes for each doubling of the games that it could resemble by chance.
_COPY, _COPY_DOUBLING = 22.0, 1.0
# The same for the bits of choices and order that make a copy of a whole game.
_WHOLE_COPY, _A_DOUBLING = 9.0, 1.0
MOST_GAMES = 2048
# What is taken from those bits for each play that is not shared, or that the game is short of.
_UNSHARED_BITS, LONG_GAME = 2.0, 220


def compare(
    plays: Sequence[Play], source: str, theirs: Sequence[Play], games: int, rarity: float
) -> Likeness:
    """Both games' plays are dated by one clock. `games` counts all that might have been copied."""
    best, doublings = Likeness(), log2(min(max(games, 1), MOST_GAMES))
    for shared in _stretches(plays, theirs):
        bits = sum(play.bits for play in shared)
        # Two strong players can agree on three moves in four, so every departure counts heavily.
        length = min(len(shared) / WHOLE_GAME, 1) ** 2 * (len(shared) / len(plays)) ** 3
        in_part = rarity * bits * length / (_COPY + _COPY_DOUBLING * doublings)
        unshared = max(len(plays), LONG_GAME) - len(shared)
        evidence = bits + order_bits(shared, theirs) - _UNSHARED_BITS * unshared
        in_whole = evidence / (_WHOLE_COPY + _A_DOUBLING * doublings)
        if (strength := max(in_part, in_whole)) >= best.strength:
            best = Likeness(source, strength, len(shared), bits, shared[0].seq, shared[-1].seq)
    return best


def order_bits(shared: Sequence[Play], theirs: Sequence[Play]) -> float:
    """The log-likelihood ratio of the order of these plays: by the source, against by habit.

    Each account pays for the plays that it did not expect, at the game's own rate of those. So an
    order that is habitual, or random, is no evidence.
    """
    waiting = {play.key for play in shared}
    their_order = [play.key for play in reversed(theirs) if play.key in waiting]
    chosen = {play.key for play in theirs if play.chosen}
    picks = against_habit = against_source = 0
    for play in shared:
        while their_order[-1] not in waiting:
            their_order.pop()
        waiting.remove(play.key)
        if play.early is not None and play.key in chosen:
            picks += 1
            against_habit += play.early
            against_source += play.key != their_order[-1]
    return _cost(against_habit, picks) - _cost(against_source, picks)


def _cost(misses: int, picks: int) -> float:
    """Missing most of the time explains no more than missing half of it."""
    misses = min(misses, picks // 2)
    return min(mixture(misses, picks - misses), misses * MOST_BITS)


def _stretches(plays: Sequence[Play], theirs: Sequence[Play]) -> Iterator[list[Play]]:
    """The plays that the source made first, split wherever it was the one to follow.

    A script that shadows a live game is ahead only until it guesses wrong.
    """
    instants = {play.key: play.at_ms for play in theirs}
    shared: list[Play] = []
    for play in plays:
        if play.key not in instants:
            continue
        if instants[play.key] < play.at_ms or (shared and not play.chosen):
            shared.append(play)
        elif shared:
            yield shared
            shared = []
    if shared:
        yield shared
