"""Tokens sorted into one game's tags and its written moves, before any move is played."""

from dataclasses import dataclass, field

from games.engine.errors import TooLarge, quoted
from games.engine.events import MAX_EVENTS
from games.engine.record.faults import ONE_GAME, fault
from games.engine.record.tags import Tags, add_tag
from games.engine.record.times import read_time
from games.engine.record.tokens import Tag, Token, action_of, tokens

_ADVICE = {
    "{": "Close a time or a comment with a brace, as in {1.204}.",
    **dict.fromkeys("0123456789", "Write a run as cd3, a move number as 3. and a time as {1.204}."),
}
_ACTIONS = "Write s, wc, w^, c^, cd, cd3, undo, finish, resign or timeout; put a comment in braces."


@dataclass
class Written:
    action: str
    line: int
    elapsed_ms: int | None = None
    time_line: int = 0
    # The moves with which each comment after it ends.
    tails: list[Token] = field(default_factory=list)


def parse(text: str) -> tuple[Tags, list[Written]]:
    tags: Tags = {}
    body: list[Token] = []
    # Tags are judged first, so that a second game is reported as one, whatever its title says.
    for token in tokens(text):
        if isinstance(token, Tag):
            add_tag(tags, token, after_moves=bool(body))
        elif body or token.kind != "tail":
            body.append(token)
    return tags, _moves(body)


def too_many_events(line: int) -> TooLarge:
    return TooLarge(
        f"Line {line}: A record holds at most {MAX_EVENTS:,} events, its ending included. "
        "Remove some, such as moves that were undone."
    )


def _moves(body: list[Token]) -> list[Written]:
    moves: list[Written] = []
    number, counted, last_kind = 0, 0, ""
    for token in body:
        kind, text, line = token
        if kind == "tail":
            for move in moves[-1:]:
                move.tails.append(token)
            continue
        # `cd 3` could be a run of three, so a number needs its point unless every move has one.
        if text == str(len(moves) + 1) and counted == len(moves):
            kind, counted = "number", counted + 1
        if kind == "number":
            before, number = number, int(text.strip("().:…"))
            if number <= 1 < before:
                raise fault(line, f"The move numbers start again, as in a second game. {ONE_GAME}")
        elif kind == "time":
            elapsed_ms = read_time(text, line)
            if last_kind != "word":
                raise fault(line, f"The time {quoted(text)} has no move. Give each move one.")
            moves[-1].elapsed_ms, moves[-1].time_line = elapsed_ms, line
        elif not (action := action_of(text)):
            raise fault(line, f"{quoted(text)} is not a move. {_ADVICE.get(text[0], _ACTIONS)}")
        elif len(moves) == MAX_EVENTS:
            raise too_many_events(line)
        else:
            moves.append(Written(action, line))
        last_kind = kind
    if last_kind == "number":
        raise fault(body[-1].line, f"Number {number} has no move. Remove it, or add one.")
    return moves
