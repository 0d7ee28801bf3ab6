"""The arrays behind a lexicon, and how entries become them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lbfast._arrays import U8, U16, U32, U64
from lbfast._errors import Error, plural, shown
from lbfast._limits import MAX_TEXT_BYTES, MAX_WORD_LETTERS
from lbfast.lexicon import _scan
from lbfast.lexicon._sort import span_order

PIECE = 1 << 20  # characters normalised between chances for Ctrl-C
NOT_LETTERS = "not all letters"
DUPLICATE = "duplicate"


class Store(NamedTuple):
    """Distinct words in code point order. All but `text` and `ranks` can be derived from `text`."""

    text: U8  # UTF-8, with a newline after each word
    ranks: U32
    starts: U32  # where each word starts, then the size of the text
    alphabet: str  # commonest letter first
    masks: U64
    first: NDArray[np.unsignedinteger[Any]]
    last: NDArray[np.unsignedinteger[Any]]
    lengths: U16


def index_type(alphabet: str) -> type[np.unsignedinteger[Any]]:
    return np.uint8 if len(alphabet) <= 256 else np.uint32


def encoded(text: U8, starts: U32, ranks: U32) -> Store:
    """The store for words that are already sorted and distinct."""
    counts = _scan.count_characters(text)
    counts[ord("\n")] = 0
    used = np.flatnonzero(counts)
    letters = used[np.argsort(~counts[used], kind="stable")]
    alphabet = "".join(map(chr, letters))
    index_of = np.zeros(len(counts), np.uint32)
    index_of[letters] = np.arange(len(letters))
    masks, first, last, lengths = _scan.encode(text, starts, index_of)
    index = index_type(alphabet)
    return Store(text, ranks, starts, alphabet, masks, first.astype(index), last.astype(index), lengths)


def from_spans(text: U8, begin: U32, size: U32, ranks: U32) -> Store:
    """The store for words in any order, with repeats."""
    return encoded(*_scan.join_spans(text, begin, size, span_order(text, begin, size), ranks, True))


def from_lines(
    pieces: Iterable[str],
    ranks: U32 | None,
    spell: Callable[[str], str],
    skipped: Counter[str],
    mend: Callable[[str, Counter[str]], list[str]] | None = None,
) -> Store:
    """The store for an entry a line. Each piece ends with a newline, and `ranks` has one for each line.

    Unranked lines that are not words go to `mend`, which returns the words in them and counts the rest.
    """
    data = bytearray()
    for piece in pieces:
        data += spell(piece).encode("utf-8", "replace")
        if len(data) > MAX_TEXT_BYTES:
            raise Error(f"the words are over the limit of {MAX_TEXT_BYTES >> 20} MiB")
    text = np.frombuffer(data, np.uint8)
    begin, size = _scan.split_lines(text)
    letters = _scan.count_letters(text, begin, size)
    if letters.max(initial=0) > MAX_WORD_LETTERS:
        word = text[begin[letters.argmax()] :][:80].tobytes().decode(errors="ignore")
        raise Error(f"the word {shown(word)} is over the limit of {MAX_WORD_LETTERS:,} letters")
    if ranks is None:
        ranks = np.zeros(len(begin), np.uint32)
    elif len(ranks) != len(begin):
        raise Error(f"there are {plural(len(begin), 'word')} but {plural(len(ranks), 'rank')}")

    mended = []
    if not letters.all():
        odd = np.flatnonzero((letters == 0) & (size > 0)).astype(np.uint32)
        if mend:
            mended = mend(
                _scan.join_spans(text, begin, size, odd, ranks, False)[0].tobytes().decode(), skipped
            )
        else:
            skipped[NOT_LETTERS] += len(odd)
        good = letters > 0
        begin, size, ranks = begin[good], size[good], ranks[good]
    store = from_spans(text, begin, size, ranks)
    skipped[DUPLICATE] += len(begin) - len(store.ranks)
    if mended:
        more = from_lines(in_pieces("\n".join(mended)), None, spell, skipped)
        entries = len(store.ranks) + len(more.ranks)
        store = union(store, more)
        skipped[DUPLICATE] += entries - len(store.ranks)
    return store


def in_pieces(text: str) -> Iterator[str]:
    """`text` cut at line ends, with a newline added if it lacks the last one."""
    start = 0
    while start < len(text):
        stop = text.find("\n", start + PIECE) + 1 or len(text)
        yield text[start:stop] if text[stop - 1] == "\n" else text[start:stop] + "\n"
        start = stop


def union(a: Store, b: Store) -> Store:
    if len(a.text) + len(b.text) >= 2**32:
        raise Error("the words together are over the limit of 4 GiB")
    text = np.concatenate([a.text, b.text])
    starts = np.concatenate([a.starts[:-1], b.starts + np.uint32(len(a.text))])
    return from_spans(text, starts[:-1], _sizes(starts), np.concatenate([a.ranks, b.ranks]))


def subset(store: Store, words: U32) -> Store:
    """The store for some of the words, given in rising order."""
    return encoded(
        *_scan.join_spans(store.text, store.starts, _sizes(store.starts), words, store.ranks, False)
    )


def _sizes(starts: U32) -> U32:
    return starts[1:] - starts[:-1] - np.uint32(1)
