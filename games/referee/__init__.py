"""Tells a played game from a copied or scripted one, as pure functions: no Django and no clock."""
