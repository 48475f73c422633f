"""How a race stands: its rows as stored, its field in memory, and the ghosts."""
