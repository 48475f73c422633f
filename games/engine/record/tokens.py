"""A record's text cut into tags, words, times and move numbers, each with its line."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from games.engine.errors import Malformed, quoted
from games.engine.moves import MOVES
from games.engine.record.faults import fault
from games.engine.record.model import HARD_SPACES

KNOWN_TAGS = ("game", "format", "player", "date", "deal", "deck", "result", "limit")

_ACTIONS = {
    **{action: action for action in (*MOVES, "undo", "finish", "resign", "timeout")},
    **{f"{move}1": move for move in MOVES if len(move) == 2},
    **{"resigns": "resign", "resigned": "resign", "time-out": "timeout"},
}

_SPACES = "\t\xa0\xad\u1680\u202f\u205f\u2060\u3000\ufe0e\ufe0f\ufeff"
# Look-alikes, one for one so that offsets hold. Full-width quotes and backslashes stay as they
# are: in a name they must not end or escape anything.
_PLAIN = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F) if chr(code) not in "＂＼"},
    **dict.fromkeys([*map(ord, _SPACES), *range(0x2000, 0x2010), *range(0x202A, 0x202F)], " "),
    **dict.fromkeys(map(ord, "ˆ⌃"), "^"),
    ord("、"): ",",
}
# What mail and chat put around text: reply marks, bullets, code fences and ruled lines.
_DECORATION = re.compile(r"^[ >]*+(?:```\w*+ *+$|[-=_*~]{3,}+ *+$|[-*•] )?", re.MULTILINE)

_DOUBLE, _SINGLE = '"“”„‟«»″＂', "'‘’‚‹›"
_KNOWN = "|".join(KNOWN_TAGS)
_NAME = r"[^\W\d][\w-]{0,63}+"
_QUOTED_START = rf"\[\s*+(?P<name>{_NAME}(?: {_NAME}){{0,3}})\s*+[:=]?\s*+"
_ANOTHER_TAG = re.compile(rf"\[\s*+{_NAME}\s*+[{_DOUBLE}{_SINGLE}]")
_EXACT_TAG = re.compile(rf'{_QUOTED_START}"(?P<value>(?:[^"\\\n]|\\.)*+)" *+\]')
_TYPED_TAGS = [
    re.compile(rf"{_QUOTED_START}[{q}](?P<value>(?:\\.|[^\\])*?)[{q}]\s*+\]", re.DOTALL)
    for q in (_DOUBLE, _SINGLE)
]
# Only a known tag may go without quotes, or any words in brackets would be passed over.
_BARE_TAG = re.compile(
    rf"\[\s*+(?P<name>(?ai:{_KNOWN}))\b\s*+[:=]?\s*+(?P<value>[^][{_DOUBLE}]*+)\]"
)
_ESCAPE = re.compile(rf"\\([\\{_DOUBLE}{_SINGLE}{HARD_SPACES}])|[\t{HARD_SPACES}]")

_FIRST_TAG = re.compile(rf";.*|(?P<tag>{_ANOTHER_TAG.pattern}|\[\s*+(?:{_KNOWN})\b)", re.IGNORECASE)
_BROKEN_TAG = re.compile(rf"[({{]?(?:{_KNOWN}) *+[{_DOUBLE}].*[{_DOUBLE}] *+[])}}]?", re.IGNORECASE)
_TOKEN = re.compile(
    r"""
      (?P<gap>[\s,]++)
    | (?P<comment>;.*)
    | (?P<tag>\[)
    | (?P<time>\{[^{}]*+\})
    | (?P<number>\(?[0-9]{1,6}+(?:\.++|[):…])(?![0-9]))
    | (?P<word>.[^\s,;{\[]*+)
    """,
    re.VERBOSE,
)
# Units are no words, so that `{2 min}` is refused as a time and not passed over as a comment.
_PROSE = re.compile(r"(?i)\b(?!(?:[hms]|ms|(?:sec|second|min|minute|hour)s?)\b)[^\W\d_]+\b|[!?♠-♧]")
# A whole number before words is more likely a count, as in `{3 cards left}`.
_TIME_THEN_NOTE = re.compile(r"\{\s*+([0-9]++(?:[.,:][0-9]++)++)(?=[\s!?])")
# Of a comment's last words, this many are tried as moves.
_LONGEST_TAIL = 8


class Tag(NamedTuple):
    name: str
    # `value` has look-alikes made plain; `verbatim` keeps them, for a name.
    value: str
    verbatim: str
    line: int

    @property
    def words(self) -> str:
        return " ".join(self.value.split())


class Token(NamedTuple):
    kind: str  # "word", "time", "number", or "tail" for the moves that a comment ends in
    text: str
    line: int


def action_of(word: str) -> str | None:
    """The exact notation for a word, which may end a sentence; None if it is no action."""
    return _ACTIONS.get(word.lower().removesuffix("."))


def tokens(original: str) -> Iterator[Tag | Token]:
    """Everything from the first tag on, but for comments."""
    text = _DECORATION.sub(lambda found: " " * len(found[0]), original.translate(_PLAIN))
    at = next((found.start() for found in _FIRST_TAG.finditer(text) if found["tag"]), None)
    if at is None:
        return
    for line, title in enumerate(text[:at].split("\n"), 1):
        _check_title(title.partition(";")[0].strip(), line)

    last = Token("", "", 0)
    while found := _TOKEN.match(text, at):
        kind, end = _kind(found), found.end()
        if kind == "tag":
            tag, end = _tag(text, original, at, line)
            yield tag
        elif kind == "comment":
            _check_comment(found[0], line, last)
            words = reversed(found[0].lstrip(";").split()[-_LONGEST_TAIL:])
            if tail := list(takewhile(bool, map(action_of, words))):
                yield Token("tail", " ".join(map(str, reversed(tail))), line)
        elif last.kind == "word" and kind == "gap" and (noted := _TIME_THEN_NOTE.match(found[0])):
            yield (last := Token("time", f"{{{noted[1]}}}", line))
        elif kind != "gap":
            yield (last := Token(kind, found[0], line))
        line += text.count("\n", at, end)
        at = end


def _kind(found: re.Match[str]) -> str:
    return "gap" if found["time"] and _PROSE.search(found[0]) else str(found.lastgroup)


def _tag(text: str, original: str, at: int, line: int) -> tuple[Tag, int]:
    for pattern in (_EXACT_TAG, *_TYPED_TAGS, _BARE_TAG):
        if found := pattern.match(text, at):
            break
    # A tag that lost its end would swallow the next one.
    if not found or (pattern is not _EXACT_TAG and _ANOTHER_TAG.search(found["value"])):
        raise _broken_tag(text[at:].partition("\n")[0], line)
    start, end = found.span("value")
    written = original[start:end].strip() if pattern is _BARE_TAG else original[start:end]
    verbatim = _ESCAPE.sub(lambda escape: escape[1] or " ", written)
    line += text.count("\n", at, start)
    return Tag(found["name"].lower(), found["value"], verbatim, line), found.end()


def _broken_tag(text: str, line: int) -> Malformed:
    return fault(line, f'{quoted(text)} is not a whole tag. Write it like [Player "Ada"].')


def _check_title(title: str, line: int) -> None:
    """A title is passed over, so it must not be something that was meant to be read."""
    if _BROKEN_TAG.fullmatch(title):
        raise _broken_tag(title, line)
    if _reads_as_moves(title):
        advice = "Put moves below the tags, or start a title with ; to make it a comment."
        raise fault(line, f"{quoted(title)} reads as moves, but stands above the tags. {advice}")


def _check_comment(comment: str, line: int, last: Token) -> None:
    """Refuse `s; we; s`, and a note typed in the middle of a line of timed moves."""
    parts = comment.strip("; ").split(";")
    hides = last.line == line and len(parts) > 1 and all(map(_reads_as_moves, parts))
    # A note may stand between a move and its time.
    cut_off = after_move = last.line == line and last.kind == "word"
    for found in _TOKEN.finditer(" ".join(parts)):
        if (kind := _kind(found)) == "time":
            hides |= cut_off or after_move
        if kind != "gap":
            after_move = bool(action_of(found[0]))
    if hides:
        advice = "Put spaces between moves, and a note in braces: {good start}."
        raise fault(line, f"A semicolon starts a comment, which would hide the moves. {advice}")


def _reads_as_moves(text: str) -> bool:
    """Whether most of the words are moves, which allows for a slip among them."""
    words = [found["word"] for found in _TOKEN.finditer(text) if found["word"]]
    moves = [action_of(word) for word in words if not word.isdigit()]
    return 2 * moves.count(None) < len(moves)
