"""Bots that are programs, and playing them over many deals with no server."""
