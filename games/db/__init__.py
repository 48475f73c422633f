"""How Rankfile uses its database, with no word of cards."""
