"""The saved-lexicon file. docs/saved-lexicons.md describes the format."""

import struct
from collections.abc import Callable, Iterator, Mapping
from mmap import mmap
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lbfast._errors import Error
from lbfast._io import PIECE
from lbfast._native import U8, U32
from lbfast._threads import map_slices
from lbfast.lexicon._building import checked_sizes
from lbfast.lexicon._encode import encoded, letter_type
from lbfast.lexicon._store import Store
from lbfast.lexicon.text import Spelling, spelling_for

MAGIC = b"\x89LBF\r\n\x1a\n"
FORMAT_VERSION = 1
LASTING = 0  # the version of a section whose format never changes
DERIVED_VERSION = 2  # raise it whenever the meaning or layout of a derived section changes
SOUND_LETTERS = 32  # version 1 is laid out alike, but past so many letters NumPy 1 made it wrongly
CACHE_LINE = 64

HEADER = struct.Struct("<8sIIQ")  # magic, format version, number of sections, size of the file
SECTION = struct.Struct("<8sQQ")  # name, version, size of the content
CHECKSUM = struct.Struct("<I")

Sections = dict[tuple[str, int], memoryview]  # by name and version
Guard = Callable[[], None] | None


class Content(NamedTuple):
    """All that a lexicon is made of."""

    store: Store
    skipped: Mapping[str, int]
    spelling: Spelling
    sections: Sections  # of the file that it came from, where any saved indexes are
    common: int | None = None  # the highest rank of a common word, if the ranks came from another list


def is_saved(data: bytes) -> bool:
    return bool(data) and MAGIC.startswith(data[: len(MAGIC)])


def checksum_of(data: bytes | mmap) -> bytes:
    """What the file should end with."""
    from zlib_ng.zlib_ng import crc32, crc32_combine

    body, checksum = memoryview(data)[: -CHECKSUM.size], 0
    for part, size in map_slices(
        lambda start, stop: (crc32(body[start:stop]), stop - start), len(body), PIECE
    ):
        checksum = crc32_combine(checksum, part, size)
    return CHECKSUM.pack(checksum)


def section_of(array: NDArray[Any]) -> memoryview:
    return array.astype(array.dtype.newbyteorder("<"), copy=False).reshape(-1).view(np.uint8).data


def array_in(section: memoryview, dtype: type[np.generic]) -> NDArray[Any]:
    return np.require(np.frombuffer(section, np.dtype(dtype).newbyteorder("<")), dtype, "A").view(dtype)


def lasting_sections(content: Content) -> Sections:
    """All that cannot be worked out again."""
    skipped = "".join(f"{count} {reason}\n" for reason, count in content.skipped.items())
    sections = {
        ("words", LASTING): section_of(content.store.text),
        ("ranks", LASTING): section_of(content.store.ranks),
        ("skipped", LASTING): memoryview(skipped.encode()),
    }
    if content.common is not None:
        sections["common", LASTING] = memoryview(str(content.common).encode())
    if not content.spelling.is_plain:
        import json

        options = {"fold_accents": content.spelling.fold_accents, "respell": content.spelling.respell}
        sections["spelling", LASTING] = memoryview(json.dumps(options).encode())
    return sections


def derived_sections(store: Store) -> Sections:
    sections = {("alphabet", DERIVED_VERSION): memoryview(store.alphabet.encode())}
    for name in _derived_types(store.alphabet):
        sections[name, DERIVED_VERSION] = section_of(getattr(store, name))
    return sections


def _derived_types(alphabet: str) -> dict[str, type[np.generic]]:
    letter = letter_type(alphabet)
    return {"starts": np.uint32, "masks": np.uint64, "first": letter, "last": letter, "lengths": np.uint16}


def dump(sections: Sections, indexes: Sections) -> Iterator[bytes | memoryview]:
    """The file, in pieces. Each array of an index starts on a cache line."""
    from zlib_ng.zlib_ng import crc32

    pieces: list[bytes | memoryview] = []

    def add(name: str, version: int, content: bytes | memoryview) -> None:
        pieces.extend([SECTION.pack(name.encode(), version, len(content)), content, bytes(-len(content) % 8)])

    for key, content in sections.items():
        add(*key, content)
    for key, content in indexes.items():
        add("padding", LASTING, bytes(-(HEADER.size + sum(map(len, pieces)) + 2 * SECTION.size) % CACHE_LINE))
        add(*key, content)
    size, checksum = HEADER.size + sum(map(len, pieces)) + CHECKSUM.size, 0
    for piece in [HEADER.pack(MAGIC, FORMAT_VERSION, len(pieces) // 3, size), *pieces]:
        for at in range(0, len(piece), PIECE):
            checksum = crc32(piece[at : at + PIECE], checksum)
            yield piece[at : at + PIECE]
    yield CHECKSUM.pack(checksum)


def parse(data: bytes | mmap, guard: Guard = None) -> Content:
    """The content of a file. Its checksum rules out accidents, and kernels bound each offset in a forgery."""
    _check_size(data)
    if checksum_of(data) != data[-CHECKSUM.size :]:
        raise _damaged("its checksum does not match")
    try:
        sections = _sections(memoryview(data)[: -CHECKSUM.size])
        text = array_in(sections["words", LASTING], np.uint8)
        ranks = array_in(sections["ranks", LASTING], np.uint32)
        lines = [line.split(" ", 1) for line in str(sections["skipped", LASTING], "utf-8").splitlines()]
        store = _with_derived(text, ranks, sections, guard) or _rebuilt(text, ranks, guard)
        common = int(sections["common", LASTING]) if ("common", LASTING) in sections else None
        skipped = {reason: int(count) for count, reason in lines}
        return Content(store, skipped, _spelling(sections), sections, common)
    except Error:
        raise
    except (KeyError, TypeError, ValueError, struct.error):
        raise _damaged("a section is missing or malformed") from None


def _damaged(how: str) -> Error:
    return Error(f"the saved lexicon is damaged: {how}")


def _check_size(data: bytes | mmap) -> None:
    if len(data) < HEADER.size + CHECKSUM.size:
        raise _damaged("it is cut short")
    if (size := HEADER.unpack_from(data)[3]) != len(data):
        raise _damaged(f"it has {len(data):,} bytes and should have {size:,}")


def _sections(body: memoryview) -> Sections:
    _, version, count, _ = HEADER.unpack_from(body)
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


def _spelling(sections: Sections) -> Spelling:
    if ("spelling", LASTING) not in sections:
        return spelling_for()
    from lbfast._io import json_values

    (options,) = json_values(str(sections["spelling", LASTING], "utf-8"))
    return spelling_for(options["fold_accents"], options["respell"])


def _rebuilt(text: U8, ranks: U32, guard: Guard) -> Store:
    starts = np.append(0, np.flatnonzero(text == ord("\n")) + 1).astype(np.uint32)
    if len(checked_sizes(text, starts)) != len(ranks):
        raise _damaged("its words and ranks do not match")
    return encoded(text, starts, ranks, guard)


def _with_derived(text: U8, ranks: U32, sections: Sections, guard: Guard) -> Store | None:
    """The store with the file's own arrays, if it has some that can be used."""
    version = DERIVED_VERSION if ("alphabet", DERIVED_VERSION) in sections else 1
    if ("alphabet", version) not in sections:
        return None
    alphabet = str(sections["alphabet", version], "utf-8")
    if version == 1 and len(alphabet) > SOUND_LETTERS:
        return None
    if len(set(alphabet)) < len(alphabet):
        raise _damaged("its alphabet does not match its words")
    types = _derived_types(alphabet)
    arrays = {name: array_in(sections[name, version], dtype) for name, dtype in types.items()}
    return Store(text=text, ranks=ranks, alphabet=alphabet, guard=guard, **arrays)
