"""Text files as people save them."""

import codecs
import re

from rules.errors import RuleError
from rules.limits import FILE_BYTES

# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): (
        "That file is a spreadsheet, a document or an archive, not plain text. "
        "Save it as text or CSV and try again."
    ),
    (b"%PDF-",): "That file is a PDF, not plain text. Copy its text into a text file.",
    (b"{\\rtf",): "That file is rich text (RTF). Save it as plain text and try again.",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"): (
        "That file is an image, not plain text. Type its words into a text file."
    ),
}
_UNREADABLE = "That file is not plain text, or is damaged. Save it as UTF-8 text and try again."
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_LINE_END = re.compile(r"\r{0,2}\n|[\r\v\f\x85\u2028\u2029]")


def decode(data: bytes) -> str:
    """The text of a file, with no byte order mark and with \\n ending its lines."""
    if len(data) > FILE_BYTES:
        raise RuleError(
            f"That file is over the limit of {FILE_BYTES // 1_000_000} MB. "
            "Keep only the part that is needed."
        )
    for signatures, refusal in _NOT_TEXT.items():
        if data.startswith(signatures):
            raise RuleError(refusal)
    try:
        text = _characters(data)
    except UnicodeDecodeError:
        raise RuleError(_UNREADABLE) from None
    if _CONTROL.search(text):
        raise RuleError(_UNREADABLE)
    # Old DOS editors end a file with Ctrl-Z.
    return plain_line_ends(text.replace("\ufeff", "").rstrip("\x1a"))


def plain_line_ends(text: str) -> str:
    return _LINE_END.sub("\n", text)


def _characters(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    # Unmarked UTF-16 shows in the zero byte beside every digit, space and Latin letter.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) * 10 > len(data):
        return data.decode("utf-16-be" if even > odd else "utf-16-le")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252")
