"""Search, the honest bot, difficulty and review, built on the engine alone."""
