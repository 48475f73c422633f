"""What comparing two whole games shows, and what it must not."""

from functools import cache
from random import Random

import pytest

from benchmarks.fields import Game, Table, wins
from benchmarks.hands import shadow_of
from benchmarks.styles import casual_line, habitual_line, some_habits
from games.engine.position import play
from games.engine.rules import objection
from games.referee.comparison import MOST_GAMES, compare, order_bits
from games.referee.habits import MOST_BITS
from games.referee.verdict import trace_of
from tests.referee.playing import DEALT, HOUR, START, game, good_win, sent, written


@cache
def casual_wins():
    lines = (casual_line(START, Random(seed)) for seed in range(40))
    return [game(str(n), line, HOUR) for n, line in enumerate(filter(wins, lines))]


def judged(later, *earlier):
    table = Table()
    for each in earlier:
        table.enter(each)
    return table.judge(later)


def in_any_order(line, random):
    """The same moves, of which each is drawn from all that could come next."""
    plays = game("", line, 0).trace.plays
    waiting = [(move, set(each.changed) - {12}) for move, each in zip(line, plays, strict=True)]
    position, moves = START, []
    while waiting:
        ready, busy = [], set()
        for at, (move, piles) in enumerate(waiting):
            if busy.isdisjoint(piles) and not objection(position, move):
                ready.append(at)
            busy |= piles | ({12} if move.target == 12 else set())
            if move.target == 12:
                break
        moves.append(waiting.pop(random.choice(ready))[0])
        position, _ = play(position, moves[-1])
    return moves


def test_most_casual_wins_are_set_aside_when_repeated_move_for_move():
    verdicts = [judged(win.later("copy", HOUR), win) for win in casual_wins()]
    assert sum(each.reason == "copied" for each in verdicts) > 0.7 * len(verdicts) > 5


def test_no_casual_win_is_taken_for_a_copy_of_the_others():
    for win in casual_wins():
        others = [other for other in casual_wins() if other is not win]
        assert judged(win.later("last", HOUR), *others).reason is None


@pytest.mark.parametrize("seed", range(6))
def test_an_order_that_is_habitual_or_random_is_no_evidence(seed):
    line = habitual_line(START, Random(0), some_habits(Random(seed), overlooks=0))
    theirs = game("", line, 0).trace.plays
    assert order_bits(theirs, theirs) == 0
    shuffled = game("", in_any_order(line, Random(seed)), HOUR)
    assert sum(bool(each.early) for each in shuffled.trace.plays) > 5
    assert order_bits(shuffled.trace.plays, theirs) < MOST_BITS


def test_it_takes_more_to_be_a_copy_among_more_games_up_to_a_limit():
    win = casual_wins()[0]
    copy = win.later("copy", HOUR)
    few, many, most, flood = (
        compare(copy.trace.plays, win.id, win.trace.plays, games, 0).strength
        for games in (1, 100, MOST_GAMES, 10**6)
    )
    assert few > many > most == flood > 0


def test_a_game_that_was_opened_alone_and_then_copied_is_a_copy():
    times = [2000 * at + (2 * HOUR if at > 15 else 0) for at in range(len(good_win()))]
    copy, scout = game("copy", good_win(), 0, times=times), game("scout", good_win(), HOUR)
    assert judged(copy, scout).reason == "copied"


def test_a_live_game_is_not_framed_by_games_that_try_its_moves_first():
    events, shadows = sent(written(good_win())), []
    for guesses in (slice(0, 1), slice(1, 2), slice(2, 3), slice(None)):
        trace = trace_of(DEALT, shadow_of(START, events, guesses))
        shadows.append(Game(str(guesses), "", "", [], 0, 0, trace, ranked=False))
    verdict = judged(game("live", good_win(), 0), *shadows)
    assert verdict.evidence.shared_moves > 0.9 * verdict.evidence.moves
    assert verdict.reason is None


def test_at_most_two_other_games_are_read():
    table = Table()
    for win in casual_wins():
        table.enter(win)
    table.games_read = 0
    table.judge(casual_wins()[-1].later("copy", HOUR))
    assert table.games_read == 2


def test_the_order_of_tidying_up_once_the_stock_is_empty_is_no_evidence():
    line, position, late = good_win(), START, []
    for move, each in zip(line, game("", line, 0).trace.plays, strict=True):
        late += [] if position.stock else [each.early]
        position, _ = play(position, move)
    assert set(late) == {None}
