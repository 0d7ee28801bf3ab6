"""From bytes to text, for every kind of file."""

import codecs
import re
from collections.abc import Iterator

from lbfast._errors import Error
from lbfast._io._files import PIECE, FilePath, read_bytes
from lbfast._limits import MAX_PUZZLE_BYTES
from lbfast._messages import shown, warn

NAME_ENCODING = "name its encoding (encoding= or --encoding) or save it as UTF-8"
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
OTHER_SCRIPTS = ["cp1251", "koi8-r", "cp1253", "cp1255", "cp1256"]  # whose words have no ASCII letter
WORD_OF_ANOTHER_SCRIPT = re.compile(rb"[\xc0-\xff]{4}|(?<![a-zA-Z\xc0-\xff])[\xc0-\xff]{2,3}(?![a-zA-Z])")
# On a list of bare words chardet can take Western text for these. So they are candidates only where a
# byte is one of their own letters (such as ł, š, ř, ě, ő or ı), and none is à or ã, which they lack.
OTHER_LATIN_PAGES = ["cp1250", "iso8859-2", "cp1254"]
OTHER_LATIN_BYTES = b"\x8a\x8f\x9a\x9e\x9f\xa3\xaf\xb1\xb3\xb6\xb9\xbe\xcc\xd5\xd8\xdd\xec\xf5\xf8\xfb\xfd"
WESTERN_BYTES = b"\xe0\xe3"
NOT_TEXT = re.compile(rb"[\x00-\x08\x0e-\x19]|\A(?:%PDF|\{\\rtf)")
UTF8_LETTERS = re.compile(rb"(?:[\x00-\x7f]*(?:[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf])[\x80-\xbf]){2}")
SAMPLE = 1 << 16


def read_text(path: FilePath) -> str:
    """The text of a small file, such as a puzzle or a board."""
    return as_utf8(read_bytes(path, MAX_PUZZLE_BYTES))[0].decode()


def encoding_of(data: bytes, *, whole: bool = True) -> str:
    """Unless `whole`, the data may end in the middle of a character."""
    return "utf-8" if _is_utf8(data, whole) else _guessed_encoding(data)


def _guessed_encoding(data: bytes) -> str:
    """Only for what is not UTF-8, since chardet takes a list that starts with BM or MZ for a binary file."""
    import chardet

    candidates = [
        *UNICODE,
        "cp1252",
        *(OTHER_SCRIPTS if WORD_OF_ANOTHER_SCRIPT.search(data[: PIECE // 16]) else ()),
    ]
    if any(byte in data for byte in OTHER_LATIN_BYTES) and not any(byte in data for byte in WESTERN_BYTES):
        candidates += OTHER_LATIN_PAGES
    found = chardet.detect(data, max_bytes=len(data), include_encodings=candidates, compat_names=False)
    encoding = found["encoding"]
    if encoding is None:
        raise Error(f"this is not text, but {found['mime_type']}; unpack it or save it as plain text")
    if encoding.startswith("utf"):
        return encoding
    if UTF8_LETTERS.match(data[:PIECE]):
        return "utf-8"  # damaged further on; a code page would garble the letters that are sound
    place = _place(data, "utf-8")
    warn(f"{place} is not UTF-8, so it was read as {encoding}; if that is wrong, {NAME_ENCODING}")
    return encoding


def as_utf8(data: bytes, encoding: str | None = None) -> tuple[bytes, str]:
    """The text as UTF-8, with no byte-order mark and with "\\n" ending its lines; and its encoding."""
    if encoding or not _is_utf8(data, True):
        encoding = encoding or _guessed_encoding(data)
        try:
            data = b"".join([piece.encode() for piece in _decoded(data, encoding)])
        except UnicodeError:
            raise Error(f"{_place(data, encoding)} is not valid {encoding}; {NAME_ENCODING}") from None
    data = data.removeprefix(codecs.BOM_UTF8).rstrip(b"\x1a")
    if b"\0" in data or NOT_TEXT.search(data[:SAMPLE]):
        raise Error("this is not text; unpack it or save it as plain text")
    return _unfenced(_with_newlines(data)), encoding or "utf-8"


def _decoded(data: bytes, encoding: str, whole: bool = True) -> Iterator[str]:
    try:
        "".encode(encoding)  # unlike a decoder look-up, this refuses codecs that are not for text
    except (LookupError, TypeError, ValueError):
        raise Error(f"{shown(encoding)} is not a text encoding") from None
    decoder, view = codecs.getincrementaldecoder(encoding)(), memoryview(data)
    for at in range(0, len(data), SAMPLE):
        yield decoder.decode(view[at : at + SAMPLE], final=whole and at + SAMPLE >= len(data))


def _is_utf8(data: bytes, whole: bool) -> bool:
    try:
        return b"\0" not in data and (data.isascii() or sum(map(len, _decoded(data, "utf-8", whole))) > 0)
    except UnicodeError:
        return False


def _place(data: bytes, encoding: str) -> str:
    """The first line that is not in `encoding`."""
    line = 1
    try:
        for piece in _decoded(data, encoding):
            line += piece.count("\n")
    except UnicodeDecodeError as error:
        line += error.object[: error.start].decode(encoding, "replace").count("\n")
    except UnicodeError:
        return "the text"
    return f"line {line}"


def _with_newlines(data: bytes) -> bytes:
    """Unicode's own line ends count only where they outnumber newlines. Otherwise they are in some cell."""
    if b"\r" in data:
        pieces, start = [], 0
        while start < len(data):
            stop = start + PIECE + data.startswith(b"\r\n", start + PIECE - 1)
            pieces.append(data[start:stop].replace(b"\r\n", b"\n").replace(b"\r", b"\n"))
            start = stop
        data = b"".join(pieces)
    head = data[:SAMPLE]
    for ending in map(str.encode, "\x85\u2028\u2029"):
        if head.count(ending) > head.count(b"\n") and not head.lstrip().startswith((b"[", b"{")):
            data = data.replace(ending, b"\n")
    return data


def _unfenced(data: bytes) -> bytes:
    """Without the fence of text pasted from Markdown. Its first line stays, so lines keep their numbers."""
    if not data.startswith(b"```"):
        return data
    return b"\n" + data.partition(b"\n")[2].rstrip().removesuffix(b"```")
