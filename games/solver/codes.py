"""Cards as small integers, which is what keeps the search fast."""

from games.engine.cards import CARDS, RANK, Card

# A card's code is four times its rank plus its suit, black suits first. So `code >> 2` is its
# rank, and `code >> 1` is its *kind*: rank and colour, all that matters in a column.
SUITS = "CSDH"
CODE: dict[Card, int] = {card: 4 * RANK[card] + SUITS.index(card[1]) for card in CARDS}

# Stands for a card that cannot be seen. It fits on nothing, takes nothing and never goes home.
UNSEEN: Card = "??"
CODE[UNSEEN] = BLANK = 60

CARD = {code: card for card, code in CODE.items()}

# The kind of card that each card can lie on.
HOST = [((code >> 1) + 2) ^ 1 for code in range(BLANK + 1)]
