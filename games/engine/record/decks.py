"""The `Deck` tag, with cards as people type them."""

import re

from games.engine.cards import Deck, make_deck
from games.engine.errors import quoted
from games.engine.record.faults import fault, on_line

_SUITS = {sign: signs[0] for signs in ("Cc♣♧", "Dd♦♢", "Hh♥♡❤", "Ss♠♤") for sign in signs}
_RANK, _SUIT = r"1\s*+0|[2-9ATJQKatjqk]", f"[{''.join(_SUITS)}]"
_GAPS = r"\s,;./|\-"
# A wrap can fall inside a card. No misreading gets through: the cards must make two packs.
_CARD = re.compile(
    rf"(?P<rank>{_RANK})\s*+(?P<suit>{_SUIT})|(?P<suit_first>{_SUIT})(?P<rank_last>{_RANK})"
    rf"|(?P<other>[^{_GAPS}])"
)
_WORD = re.compile(f"[^{_GAPS}]*")


def read_deck(text: str, line: int) -> Deck:
    """The deck whose text begins on this line."""
    cards = []
    for found in _CARD.finditer(text):
        if found["other"]:
            at = found.start()
            word = _word_at_start(text[:at][::-1])[::-1] + _word_at_start(text[at:])
            raise fault(
                line + text.count("\n", 0, at),
                f"{quoted(word)} in the Deck is not a card. "
                "Write a rank and a suit, as in AS, TH, 10H or T♥.",
            )
        rank = (found["rank"] or found["rank_last"]).upper()
        suit = _SUITS[found["suit"] or found["suit_first"]]
        cards.append((rank if len(rank) == 1 else "T") + suit)
    with on_line(line):
        return make_deck(cards)


def _word_at_start(text: str) -> str:
    return next(_WORD.finditer(text))[0]
