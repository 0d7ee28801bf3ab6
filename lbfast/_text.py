"""From bytes to text, and from text to JSON, for every kind of file."""

import codecs
import re
import warnings
from collections.abc import Iterator
from typing import Any

from lbfast._errors import Error, shown
from lbfast._files import PIECE, AnyPath, read_bytes
from lbfast._limits import MAX_JSON_DEPTH, MAX_PUZZLE_BYTES

SAMPLE = 1 << 16
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
NOT_TEXT = {
    b"PK\x03\x04": "a zip archive, a spreadsheet or a document",
    b"\xd0\xcf\x11\xe0": "a spreadsheet or a document",
    b"\xfd7zXZ": "an xz archive",
    b"BZh91AY": "a bzip2 archive",
    b"\x28\xb5\x2f\xfd": "a zstd archive",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
}
NAME_ENCODING = "name its encoding (encoding= or --encoding) or save it as UTF-8"


def read_text(path: AnyPath) -> str:
    """The text of a small file, such as a puzzle or a board."""
    return decode(read_bytes(path, MAX_PUZZLE_BYTES))


def decode(data: bytes, encoding: str | None = None) -> str:
    """Text with no byte-order mark and with "\\n" ending its lines."""
    for start, kind in NOT_TEXT.items():
        if data.startswith(start):
            raise Error(f"this is {kind}; unpack it or save it as plain text")
    encoding = encoding or evident_encoding(data)
    try:
        text = _decode_in_pieces(data, encoding or "utf-8")
    except UnicodeError as error:
        if encoding:
            raise Error(f"{_place(data, encoding)} is not valid {encoding}; {NAME_ENCODING}") from error
        text = _decode_western(data)
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if "\0" in text or re.search("[\x01-\x08\x0e-\x19]", text[:SAMPLE]):
        raise Error("this is binary data, not text")
    for ending in ("\r\n", "\r", "\x85", "\u2028", "\u2029"):
        if ending[0] in text:
            text = text.replace(ending, "\n")
    if text.startswith(
        "```"
    ):  # pasted from Markdown; the opening line stays, so that lines keep their numbers
        return "\n" + text.partition("\n")[2].rstrip().removesuffix("```")
    return text


def evident_encoding(data: bytes) -> str | None:
    """The encoding that a byte-order mark, or the zero bytes of UTF-16 without one, gives away."""
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[0:SAMPLE:2].count(0), data[1:SAMPLE:2].count(0)
    if max(even, odd) > max(1, 10 * min(even, odd), min(len(data), SAMPLE) // 64):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _decode_in_pieces(data: bytes, encoding: str) -> str:
    try:
        "".encode(encoding)  # unlike a decoder look-up, this refuses codecs that are not for text
    except (LookupError, TypeError, ValueError):
        raise Error(f"{shown(encoding)} is not a text encoding") from None
    decoder = codecs.getincrementaldecoder(encoding)()
    starts = range(0, len(data), PIECE)
    return "".join([decoder.decode(data[at : at + PIECE], final=at == starts[-1]) for at in starts])


def _place(data: bytes, encoding: str) -> str:
    try:
        data.decode(encoding)
    except UnicodeDecodeError as error:
        return f"line {len((data[: error.start].decode(encoding, 'replace') + '.').splitlines())}"
    except UnicodeError:
        pass
    return "the text"


def _decode_western(data: bytes) -> str:
    """Windows-1252, unless the result looks like another code page or like damaged UTF-8."""
    problem = f"{_place(data, 'utf-8')} is not UTF-8"
    try:
        text = _decode_in_pieces(data, "cp1252")
    except UnicodeError:
        raise Error(f"{problem} or Windows-1252; {NAME_ENCODING}") from None
    sample = text if len(text) < PIECE else text[: PIECE // 2] + text[-PIECE // 2 :]
    high = len(sample) - len(sample.encode("ascii", "ignore"))
    if high > max(8, len(sample) // 3) or re.search("[ÃÅÄ][\xa0-\xbf‚„…‡™›Ÿ]|[¹³±¶¼¾¿£¥¯][a-z]\\B", sample):
        raise Error(f"{problem}, and it does not read as Windows-1252; {NAME_ENCODING}")
    warnings.warn(f"{problem}, so the file was read as Windows-1252", stacklevel=2)
    return text


def json_values(text: str, *, start: int = 0) -> Iterator[Any]:
    """Each JSON value in `text` from `start` on, read only when asked for."""
    import json

    decoder, blank = json.JSONDecoder(), re.compile(r"\s*")
    while (start := blank.match(text, start).end()) < len(text):  # type: ignore[union-attr]
        try:
            value, start = decoder.raw_decode(text, start)
            too_deep = _depth(value) > MAX_JSON_DEPTH
        except json.JSONDecodeError as error:
            raise Error(f"line {error.lineno}, column {error.colno}: broken JSON ({error.msg})") from None
        except ValueError:
            raise Error("the JSON holds a number that is too long") from None
        except RecursionError:
            too_deep = True
        if too_deep:
            raise Error(f"the JSON is nested past the limit of {MAX_JSON_DEPTH} levels")
        yield value


def _depth(value: object) -> int:
    depth, level = 0, [value]
    while level := [item for item in level if isinstance(item, (list, dict))]:
        depth += 1
        level = [inner for item in level for inner in (item.values() if isinstance(item, dict) else item)]
    return depth
