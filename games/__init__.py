"""The game, its storage, and the ways to reach it."""
