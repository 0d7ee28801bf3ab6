"""From bytes to text, for every kind of file."""

import codecs
import io
from collections.abc import Iterator

from lbfast._errors import Error
from lbfast._io._files import FilePath, read_bytes, unpacked
from lbfast._limits import MAX_PUZZLE_BYTES
from lbfast._messages import shown, warn

NAME_ENCODING = "name its encoding (encoding= or --encoding) or save it as UTF-8"
UNICODE = [
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
]
CODE_PAGES = ["cp1252", "cp1250", "iso8859-2", "cp1254", "cp1251", "koi8-r", "cp1253", "cp1255", "cp1256"]
END_OF_FILE = b"\x1a"  # that DOS programs add
STREAM_PIECE = 1 << 19  # about 30,000 boxes
HEAD = 1 << 16


def read_text(path: FilePath) -> str:
    """The text of a small file, such as a puzzle or a board."""
    return as_utf8(read_bytes(path, MAX_PUZZLE_BYTES))[0].decode()


def as_utf8(data: bytes, encoding: str | None = None) -> tuple[bytes, str]:
    """The text as UTF-8, with no byte-order mark and with "\\n" ending its lines; and its encoding."""
    encoding = encoding or _encoding_of(data)
    try:
        text = data.decode(encoding)
        data = data if encoding == "utf-8" else text.encode()
    except UnicodeError as error:
        line = data[: getattr(error, "start", 0)].count(b"\n") + 1
        raise Error(f"line {line} is not valid {encoding}; {NAME_ENCODING}") from None
    except (LookupError, TypeError, ValueError):
        raise Error(f"{shown(encoding)} is not a text encoding") from None
    if b"\0" in data or text.startswith("{\\rtf"):
        raise Error("this is not text; unpack it or save it as plain text")
    return _unfenced(_with_newlines(data.removeprefix(codecs.BOM_UTF8).rstrip(END_OF_FILE))), encoding


def text_pieces(file: io.BufferedReader) -> Iterator[str]:
    """A stream's text as it arrives. The first piece gives the encoding, and a later bad byte is U+FFFD."""
    with unpacked(file) as stream:
        data = stream.read1(STREAM_PIECE)
        decoder = io.IncrementalNewlineDecoder(
            codecs.getincrementaldecoder(_encoding_of(data))("replace"), True
        )
        while data:
            yield decoder.decode(data)
            data = stream.read1(STREAM_PIECE)
        yield decoder.decode(b"", final=True)


def _encoding_of(data: bytes) -> str:
    import chardet  # which takes longer than solving a box does

    options = {"max_bytes": len(data) + 1, "include_encodings": UNICODE + CODE_PAGES, "compat_names": False}
    found = chardet.detect(data.rstrip(END_OF_FILE), **options)  # type: ignore[arg-type]
    if (encoding := found["encoding"]) is None:
        raise Error(f"this is not text, but {found['mime_type']}; unpack it or save it as plain text")
    if encoding not in UNICODE:
        warn(f"the text is not UTF-8, so it was read as {encoding}; if that is wrong, {NAME_ENCODING}")
    return "utf-8" if encoding == "ascii" else encoding


def _with_newlines(data: bytes) -> bytes:
    """Unicode's own line ends count only where they outnumber newlines. Otherwise they are in some cell."""
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data
    head = data[:HEAD]
    for ending in map(str.encode, "\x85\u2028\u2029"):
        if head.count(ending) > head.count(b"\n") and not head.lstrip().startswith((b"[", b"{")):
            data = data.replace(ending, b"\n")
    return data


def _unfenced(data: bytes) -> bytes:
    """Without the fence of text pasted from Markdown. Its first line stays, so lines keep their numbers."""
    if not data.startswith(b"```"):
        return data
    return b"\n" + data.partition(b"\n")[2].rstrip().removesuffix(b"```")
