"""Bytes to text, for files as editors and operating systems save them."""

import logging
import re

from bs4 import UnicodeDammit

from games.engine.record.faults import fault

# CR CR LF is what converting a file to Windows line ends twice leaves.
_LINE_END = re.compile("\r\r\n|\r\n|[\r\v\f\x85\u2028\u2029]")
_NOT_TEXT = re.compile(r"\A\{\\rtf|\A%PDF-|[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_SAVE = "This is not plain text. Save the file as plain text, in UTF-8."

# It would warn that an empty file had characters replaced.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def decode_text(data: bytes) -> str:
    """The text, with LF line ends and no other control character but the tab; or `Malformed`."""
    # Latin-1 reads whatever is left, with control characters, so the library never has to guess.
    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"]).unicode_markup
    # Ctrl-Z is the end-of-file mark that the Windows `copy` command still appends.
    text = _LINE_END.sub("\n", read or "").lstrip("\ufeff").removesuffix("\x1a")
    if found := _NOT_TEXT.search(text):
        raise fault(text.count("\n", 0, found.start()) + 1, _SAVE)
    return text
