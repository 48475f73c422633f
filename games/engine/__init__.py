"""The rules of Rank and File as pure functions: no Django and no clock."""
