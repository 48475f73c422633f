"""One deal, played through the engine with the frames that a server would send."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from games.client import choose
from games.engine.deals import deck_of
from games.engine.events import Command, Dealt, Event
from games.engine.game import begin, decide, evolve
from games.engine.record import Record
from games.messages.frames import frame
from games.runner import Fault, Program


@dataclass(frozen=True)
class Outcome:
    record: Record
    home: int
    answers: int
    # Spent waiting for the answers.
    seconds: float
    fault: str


def by_program(program: Program, deal: str, *, ranked: bool) -> Outcome:
    return _play(deal, ranked, program.answer, program.finish)


def by_house_bot(deal: str) -> Outcome:
    return _play(deal, True, lambda shown: choose(dict(shown)), lambda last: None)


def _play(
    deal: str,
    ranked: bool,
    answer: Callable[[Mapping[str, Any]], str],
    finish: Callable[[Mapping[str, Any]], None],
) -> Outcome:
    game_id, state = f"arena-{deal}", begin(Dealt(deck_of(deal), undo_reveals=not ranked))
    events: list[Event] = []
    answers, seconds, fault, began = 0, 0.0, "", time.perf_counter()
    while state.status == "playing":
        shown = frame(game_id, state)
        asked = time.perf_counter()
        try:
            action = answer(shown)
        except Fault as error:
            action, fault = "resign", f"at frame {state.seq}, the program {error}"
        now = time.perf_counter()
        if not fault:
            answers, seconds = answers + 1, seconds + now - asked
        for event in decide(state, Command(state.seq, action), int((now - began) * 1000)):
            state = evolve(state, event)
            events.append(event)
    finish(frame(game_id, state))
    return Outcome(
        Record(state.dealt.deck, tuple(events), deal), state.home, answers, seconds, fault
    )
