"""Makes a Store from entries, or from other stores."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lbfast._errors import Error
from lbfast._limits import MAX_RANK, MAX_WORD_LETTERS
from lbfast._messages import report
from lbfast._native import U8, U32, Flags
from lbfast._threads import SLICE
from lbfast.lexicon._encode import encoded, joined
from lbfast.lexicon._sieve import Sieve
from lbfast.lexicon._sort import span_order
from lbfast.lexicon._store import Store
from lbfast.lexicon.text import (
    NO_WORD,
    ODD,
    LetterTable,
    Spelled,
    Spelling,
    is_letter,
    sift_lines,
    spell_lines,
)

NOT_LETTERS = "not all letters"
DUPLICATE = "duplicate"
AS_SPELLED = LetterTable(lambda character: character if is_letter(character) else None)

# Given an entry that is not all letters and its position, the word in it; or "", having counted it.
Mend = Callable[[str, int], str]


class Built(NamedTuple):
    store: Store
    skipped: Counter[str]
    words: int  # entries that were words, with any duplicates and those that a sieve left out


def from_lines(
    lines: bytes, ranks: U32 | None, spelling: Spelling, mend: Mend | None = None, sieve: Sieve | None = None
) -> Built:
    """The store for UTF-8 with an entry on each line. `ranks` has one for each line."""
    report("spelling")
    commonest = sieve.need.commonest if sieve and ranks is not None else 0
    places, words = None, 0
    if sieve and sieve.foreign_letters and not commonest:
        lines, places, words = sift_lines(sieve.foreign_letters, lines)
    spelled = spell_lines(spelling.table, lines)
    if places is not None:
        spelled = spelled._replace(numbers=places[spelled.numbers])
    text, begin, size, skipped = _with_odd_lines(lines, spelled, spelling, mend)
    ranks = None if ranks is None else ranks[spelled.numbers]
    words += int(np.count_nonzero(size))
    del spelled
    if sieve:
        wanted = sieve.fit.words(text, begin, size)
        if ranks is not None and commonest:
            wanted = wanted | _among_commonest(text, begin, size, ranks, commonest)
        size *= wanted

    report("sorting")
    order, repeats = span_order(text, begin, size)
    ranks = None if ranks is None else ranks[order]
    if repeats.any():
        skipped[DUPLICATE] += int(np.count_nonzero(repeats))
        firsts = np.flatnonzero(~repeats)
        order, ranks = order[firsts], None if ranks is None else np.minimum.reduceat(ranks, firsts)
    report("encoding")
    text, starts = joined(text, begin, size, order)
    store = encoded(text, starts, np.zeros(len(order), np.uint32) if ranks is None else ranks)
    if sieve:  # the words that it left are no sample of the list, and it has judged the list itself
        store.accented = -1
    return Built(store, skipped, words)


def _among_commonest(text: U8, begin: U32, size: U32, ranks: U32, count: int) -> Flags:
    """Entries of low rank, among which are the `count` commonest distinct words."""
    entries = count + count // 4
    while entries < len(ranks):
        taken: Flags = ranks <= np.partition(ranks, entries)[entries]
        if np.count_nonzero(~span_order(text, begin, size * taken)[1]) >= count:
            return taken
        entries *= 2
    return size > 0


def _with_odd_lines(
    lines: bytes, spelled: Spelled, spelling: Spelling, mend: Mend | None
) -> tuple[U8, U32, U32, Counter[str]]:
    """The text and its spans, once the words of the odd lines are added to it. Other spans are empty."""
    text, begin, size, numbers, kind = spelled
    source, pieces, used = np.frombuffer(lines, np.uint8), [text], len(text)
    unspelled = np.flatnonzero(kind)
    odd, no_words = unspelled[kind[unspelled] == ODD], unspelled[kind[unspelled] == NO_WORD]
    size[no_words], skipped = 0, Counter({NOT_LETTERS: len(no_words)})
    for at in range(0, len(odd), SLICE):
        some = odd[at : at + SLICE]
        entries = joined(source, begin[some], size[some])[0].tobytes().decode()
        piece = spell_lines(AS_SPELLED, spelling(entries).encode())
        if mend and piece.kind.any():
            each = entries.split("\n")
            for nth in piece.numbers[piece.kind > 0].tolist():
                each[nth] = mend(each[nth], int(numbers[some[nth]]))
            piece = spell_lines(AS_SPELLED, spelling("\n".join(each)).encode())
        skipped[NOT_LETTERS] += int(np.count_nonzero(piece.kind))
        if used + len(piece.text) >= 2**32:
            raise Error("the words are over the limit of 4 GiB")
        size[some], filled = 0, some[piece.numbers]
        size[filled] = np.where(piece.kind, 0, piece.size)
        if size[some].any():
            begin[filled] = piece.begin + np.uint32(used)
            pieces.append(piece.text)
            used += len(piece.text)
    return np.concatenate(pieces) if len(pieces) > 1 else text, begin, size, skipped


def checked_sizes(text: U8, starts: U32) -> U32:
    """Each word's size in bytes. The offsets of a saved file are unchecked until now."""
    sizes = starts[1:] - starts[:-1] - np.uint32(1)
    if starts[0] or starts[-1] != len(text) or sizes.sum(dtype=np.uint64) + len(sizes) != len(text):
        raise Error("the saved lexicon is damaged: its words and ranks do not match")
    if sizes.min(initial=1) < 1 or sizes.max(initial=0) > 4 * MAX_WORD_LETTERS:
        raise Error("the saved lexicon is damaged: a word is empty or too long")
    return sizes


def union(a: Store, b: Store) -> Store:
    """The words of both, merged. A word keeps its lower rank, and words with none go after all the others."""
    if b.has_ranks() and not a.has_ranks():
        a, b = b, a
    if a.has_ranks() and not b.has_ranks():
        b = with_ranks(b, np.full(b.count, rank_after(a), np.uint32))
    if a.count < b.count:
        a, b = b, a
    if len(a.text) + len(b.text) >= 2**32:
        raise Error("the words together are over the limit of 4 GiB")
    numbers, shared = a.locate(b)
    ranks = a.ranks.copy()
    ranks[numbers[shared]] = np.minimum(ranks[numbers[shared]], b.ranks[shared])

    def merged(old: U32, new: U32) -> U32:
        return np.insert(old, numbers[~shared].astype(np.intp), new[~shared])

    sizes = merged(checked_sizes(a.text, a.starts), checked_sizes(b.text, b.starts))
    begin = merged(a.starts[:-1], b.starts[:-1] + np.uint32(len(a.text)))
    return encoded(*joined(np.concatenate([a.text, b.text]), begin, sizes), merged(ranks, b.ranks))


def rank_after(store: Store) -> int:
    """The rank for a word that is rarer than all of these."""
    return min(int(store.ranks.max(initial=0)) + 1, MAX_RANK)


def subset(store: Store, keep: Flags) -> Store:
    sizes = checked_sizes(store.text, store.starts)
    return encoded(*joined(store.text, store.starts[:-1][keep], sizes[keep]), store.ranks[keep])


def text_of(store: Store, numbers: U32) -> str:
    """The words with these numbers, each on a line."""
    begin = store.starts[numbers]
    sizes = store.starts[numbers + 1] - begin - np.uint32(1)
    is_whole = (sizes <= 4 * MAX_WORD_LETTERS).all() and (
        begin.astype(np.int64) + sizes < len(store.text)
    ).all()
    text = joined(store.text, begin, sizes)[0].tobytes().decode(errors="replace") if is_whole else ""
    if text.count("\n") != len(numbers):
        raise Error("the saved lexicon is damaged: a word is missing")
    return text


def with_ranks(store: Store, ranks: U32) -> Store:
    derived = store.alphabet, store.masks, store.first, store.last, store.lengths
    return Store(store.text, store.starts, ranks, *derived, store.guard)
