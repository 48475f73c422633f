"""Asking about more ids than one statement can take."""

from collections.abc import Collection

_IDS_A_QUERY = 500


def batches(ids: Collection[str]) -> list[list[str]]:
    """In order, so that whoever locks them a batch at a time locks them in one order."""
    ordered = sorted(ids)
    return [ordered[at : at + _IDS_A_QUERY] for at in range(0, len(ordered), _IDS_A_QUERY)]
