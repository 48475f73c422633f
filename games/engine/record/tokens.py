"""A record's text cut into tags, words, times and move numbers, each with its line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from games.engine.errors import quoted
from games.engine.record.actions import action_of
from games.engine.record.faults import fault
from games.engine.record.model import HARD_SPACES

KNOWN_TAGS = ("game", "format", "player", "date", "deal", "deck", "result")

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
_TYPED_TAGS = (
    *(
        re.compile(rf"{_QUOTED_START}[{q}](?P<value>(?:\\.|[^\\])*?)[{q}]\s*+\]", re.DOTALL)
        for q in (_DOUBLE, _SINGLE)
    ),
)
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


class Tag(NamedTuple):
    name: str
    # `value` has look-alikes made plain; `verbatim` keeps them, for a name.
    value: str
    verbatim: str
    line: int
    value_line: int


class Token(NamedTuple):
    """A `word`, `time` or `number`."""

    kind: str
    text: str
    line: int


def tokens(original: str) -> Iterator[Tag | Token]:
    """Everything from the first tag on, but for comments."""
    text = _DECORATION.sub(lambda found: " " * len(found[0]), original.translate(_PLAIN))
    at = next((found.start() for found in _FIRST_TAG.finditer(text) if found["tag"]), None)
    if at is None:
        return
    title = text[:at].split("\n")
    for line, words in enumerate(title, 1):
        if words := words.partition(";")[0].strip():
            _check_title(words, line)

    line, last_move_line = len(title), 0
    while found := _TOKEN.match(text, at):
        kind, end = str(found.lastgroup), found.end()
        if kind == "tag":
            tag, end = _tag(text, original, at, line)
            yield tag
        elif kind == "comment":
            if line == last_move_line:
                _check_comment(found[0], line)
        elif kind != "gap":
            last_move_line = line
            yield Token(kind, found[0], line)
        line += text.count("\n", at, end)
        at = end


def _tag(text: str, original: str, at: int, line: int) -> tuple[Tag, int]:
    for pattern in (_EXACT_TAG, *_TYPED_TAGS, _BARE_TAG):
        if found := pattern.match(text, at):
            break
    # A tag that lost its end would swallow the next one.
    if not found or (pattern is not _EXACT_TAG and _ANOTHER_TAG.search(found["value"])):
        rest = text[at:].partition("\n")[0]
        raise fault(
            line, f'{quoted(rest)} is not a whole tag. Write it like [Player "Ada"], and close it.'
        )
    start, end = found.span("value")
    written = original[start:end].strip() if pattern is _BARE_TAG else original[start:end]
    verbatim = _ESCAPE.sub(lambda escape: escape[1] or " ", written)
    value_line = line + text.count("\n", at, start)
    return Tag(found["name"].lower(), found["value"], verbatim, line, value_line), found.end()


def _check_title(title: str, line: int) -> None:
    """A title is passed over, so it must not be something that was meant to be read."""
    if _BROKEN_TAG.fullmatch(title):
        raise fault(line, f'{quoted(title)} is not a whole tag. Write it like [Player "Ada"].')
    if _reads_as_moves(title):
        raise fault(
            line,
            f"{quoted(title)} reads as moves, but stands above the tags. "
            "Put moves below the tags, or start a title with ; to make it a comment.",
        )


def _check_comment(comment: str, line: int) -> None:
    """In `s; we; s`, all but the first move would be lost as a comment."""
    parts = comment.strip("; ").split(";")
    if len(parts) > 1 and all(map(_reads_as_moves, parts)):
        raise fault(
            line,
            "A semicolon starts a comment, so the moves after it would be lost. "
            "Put spaces or commas between moves.",
        )


def _reads_as_moves(text: str) -> bool:
    """Whether most of the words are moves, which allows for a slip among them."""
    words = [found["word"] for found in _TOKEN.finditer(text) if found["word"]]
    moves = [action_of(word) for word in words if not word.isdigit()]
    return 2 * moves.count(None) < len(moves)
