"""A record read and checked, move by move, through the engine."""

import re

from games.engine.errors import Illegal, Refusal, TooLarge
from games.engine.events import Command, Dealt, Event
from games.engine.game import State, begin, decide, evolve
from games.engine.record.dates import read_date
from games.engine.record.decoding import decode_text
from games.engine.record.faults import ONE_GAME, fault
from games.engine.record.model import MAX_RECORD_BYTES, Record
from games.engine.record.parsing import Written, parse, too_many_events
from games.engine.record.tags import check_result, deal_and_deck, read_player
from games.engine.record.times import write_time
from games.engine.record.tokens import Tag, Token


def read_record(data: bytes) -> Record:
    """Raises `TooLarge` past a limit, and `Malformed` for every other fault."""
    if len(data) > MAX_RECORD_BYTES:
        raise TooLarge(f"A record is at most {MAX_RECORD_BYTES // 1024} KiB. {ONE_GAME}")
    tags, moves = parse(decode_text(data))
    deal, deck = deal_and_deck(tags)
    player = read_player(tag) if (tag := tags.get("player")) else None
    date = read_date(tag.words, tag.line) if (tag := tags.get("date")) else None

    state = begin(Dealt(deck))
    events: list[Event] = []
    for move in moves:
        for event in _events(state, move):
            events.append(event)
            state = evolve(state, event)
        for tail in move.tails:
            _check_tail(state, tail)
    if tag := tags.get("result"):
        check_result(tag, state.status)
    if state.status == "playing":
        events += decide(state, Command(state.seq, "resign"), state.elapsed_ms)
    return Record(deck, tuple(events), deal, player, date, _limit_ms(tags.get("limit"), events))


def _check_tail(state: State, tail: Token) -> None:
    """A comment that ends in a run of legal moves has probably swallowed them."""
    actions = tail.text.split()
    if any(_are_legal(state, actions[at:]) for at in range(len(actions) - 1)):
        advice = "Put them on the next line, or the note in braces: {good start}."
        raise fault(tail.line, f"A semicolon starts a comment, which ends in legal moves. {advice}")


def _are_legal(state: State, actions: list[str]) -> bool:
    try:
        for action in actions:
            for event in decide(state, Command(state.seq, action), state.elapsed_ms):
                state = evolve(state, event)
    except Refusal:
        return False
    return True


def _limit_ms(tag: Tag | None, events: list[Event]) -> int | None:
    """Other programs may use this tag too, so one that does not fit the moves is passed over."""
    if not (tag and re.fullmatch("[0-9]{1,10}", tag.words)):
        return None
    limit_ms = int(tag.words)
    fits = (
        event.elapsed_ms == limit_ms if event.action == "timeout" else event.elapsed_ms < limit_ms
        for event in events
    )
    return limit_ms if limit_ms and all(fits) else None


def _events(state: State, move: Written) -> tuple[Event, ...]:
    action, line = move.action, move.line
    if state.status != "playing":
        ending = "a win" if state.status == "won" else state.action
        late = f'"{action}" comes after the game ended in {ending}.'
        raise fault(line, f"{late} Remove it, unless it starts a second game. {ONE_GAME}")
    elapsed_ms = state.elapsed_ms if move.elapsed_ms is None else move.elapsed_ms
    if elapsed_ms < state.elapsed_ms:
        fall = f"The time falls from {write_time(state.elapsed_ms)} to {write_time(elapsed_ms)}."
        raise fault(move.time_line, f"{fall} Count from the deal, not from the last move.")
    if action == "timeout":
        # A record need not say what the limit was, so a time-out may come at any time.
        return (Event(state.seq + 1, action, elapsed_ms, None),)
    try:
        return decide(state, Command(state.seq, action), elapsed_ms)
    except Illegal as error:
        raise fault(line, f'Move {state.seq + 1}, "{action}", is illegal. {error}') from None
    except TooLarge:
        raise too_many_events(line) from None
