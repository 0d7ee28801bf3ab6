"""Gives each box an index: the lexicon's whole one, or a narrow one of just that box's words."""

import numpy as np

from lbfast._messages import warn
from lbfast._native import U32
from lbfast.boxed.index._planes import DTYPES, Planes, build_arrays, letter_counts, words_within
from lbfast.lexicon import (
    Arrays,
    IndexKind,
    Lexicon,
    Store,
    WordSource,
    as_lexicon,
    indexes_of,
    lost_letters,
    store_of,
)

INDEXED_LETTERS = 64
PARTS = ("b.", "c.")
MOST_COMMON_WORDS = 100_000
CALLS_BEFORE_INDEXING = 8  # the whole index costs as much as dozens of narrow ones


def _build(store: Store) -> Arrays:
    """The planes of every word, and those of the lightest."""
    offered = {"b.": np.arange(store.count, dtype=np.uint32), "c.": _lightest(store)}
    parts = {part: build_arrays(store, offered[part], store.alphabet[:INDEXED_LETTERS]) for part in PARTS}
    return {part + name: array for part in PARTS for name, array in parts[part].items()}


def _lightest(store: Store) -> U32:
    """The commonest third, with all or none of each rank. With no ranks, the words with no letter twice."""
    if not store.has_ranks():
        return np.flatnonzero(store.lengths == letter_counts(store.masks)).astype(np.uint32)
    nth = min(store.count // 3, MOST_COMMON_WORDS)
    return np.flatnonzero(store.ranks < np.partition(store.ranks, nth)[nth]).astype(np.uint32)


def _adopt(store: Store, arrays: Arrays) -> Planes:
    every, light = ({name: arrays[part + name] for name in DTYPES} for part in PARTS)
    letters = store.alphabet[:INDEXED_LETTERS]
    return Planes(store, letters, every, Planes(store, letters, light) if len(light["words"]) else None)


BOX_INDEX = IndexKind(
    "box index", 1, {part + name: DTYPES[name] for part in PARTS for name in DTYPES}, _build, _adopt
)


def prepare(words: WordSource = None) -> Lexicon:
    """Build the box index of `words` now, so that no later call waits for it, and return the Lexicon."""
    lexicon = as_lexicon(words)
    indexes_of(lexicon).get(BOX_INDEX)
    return lexicon


def planes_for(lexicon: Lexicon, letters: str) -> Planes:
    """An index that has all of `letters`. Either kind gives the same answers."""
    if not letters.strip(lexicon.alphabet[:INDEXED_LETTERS]):
        whole = indexes_of(lexicon).get_if_worthwhile(BOX_INDEX, CALLS_BEFORE_INDEXING)
        if whole is not None:
            return whole
    elif doubt := lost_letters(lexicon, letters):
        warn(doubt)
    return _narrow_planes(store_of(lexicon), letters)


def _narrow_planes(store: Store, letters: str) -> Planes:
    """From one scan of the masks."""
    numbers = {letter: store.alphabet.find(letter) for letter in letters}
    present = sum({1 << min(number, INDEXED_LETTERS - 1) for number in numbers.values() if number >= 0})
    offered = words_within(store.masks, present)
    in_order = "".join(sorted(letters, key=numbers.__getitem__))
    return Planes(store, in_order, build_arrays(store, offered, in_order))
