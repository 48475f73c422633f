"""Daphne, fitted for many sockets, and the processes that run it."""
