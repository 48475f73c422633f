"""Measurements of the solver and the server."""
