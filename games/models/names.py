"""What a player, a race or a league may be called, and when two names are the same."""

import unicodedata

import icu
import regex

from games.engine.errors import Malformed

SHORTEST, LONGEST = 2, 24
LONGEST_TITLE = 60

# They come along when Hebrew or Arabic is pasted. The two overrides are never there by accident.
_DIRECTION_MARKS = regex.compile(r"(?V1)[\p{Bidi_Control}--[\u202d\u202e]]")
# Persian, the Indic scripts, Japanese names and emoji need these, though they draw nothing.
_SHAPING = r"\p{Join_Control}\p{Variation_Selector}\u034f"
_UNDRAWN = regex.compile(f"[{_SHAPING}]")
# The last three are symbols to Unicode, but blank on the page.
_HIDDEN = regex.compile(
    r"(?V1)[[\p{Cc}\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}\u2800\ufffc\U0001d159]"
    f"--[{_SHAPING}]]"
)
_VISIBLE = regex.compile(r"[\p{L}\p{N}\p{P}\p{S}]")
# Other scripts' marks are vowels, or make another letter.
_ACCENTS = regex.compile(r"(?<=[\p{Latin}\p{Greek}\p{Cyrillic}\p{Hebrew}\p{Arabic}])\p{Mn}+")
_PLAIN_LATIN = icu.Transliterator.createInstance("Latin-ASCII")
_CONFUSABLES = icu.SpoofChecker()
# Accounts are stored under keys that lack exactly these, so the set can never change.
_LEFT_OUT_OF_KEYS = regex.compile(r"[\u200c\u200d\u034f\ufe00-\ufe0f]")


def clean_name(text: str) -> str:
    name = _tidy(text, "name")
    if len(name) > LONGEST or len(_UNDRAWN.sub("", name)) < SHORTEST:
        raise Malformed(f"Choose a name of {SHORTEST} to {LONGEST} characters.")
    return name


def clean_title(text: str, noun: str) -> str:
    """The title of a race or the name of a league, which may be empty."""
    title = _tidy(text, noun)
    if len(title) > LONGEST_TITLE:
        raise Malformed(f"Choose a {noun} of at most {LONGEST_TITLE} characters.")
    return title


def name_key(name: str) -> str:
    """Equal for names that differ only in case, width, spacing, joiners or direction marks."""
    name = _DIRECTION_MARKS.sub("", name)
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(_LEFT_OUT_OF_KEYS.sub("", folded).split())


def search_key(name: str) -> str:
    """The name's key without accents, so that `zoe` finds Zoë and `lukasz` finds Łukasz."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", name_key(name)))
    return unicodedata.normalize("NFC", _PLAIN_LATIN.transliterate(bare)).casefold()


def skeleton(name: str) -> str:
    """Equal for names that look alike as written, or would in another letter case.

    `L` keeps its case. `I` looks like `l`, so Lan would otherwise be taken for Ian.
    """
    return _prototypes("L".join(part.casefold() for part in _prototypes(name).split("L")))


def key_skeleton(name: str) -> str:
    """Equal for names that look alike in lower case, in which `I` is `i` and `L` is `l`."""
    return _prototypes(name_key(name))


def skeletons(name: str) -> dict[str, str]:
    """By column. Two names look alike if they agree in either."""
    return {"name_skeleton": skeleton(name), "name_key_skeleton": key_skeleton(name)}


def keys(name: str) -> dict[str, str]:
    """The columns of a player's row that follow from the name."""
    return {"name_key": name_key(name), "name_search": search_key(name), **skeletons(name)}


def _prototypes(text: str) -> str:
    """Each character as the one that Unicode's list of confusables gives for it (UTS 39)."""
    return str(_CONFUSABLES.getSkeleton(0, text))


def _tidy(text: str, noun: str) -> str:
    tidy = " ".join(unicodedata.normalize("NFC", _DIRECTION_MARKS.sub("", text)).split())
    if _HIDDEN.search(tidy):
        raise Malformed(f"A {noun} cannot hold control or invisible characters. Type it again.")
    if tidy and not _VISIBLE.search(tidy):
        raise Malformed(f"A {noun} needs visible letters, digits or symbols. Type it again.")
    return tidy
