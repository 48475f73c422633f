"""What a player, a race or a league may be called, and when two names are the same."""

import unicodedata

from games.engine.errors import Malformed

SHORTEST, LONGEST = 2, 24
LONGEST_TITLE = 60

# Persian, the Indic scripts and emoji need these, though they draw nothing themselves.
_JOINERS = frozenset("\u200c\u200d\u034f") | {chr(code) for code in range(0xFE00, 0xFE10)}
# Letters and symbols by category, but blank on the page.
_FILLERS = frozenset("\u115f\u1160\u3164\uffa0\u2800")


def clean_name(text: str) -> str:
    name = _tidy(text, "name")
    if len(name) > LONGEST or sum(char not in _JOINERS for char in name) < SHORTEST:
        raise Malformed(f"Choose a name of {SHORTEST} to {LONGEST} characters.")
    return name


def clean_title(text: str, noun: str) -> str:
    """The title of a race or the name of a league, which may be empty."""
    title = _tidy(text, noun)
    if len(title) > LONGEST_TITLE:
        raise Malformed(f"Choose a {noun} of at most {LONGEST_TITLE} characters.")
    return title


def name_key(name: str) -> str:
    """Equal for names that differ only in case, width, spacing or joiners."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join("".join(char for char in folded if char not in _JOINERS).split())


def _tidy(text: str, noun: str) -> str:
    tidy = " ".join(unicodedata.normalize("NFC", text).split())
    for char in tidy:
        hidden = unicodedata.category(char) in ("Cc", "Cf", "Cs") and char not in _JOINERS
        if hidden or char in _FILLERS:
            raise Malformed(f"A {noun} cannot hold control or invisible characters. Type it again.")
    return tidy
