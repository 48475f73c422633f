"""The log of entries, and the results and points that follow from it."""
