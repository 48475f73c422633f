"""Learning from a game, and taking it away: hints, reviews, records and exports."""
