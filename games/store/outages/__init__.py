"""Noticing time in which no move could be stored, and giving it back."""
