"""Races, from entering to the standings."""
