"""Appending events, folding them, and keeping the derived columns in step."""
