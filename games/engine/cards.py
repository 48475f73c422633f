"""Cards and decks, held in their public notation."""

from collections import Counter
from collections.abc import Iterable

from games.engine.errors import Malformed, quoted

Card = str
Deck = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK_SIZE = 104

CARDS: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)
RANK = {card: RANKS.index(card[0]) + 1 for card in CARDS}
SUIT = {card: SUITS.index(card[1]) for card in CARDS}
IS_RED = {card: card[1] in "DH" for card in CARDS}

# Every deck shares these 52 strings, which keeps cached games small.
_SHARED = {card: card for card in CARDS}


def rank_name(rank: int) -> str:
    return {1: "ace", 11: "jack", 12: "queen", 13: "king"}.get(rank, str(rank))


def card_name(card: Card) -> str:
    """The card as a player reads it: 10♥."""
    return card[0].replace("T", "10") + "♣♦♥♠"[SUIT[card]]


def make_deck(cards: Iterable[str]) -> Deck:
    """Check that these are two full packs in exact notation."""
    try:
        deck = tuple(_SHARED[card] for card in cards)
    except KeyError as error:
        raise Malformed(
            f"{quoted(error.args[0])} is not a card. Write a rank ({RANKS}) "
            f"and a suit ({SUITS}), as in TH."
        ) from None
    counts = Counter(deck)
    wrong = [f"{counts[card]} of {card}" for card in CARDS if counts[card] != 2]
    if wrong:
        detail = f": {', '.join(wrong)}" if len(wrong) <= 4 else ""
        raise Malformed(
            f"A deck needs {DECK_SIZE} cards, two of each. This one has {len(deck)}"
            f"{detail or (', but not two of each' if len(deck) == DECK_SIZE else '')}."
        )
    return deck


def parse_deck(text: str) -> Deck:
    return make_deck(text.split())
