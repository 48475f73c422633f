"""Games on the known deal, for the referee's tests."""

from functools import cache
from random import Random

from benchmarks.fields import Game
from benchmarks.styles import skilled_line
from games.engine.deals import deck_of
from games.engine.events import Command, Dealt, Event
from games.engine.game import begin, decide, evolve
from games.engine.moves import MOVES, NOTATION
from games.engine.position import deal
from games.referee.verdict import trace_of
from tests.winning import DEAL, LINE

DEALT = Dealt(deck_of(DEAL))
START = deal(DEALT.deck)
WIN = [MOVES[move] for move in LINE]
HOUR = 3_600_000


def written(line):
    return [NOTATION[move] for move in line]


def sent(actions, times=None, dealt=DEALT):
    """The events that the engine stores, so an illegal action raises. By default, one in 2 s."""
    state, events = begin(dealt), []
    for action, now in zip(actions, times or range(2000, 10**9, 2000), strict=False):
        for event in decide(state, Command(state.seq, action), now):
            state = evolve(state, event)
            events.append(event)
    return events


def game(id, line, started_ms, ranked=True, times=None):
    events = [
        Event(seq, action, times[seq - 1] if times else 2000 * seq, action)
        for seq, action in enumerate(written(line), 1)
    ]
    ended_ms = started_ms + events[-1].elapsed_ms
    trace = trace_of(DEALT, events).dated(lambda play: started_ms + play.at_ms)
    return Game(id, "", "", line, started_ms, ended_ms, trace, ranked)


@cache
def good_win():
    """A win that no known line is like."""
    line = skilled_line(START, Random(1), 30)
    assert sum(action.endswith("^") for action in written(line)) == 104
    return line
