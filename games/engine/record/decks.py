"""The `Deck` tag, with cards as people type them."""

import re

from games.engine.cards import Deck, make_deck
from games.engine.errors import Malformed, quoted
from games.engine.record.faults import fault

_SUITS = {sign: signs[0] for signs in ("Cc♣♧", "Dd♦♢", "Hh♥♡❤", "Ss♠♤") for sign in signs}
_RANK, _SUIT = r"1\s*+0|[2-9ATJQKatjqk]", f"[{''.join(_SUITS)}]"
# A wrap can fall inside a card. No misreading gets through: the cards must make two packs.
_CARD = re.compile(
    rf"(?P<rank>{_RANK})\s*+(?P<suit>{_SUIT})|(?P<suit_first>{_SUIT})(?P<rank_last>{_RANK})"
    r"|(?P<other>[^\s,;./|-]+)"
)


def read_deck(text: str, line: int) -> Deck:
    """The deck whose text begins on this line."""
    cards = []
    for found in _CARD.finditer(text):
        if found["other"]:
            wrong = f"{quoted(found[0])} in the Deck is not a card. Write AS, TH, 10H or T♥."
            raise fault(line + text.count("\n", 0, found.start()), wrong)
        rank = (found["rank"] or found["rank_last"]).upper()
        suit = _SUITS[found["suit"] or found["suit_first"]]
        cards.append((rank if len(rank) == 1 else "T") + suit)
    try:
        return make_deck(cards)
    except Malformed as error:
        raise fault(line, str(error)) from None
