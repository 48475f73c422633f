"""Tokens sorted into one game's tags and its written moves, before any move is played."""

from typing import NamedTuple

from games.engine.errors import Malformed, TooLarge, quoted
from games.engine.events import MAX_EVENTS
from games.engine.record.actions import action_of
from games.engine.record.faults import ONE_GAME, fault, on_line
from games.engine.record.tags import Tags, check_kind
from games.engine.record.times import read_time
from games.engine.record.tokens import KNOWN_TAGS, Tag, Token, tokens

# A move has a number and a time at most, so a longer list has a fault or too many moves.
_MAX_TOKENS = 3 * (MAX_EVENTS + 1)


class Written(NamedTuple):
    action: str
    line: int
    elapsed_ms: int | None = None
    time_line: int = 0


def outline(text: str) -> tuple[Tags, list[Written]]:
    tags: Tags = {}
    body: list[Token] = []
    # Tags are judged first, so that a second game is reported as one, whatever its title says.
    for token in tokens(text):
        if isinstance(token, Tag):
            _add_tag(tags, token, after_moves=bool(body))
        elif len(body) < _MAX_TOKENS:
            body.append(token)
        else:
            _moves(body)
            raise too_many_events(token.line)
    return tags, _moves(body)


def too_many_events(line: int) -> TooLarge:
    return TooLarge(
        f"Line {line}: A record holds at most {MAX_EVENTS:,} events, its ending included. "
        "Remove some, such as moves that were undone."
    )


def _add_tag(tags: Tags, tag: Tag, after_moves: bool) -> None:
    if tag.name not in KNOWN_TAGS:
        return
    earlier = tags.get(tag.name)
    deals_again = tag.name in ("deal", "deck") and ("deal" in tags or "deck" in tags)
    if after_moves and (earlier or deals_again):
        raise fault(tag.line, f"A second game starts here. {ONE_GAME}")
    if earlier and earlier.value.split() != tag.value.split():
        raise fault(
            tag.line,
            f"There is another {tag.name.title()} on line {earlier.line}. "
            f"Remove one, unless this is a second game. {ONE_GAME}",
        )
    check_kind(tag)
    tags.setdefault(tag.name, tag)


def _moves(body: list[Token]) -> list[Written]:
    moves: list[Written] = []
    last_number, last_kind = 0, ""
    # `cd 3` could be a run of three, so a number needs its point unless every move has one.
    counted = 0
    for kind, text, line in body:
        if text == str(len(moves) + 1) and counted == len(moves):
            kind, counted = "number", counted + 1
        if kind == "number":
            number = int(text.strip("().:…"))
            if number <= 1 < last_number:
                raise fault(line, f"The move numbers start again, as in a second game. {ONE_GAME}")
            last_number = number
        elif kind == "time":
            with on_line(line):
                elapsed_ms = read_time(text)
            if last_kind != "word":
                raise fault(
                    line, f"The time {quoted(text)} has no move. Put one time after each move."
                )
            moves[-1] = moves[-1]._replace(elapsed_ms=elapsed_ms, time_line=line)
        elif not (action := action_of(text)):
            raise _unknown_word(text, line)
        elif len(moves) == MAX_EVENTS:
            raise too_many_events(line)
        else:
            moves.append(Written(action, line))
        last_kind = kind
    if last_kind == "number":
        raise fault(
            body[-1].line, f"Number {last_number} has no move. Add the move, or remove the number."
        )
    return moves


def _unknown_word(word: str, line: int) -> Malformed:
    if word[0] == "{":
        advice = "Close a time with a brace, as in {1.204}."
    elif word[0].isdigit():
        advice = "Write a run as cd3, a move number as 3. and a time as {1.204}."
    else:
        advice = (
            "Write s, wc, w^, c^, cd, cd3, undo, finish, resign or timeout; "
            "a comment starts with a semicolon."
        )
    return fault(line, f"{quoted(word)} is not a move. {advice}")
