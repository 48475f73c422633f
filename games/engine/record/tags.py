"""What each known tag says."""

import datetime
import re

from games.engine.cards import Deck
from games.engine.deals import deck_of, parse_deal
from games.engine.errors import quoted
from games.engine.game import Status
from games.engine.record.dates import read_date
from games.engine.record.decks import read_deck
from games.engine.record.faults import fault, on_line
from games.engine.record.model import FORMAT, GAME, MAX_PLAYER_LENGTH
from games.engine.record.tokens import Tag

Tags = dict[str, Tag]

_VERSION = re.compile(r"v?([0-9]{1,9}(?:[.,][0-9]{1,9})?)")
_GROUPED = re.compile(r"#? ?[1-9][0-9]{0,2}([, ])[0-9]{3}(?:\1[0-9]{3}){0,5}")
_RESULTS: dict[str, tuple[Status, ...]] = {
    **dict.fromkeys(("won", "win"), ("won",)),
    **dict.fromkeys(("resigned", "resign", "resigns"), ("resigned", "playing")),
    **dict.fromkeys(("timedout", "timeout"), ("timed_out",)),
    **dict.fromkeys(("lost", "loss"), ("resigned", "timed_out", "playing")),
    **dict.fromkeys(("playing", "unfinished"), ("playing",)),
}
_ENDINGS = {
    "playing": "stop with no win, resign or timeout",
    "won": "win the game",
    "resigned": "end in resign",
    "timed_out": "end in timeout",
}


def check_kind(tag: Tag) -> None:
    """Refuse another game's record, or a format that this version cannot read."""
    if not (value := _stated(tag)):
        return
    if tag.name == "game" and _letters(value) not in ("rankandfile", "rankfile"):
        raise fault(tag.line, f'This is a record of {quoted(value)}. The Game must be "{GAME}".')
    if tag.name == "format":
        found = _VERSION.fullmatch(value.lower())
        version = float(found[1].replace(",", ".")) if found else 0
        if version > FORMAT:
            raise fault(
                tag.line,
                f"Format {quoted(value)} is newer than this version of Rankfile, which reads "
                f"format {FORMAT}. Upgrade Rankfile to open it.",
            )
        if version != FORMAT:
            raise fault(tag.line, f'{quoted(value)} is not a Format. Write [Format "{FORMAT}"].')


def deal_and_deck(tags: Tags) -> tuple[str | None, Deck]:
    deal = None
    if number := _stated(tags.get("deal")):
        with on_line(tags["deal"].line):
            deal = parse_deal(re.sub("[, ]", "", number) if _GROUPED.fullmatch(number) else number)
    if not _stated(tags.get("deck")):
        if deal:
            return deal, deck_of(deal)
        raise fault(
            min((tag.line for tag in tags.values()), default=1),
            'A record needs a Deal or a Deck. Add a tag such as [Deal "1"] above the moves.',
        )
    deck = read_deck(tags["deck"].value, tags["deck"].value_line)
    for place, (dealt, given) in enumerate(zip(deck_of(deal) if deal else deck, deck, strict=True)):
        if dealt != given:
            raise fault(
                tags["deal"].line,
                f"Deal {deal} contradicts the Deck on line {tags['deck'].line}: its card "
                f"{place + 1} is {dealt}, not {given}. Remove the tag that is wrong.",
            )
    return deal, deck


def player_of(tags: Tags) -> str | None:
    if "player" not in tags:
        return None
    lines = tags["player"].verbatim.split("\n")
    name = " ".join(filter(None, map(str.strip, lines))) if lines[1:] else lines[0]
    if len(name) > MAX_PLAYER_LENGTH:
        raise fault(
            tags["player"].line,
            f"The Player has {len(name):,} characters. Shorten it to {MAX_PLAYER_LENGTH}.",
        )
    return name if name.strip() else None


def date_of(tags: Tags) -> datetime.date | None:
    if not (value := _stated(tags.get("date"))):
        return None
    with on_line(tags["date"].line):
        return read_date(value)


def check_result(tags: Tags, status: Status) -> None:
    """`status` is where the written moves leave the game."""
    if not (value := _stated(tags.get("result"))):
        return
    line = tags["result"].line
    if not (allowed := _RESULTS.get(_letters(value))):
        raise fault(line, f"{quoted(value)} is not a Result. Write won, resigned or timed_out.")
    if status not in allowed:
        raise fault(
            line,
            f"The Result is {quoted(value)}, but the moves {_ENDINGS[status]}. "
            "Correct the moves or the Result.",
        )


def _stated(tag: Tag | None) -> str:
    """The value on one line; nothing for a blank, or for PGN's unknowns: ?, * and ????.??.??."""
    return " ".join(tag.value.split()) if tag and tag.value.strip("?*-./ \n") else ""


def _letters(value: str) -> str:
    return re.sub(r"[\W_]", "", value.lower())
