"""What each known tag says."""

import re

from games.engine.cards import Deck
from games.engine.deals import deck_of, parse_deal
from games.engine.errors import Malformed, quoted
from games.engine.game import Status
from games.engine.record.decks import read_deck
from games.engine.record.faults import ONE_GAME, fault
from games.engine.record.model import FORMAT, GAME, MAX_PLAYER_LENGTH
from games.engine.record.tokens import KNOWN_TAGS, Tag

Tags = dict[str, Tag]

_VERSION = re.compile(r"v?([0-9]{1,9}(?:[.,][0-9]{1,9})?)")
_GROUPED = re.compile(r"#? ?[1-9][0-9]{0,2}([, ])[0-9]{3}(?:\1[0-9]{3}){0,5}")
_RESIGNED = "resigned resign resigns lost loss"
# For each way that the moves can leave a game: how to say so, and the Results that agree.
_ENDINGS = {
    "won": ("win the game", "won win"),
    "resigned": ("end in resign", _RESIGNED),
    "timed_out": ("end in timeout", "timedout timeout lost loss"),
    "playing": ("stop with no win, resign or timeout", f"{_RESIGNED} playing unfinished"),
}


def add_tag(tags: Tags, tag: Tag, after_moves: bool) -> None:
    """Keep a known tag that states something. PGN's unknowns are ?, * and ????.??.??."""
    if tag.name not in KNOWN_TAGS or (tag.name != "player" and not tag.words.strip("?*-./ ")):
        return
    first = tags.get(tag.name)
    if after_moves and (first or (tag.name in ("deal", "deck") and tags.keys() & {"deal", "deck"})):
        raise fault(tag.line, f"A second game starts here. {ONE_GAME}")
    if first and first.words != tag.words:
        another = f"There is another {tag.name.title()} on line {first.line}."
        raise fault(tag.line, f"{another} Remove one, unless this is a second game. {ONE_GAME}")
    if tag.name == "game" and _letters(tag) not in ("rankandfile", "rankfile"):
        raise fault(tag.line, f'This is a record of {quoted(tag.words)}, not of "{GAME}".')
    if tag.name == "format":
        _check_format(tag)
    tags.setdefault(tag.name, tag)


def _check_format(tag: Tag) -> None:
    found = _VERSION.fullmatch(tag.words.lower())
    version = float(found[1].replace(",", ".")) if found else 0
    if version > FORMAT:
        raise fault(tag.line, f"Format {version:g} is newer than {FORMAT}. Upgrade Rankfile first.")
    if version != FORMAT:
        raise fault(tag.line, f'{quoted(tag.words)} is not a Format. Write [Format "{FORMAT}"].')


def deal_and_deck(tags: Tags) -> tuple[str | None, Deck]:
    number, cards = tags.get("deal"), tags.get("deck")
    if not number:
        if cards:
            return None, read_deck(cards.value, cards.line)
        line = min((tag.line for tag in tags.values()), default=1)
        raise fault(line, 'A record needs a Deal or a Deck. Add a tag such as [Deal "1"].')
    digits = re.sub("[, ]", "", number.words) if _GROUPED.fullmatch(number.words) else number.words
    try:
        deal = parse_deal(digits)
    except Malformed as error:
        raise fault(number.line, str(error)) from None
    deck = deck_of(deal)
    if cards and (given := read_deck(cards.value, cards.line)) != deck:
        at = next(at for at, card in enumerate(deck) if card != given[at])
        raise fault(
            number.line,
            f"Deal {deal} contradicts the Deck on line {cards.line}: its card "
            f"{at + 1} is {deck[at]}, not {given[at]}. Remove the tag that is wrong.",
        )
    return deal, deck


def read_player(tag: Tag) -> str | None:
    lines = tag.verbatim.split("\n")
    name = " ".join(filter(None, map(str.strip, lines))) if lines[1:] else lines[0]
    if len(name) > MAX_PLAYER_LENGTH:
        raise fault(tag.line, f"Shorten the Player to {MAX_PLAYER_LENGTH} characters.")
    return name if name.strip() else None


def check_result(tag: Tag, status: Status) -> None:
    """`status` is where the written moves leave the game."""
    ending, agreeing = _ENDINGS[status]
    if _letters(tag) not in agreeing.split():
        clash = f"The Result is {quoted(tag.words)}, but the moves {ending}."
        raise fault(tag.line, f"{clash} Correct them, or write won, resigned or timed_out.")


def _letters(tag: Tag) -> str:
    return re.sub(r"[\W_]", "", tag.value.lower())
