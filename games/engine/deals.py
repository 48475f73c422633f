"""Deal numbers, which name the same decks as they do in PySolFC."""

import re

from pysol_cards.random import LCRandom31, MTRandom

from games.engine.cards import RANKS, Deck, make_deck
from games.engine.errors import Malformed, quoted

LAST_DEAL = 10**20
_LAST_MS_DEAL = 2**33 - 1
_FIRST_TWISTER_DEAL = 32000
_SPELLING = re.compile(r"#?\s*(ms)?0*([0-9]{1,21})", re.IGNORECASE | re.ASCII)


def parse_deal(text: str) -> str:
    """The one spelling of a deal number that is stored and shown: `#ms005` is `5`."""
    if match := _SPELLING.fullmatch(text.strip()):
        ms, number = match[1], int(match[2])
        if 1 <= number <= (_LAST_MS_DEAL if ms else LAST_DEAL):
            return f"ms{number}" if ms and number >= _FIRST_TWISTER_DEAL else str(number)
    raise Malformed(
        f"{quoted(text)} is not a deal number. Use 1 to {LAST_DEAL}, or ms1 to ms{_LAST_MS_DEAL}."
    )


def deck_of(deal: str) -> Deck:
    deal = parse_deal(deal)
    number = int(deal.removeprefix("ms"))
    # The package's own `shuffle` gives deal 32000 to the wrong generator.
    small = deal.startswith("ms") or number < _FIRST_TWISTER_DEAL
    generator = LCRandom31(number) if small else MTRandom(number)
    cards = [rank + suit for _ in range(2) for suit in "CSHD" for rank in RANKS]
    return make_deck(reversed(generator.shuffle(cards)))
