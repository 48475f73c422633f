"""Bytes to text, for files as editors and operating systems save them."""

import re

from charset_normalizer import from_bytes

from games.engine.record.faults import fault

_CODECS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# CR CR LF is what converting a file to Windows line ends twice leaves.
_LINE_END = re.compile("\r\r\n|\r\n|[\r\v\f\x85\u2028\u2029]")
_NOT_TEXT = re.compile(r"\A\{\\rtf|\A%PDF-|[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_SAVE = "This is not plain text. Save the file as plain text, in UTF-8."


def decode_text(data: bytes) -> str:
    """The text, with LF line ends and no other control character but the tab; or `Malformed`."""
    # The library judges text as prose. Only a record's first tags pass for that.
    readings = from_bytes(
        data, steps=1, chunk_size=56, threshold=3, cp_isolation=_CODECS, preemptive_behaviour=False
    )
    # Its own first choice would read the name Ada™ as Adaâ„¢.
    if (reading := min(readings, key=lambda each: each.encoding != "utf_8", default=None)) is None:
        raise fault(1, _SAVE)
    # Ctrl-Z is the end-of-file mark that the Windows `copy` command still appends.
    text = _LINE_END.sub("\n", str(reading)).lstrip("\ufeff").removesuffix("\x1a")
    if found := _NOT_TEXT.search(text):
        raise fault(text.count("\n", 0, found.start()) + 1, _SAVE)
    return text
