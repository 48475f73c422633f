"""Simpler servers that do the same work, to measure Rankfile against."""
