"""Bytes to text, for files as editors and operating systems save them."""

import codecs
import re

from games.engine.record.faults import fault

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_DOCUMENTS = {
    b"{\\rtf": "rich text (RTF)",
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a ZIP archive or an office document",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"\x1f\x8b": "a gzip archive",
}
# CR CR LF is what converting a file to Windows line ends twice leaves.
_LINE_END = re.compile("\r\r\n|\r\n|[\r\v\f\x85\u2028\u2029]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_SAVE = "Save the file as plain text, in UTF-8."


def decode_text(data: bytes) -> str:
    """The text, with LF line ends and no other control character but the tab.

    Raises `Malformed` for what is not text in UTF-8, UTF-16, UTF-32 or Windows-1252.
    """
    for start, kind in _DOCUMENTS.items():
        if data.startswith(start):
            raise fault(1, f"This is {kind}. {_SAVE}")
    if encoding := _wide_encoding(data):
        text = _decode_wide(data, encoding)
    else:
        # Line by line, so that one line pasted in Windows-1252 does not garble the UTF-8 ones.
        lines = data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
        text = "".join(map(_decode_line, lines))
    # Ctrl-Z is the end-of-file mark that the Windows `copy` command still appends.
    text = _LINE_END.sub("\n", text).lstrip("\ufeff").removesuffix("\x1a")
    if control := _CONTROL.search(text):
        raise fault(
            text.count("\n", 0, control.start()) + 1,
            f"This holds a character that is not text (code {ord(control[0])}). {_SAVE}",
        )
    return text


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero byte that goes with each ASCII character.
    for offset, encoding in enumerate(("utf-16-be", "utf-16-le")):
        if data[offset::2].count(0) > len(data) / 4:
            return encoding
    return None


def _decode_wide(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = len(_LINE_END.sub("\n", data[: error.start].decode(encoding)).split("\n"))
        raise fault(line, f"This {encoding[:6].upper()} text is damaged. {_SAVE}") from None


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        pass
    try:
        return line.decode("cp1252")
    except UnicodeDecodeError as error:
        # The five bytes that Windows-1252 lacks are controls in Latin-1, and refused as such.
        return line[error.start : error.end].decode("latin-1")
