"""What a player may be called, and when two names are the same."""

import unicodedata

from games.engine.errors import Malformed

SHORTEST, LONGEST = 2, 24

# Persian, the Indic scripts and emoji need these, though they draw nothing themselves.
_JOINERS = frozenset("\u200c\u200d\u034f") | {chr(code) for code in range(0xFE00, 0xFE10)}
# Letters and symbols by category, but blank on the page.
_FILLERS = frozenset("\u115f\u1160\u3164\uffa0\u2800")


def clean_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    for char in name:
        hidden = unicodedata.category(char) in ("Cc", "Cf", "Cs") and char not in _JOINERS
        if hidden or char in _FILLERS:
            raise Malformed("A name cannot hold control or invisible characters. Type it again.")
    if len(name) > LONGEST or sum(char not in _JOINERS for char in name) < SHORTEST:
        raise Malformed(f"Choose a name of {SHORTEST} to {LONGEST} characters.")
    return name


def name_key(name: str) -> str:
    """Equal for names that differ only in case, width, spacing or joiners."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join("".join(char for char in folded if char not in _JOINERS).split())
