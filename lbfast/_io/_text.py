"""From bytes to text, for every kind of file."""

import codecs
import io
from collections.abc import Iterator
from itertools import islice

from lbfast._errors import Error
from lbfast._io._files import FilePath, read_bytes
from lbfast._io._lines import END_OF_FILE, unwrapped, with_newlines, without_returns
from lbfast._io._packed import unpacked
from lbfast._limits import MAX_PUZZLE_BYTES
from lbfast._messages import shown, warn

UNICODE = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be".split()
# Mac Roman is left out, since chardet then takes Italian and Catalan lists in capitals for it.
CODE_PAGES = ["cp1252", "cp1250", "iso8859-2", "cp1254", "cp1251", "koi8-r", "cp1253", "cp1255", "cp1256"]
BLOCK, SAMPLED_BLOCKS = 512, 64
STREAM_PIECE = 1 << 19  # about 30,000 boxes


def encoding_of(data: bytes, advice: str = "") -> str:
    """chardet's guess. ASCII tells it nothing, so after the first block it is shown only those with more."""
    import chardet  # which takes longer than solving a box does

    data = data.removesuffix(END_OF_FILE)
    sample = data[:BLOCK]
    if not data.isascii():
        blocks = (data[at : at + BLOCK] for at in range(BLOCK, len(data), BLOCK))
        sample += b"".join(islice((block for block in blocks if not block.isascii()), SAMPLED_BLOCKS + 1))
    found = chardet.detect(
        sample,
        max_bytes=SAMPLED_BLOCKS * BLOCK,
        include_encodings=UNICODE + CODE_PAGES,
        compat_names=False,
        prefer_superset=False,
    )
    if (encoding := found["encoding"]) is None:
        raise Error(f"this is not text, but {found['mime_type']}; save it as plain text{advice}")
    return "utf-8" if encoding == "ascii" else encoding


def decoded(data: bytes, encoding: str, advice: str = "") -> str:
    """`advice` is what else the user can do about a bad byte."""
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        line = data[: getattr(error, "start", 0)].count(b"\n") + 1
        raise Error(f"line {line} is not valid {encoding}; save it as UTF-8{advice}") from None
    except (LookupError, TypeError, ValueError):
        raise Error(f"{shown(encoding)} is not a text encoding") from None


def read_text(path: FilePath, limit: int = MAX_PUZZLE_BYTES) -> str:
    """The text of a puzzle or a board, with "\\n" ending its lines."""
    return text_in(read_bytes(path, limit))


def text_in(data: bytes) -> str:
    text = decoded(data, _announced(encoding_of(data))).encode()
    return unwrapped(with_newlines(without_returns(text))).decode()


def text_pieces(file: io.BufferedReader) -> Iterator[str]:
    """A stream's text as it arrives. The first piece gives the encoding, and a later bad byte is U+FFFD."""
    with unpacked(file) as stream:
        data = stream.read1(STREAM_PIECE)
        decoder = codecs.getincrementaldecoder(_announced(encoding_of(data)))("replace")
        lines = io.IncrementalNewlineDecoder(decoder, translate=True)
        while data:
            yield lines.decode(data)
            data = stream.read1(STREAM_PIECE)
        yield lines.decode(b"", final=True)


def _announced(encoding: str) -> str:
    if encoding in CODE_PAGES:
        warn(f"the text is not UTF-8, so it was read as {encoding}; if that is wrong, save it as UTF-8")
    return encoding
