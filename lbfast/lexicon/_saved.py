"""The saved-lexicon file. docs/word-lists.md describes the format."""

import struct
import zlib
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lbfast._arrays import U8, U32
from lbfast._errors import Error
from lbfast._files import PIECE
from lbfast._limits import MAX_WORD_LETTERS
from lbfast.lexicon import _scan
from lbfast.lexicon._store import Store, encoded, index_type

MAGIC = b"\x89LBF\r\n\x1a\n"
FORMAT_VERSION = 1
LASTING = 0  # the version of a section whose format never changes
DERIVED_VERSION = 1  # raise it whenever the meaning or layout of a derived section changes

HEADER = struct.Struct("<8sIIQ")  # magic, format version, number of sections, size of the file
SECTION = struct.Struct("<8sQQ")  # name, version, size of the content
CHECKSUM = struct.Struct("<I")

Sections = dict[tuple[str, int], memoryview]


def is_saved(data: bytes) -> bool:
    return bool(data) and MAGIC.startswith(data[: len(MAGIC)])


def dump(store: Store, skipped: Mapping[str, int], *, derived: bool) -> Iterator[bytes | memoryview]:
    """The file, in pieces. Without `derived` it is smaller and slower to open."""
    sections = [
        ("words", LASTING, _bytes(store.text)),
        ("ranks", LASTING, _bytes(store.ranks)),
        ("skipped", LASTING, "".join(f"{count} {reason}\n" for reason, count in skipped.items()).encode()),
    ]
    if derived:
        sections.append(("alphabet", DERIVED_VERSION, store.alphabet.encode()))
        for name in ("starts", "masks", "first", "last", "lengths"):
            sections.append((name, DERIVED_VERSION, _bytes(getattr(store, name))))
    pieces: list[bytes | memoryview] = []
    for name, version, content in sections:
        pieces += [SECTION.pack(name.encode(), version, len(content)), content, bytes(-len(content) % 8)]
    size = HEADER.size + sum(map(len, pieces)) + CHECKSUM.size
    checksum = 0
    for piece in [HEADER.pack(MAGIC, FORMAT_VERSION, len(sections), size), *pieces]:
        checksum = zlib.crc32(piece, checksum)
        yield piece
    yield CHECKSUM.pack(checksum)


def _bytes(array: NDArray[Any]) -> bytes | memoryview:
    return array.astype(array.dtype.newbyteorder("<"), copy=False).view(np.uint8).data


def parse(data: bytes) -> tuple[Store, dict[str, int]]:
    """The store and the skipped counts. Whatever the file holds, the store is safe for the kernels."""
    try:
        sections = _sections(data)
        text = _array(sections["words", LASTING], np.uint8)
        ranks = _array(sections["ranks", LASTING], np.uint32)
        lines = [line.split(" ", 1) for line in str(sections["skipped", LASTING], "utf-8").splitlines()]
        skipped = {reason: int(count) for count, reason in lines}
        if ("alphabet", DERIVED_VERSION) in sections:
            return _with_derived(text, ranks, sections), skipped
        return _rebuilt(text, ranks), skipped
    except Error:
        raise
    except (KeyError, ValueError, struct.error):
        raise _damaged("a section is missing or malformed") from None


def _damaged(how: str) -> Error:
    return Error(f"the saved lexicon is damaged: {how}")


def _sections(data: bytes) -> Sections:
    if len(data) < HEADER.size + CHECKSUM.size:
        raise _damaged("it is cut short")
    _, version, count, size = HEADER.unpack_from(data)
    if size != len(data):
        raise _damaged(f"it has {len(data):,} bytes and should have {size:,}")
    body, checksum = memoryview(data)[: -CHECKSUM.size], 0
    for at in range(0, len(body), PIECE):
        checksum = zlib.crc32(body[at : at + PIECE], checksum)
    if (checksum,) != CHECKSUM.unpack_from(data, len(body)):
        raise _damaged("its checksum does not match")
    if version != FORMAT_VERSION:
        raise Error(f"the saved lexicon has format version {version}, which needs a newer lbfast")
    sections, at = {}, HEADER.size
    for _ in range(count):
        name, version, size = SECTION.unpack_from(body, at)
        at += SECTION.size
        if size > len(body) - at:
            raise _damaged("a section runs past the end")
        sections[name.rstrip(b"\0").decode(), version] = body[at : at + size]
        at += size + -size % 8
    return sections


def _array(content: memoryview, dtype: type[np.generic]) -> NDArray[Any]:
    return np.require(np.frombuffer(content, np.dtype(dtype).newbyteorder("<")), dtype, "A").view(dtype)


def _check_starts(text: U8, starts: U32, ranks: U32) -> None:
    if len(starts) != len(ranks) + 1 or starts[0] != 0 or starts[-1] != len(text):
        raise _damaged("its words and ranks do not match")
    sizes = starts[1:] - starts[:-1]
    if not ((starts[1:] > starts[:-1]) & (sizes >= 2) & (sizes <= 4 * MAX_WORD_LETTERS + 1)).all():
        raise _damaged("a word is empty or too long")


def _rebuilt(text: U8, ranks: U32) -> Store:
    str(text.data, "utf-8")  # raises unless each line is whole characters
    starts = np.append(_scan.split_lines(text)[0], np.uint32(len(text) % 2**32))
    _check_starts(text, starts, ranks)
    if len(text) and text[-1] != ord("\n"):
        raise _damaged("its last word is cut short")
    return encoded(text, starts, ranks)


def _with_derived(text: U8, ranks: U32, sections: Sections) -> Store:
    alphabet = str(sections["alphabet", DERIVED_VERSION], "utf-8")
    index = index_type(alphabet)
    types: dict[str, type[np.generic]] = {
        "starts": np.uint32,
        "masks": np.uint64,
        "first": index,
        "last": index,
        "lengths": np.uint16,
    }
    arrays = {name: _array(sections[name, DERIVED_VERSION], dtype) for name, dtype in types.items()}
    store = Store(text, ranks, alphabet=alphabet, **arrays)
    _check_starts(text, store.starts, ranks)
    if {len(store.masks), len(store.first), len(store.last), len(store.lengths)} != {len(ranks)}:
        raise _damaged("its arrays differ in length")
    if len(set(alphabet)) < len(alphabet) or (
        len(ranks) and max(store.first.max(), store.last.max()) >= len(alphabet)
    ):
        raise _damaged("its alphabet does not match its words")
    return store
