"""Makes a Store from entries, or from other stores."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from lbfast._errors import Error
from lbfast._limits import MAX_RANK, MAX_WORD_LETTERS
from lbfast._messages import plural, report
from lbfast._native import U8, U32, Flags
from lbfast._threads import SLICE
from lbfast.lexicon._encode import encoded, joined
from lbfast.lexicon._scan import Speller
from lbfast.lexicon._sort import span_order
from lbfast.lexicon._spelling import Spelling, is_letter
from lbfast.lexicon._store import Store

NOT_LETTERS = "not all letters"
DUPLICATE = "duplicate"
AS_SPELLED = Speller(lambda character: character if is_letter(character) else None)

# Given an entry that is not all letters and its position, the word in it; or "", having counted it.
Mend = Callable[[str, int], str]


def from_lines(
    lines: bytes, ranks: U32 | None, spelling: Spelling, skipped: Counter[str], mend: Mend | None = None
) -> Store:
    """The store for UTF-8 with an entry on each line. `ranks` has one for each line."""
    report("spelling")
    text, begin, size, odd = spelling.speller.spell_lines(lines)
    if ranks is not None and len(ranks) != len(begin):
        raise Error(f"there are {plural(len(begin), 'word')} but {plural(len(ranks), 'rank')}")
    if odd.any():
        text = _with_odd_lines(lines, text, begin, size, np.flatnonzero(odd), spelling, skipped, mend)
    if not size.all():
        filled = size > 0
        begin, size, ranks = begin[filled], size[filled], None if ranks is None else ranks[filled]

    report("sorting")
    order, repeats = span_order(text, begin, size)
    ranks = np.zeros(len(order), np.uint32) if ranks is None else ranks[order]
    if repeats.any():
        skipped[DUPLICATE] += int(np.count_nonzero(repeats))
        firsts = np.flatnonzero(~repeats)
        order, ranks = order[firsts], np.minimum.reduceat(ranks, firsts) if ranks.any() else ranks[firsts]
    report("encoding")
    return encoded(*joined(text, begin[order], size[order]), ranks)


def _with_odd_lines(
    lines: bytes,
    text: U8,
    begin: U32,
    size: U32,
    odd: np.typing.NDArray[np.intp],
    spelling: Spelling,
    skipped: Counter[str],
    mend: Mend | None,
) -> U8:
    """`text` with the words of the odd lines added. Their spans are moved there, or made empty."""
    source, pieces, used = np.frombuffer(lines, np.uint8), [text], len(text)
    for at in range(0, len(odd), SLICE):
        some = odd[at : at + SLICE]
        entries = joined(source, begin[some], size[some])[0].tobytes().decode()
        piece, piece_begin, piece_size, left = AS_SPELLED.spell_lines(spelling(entries).encode())
        if mend and left.any():
            each, positions = entries.split("\n"), some.tolist()
            for nth in np.flatnonzero(left).tolist():
                each[nth] = mend(each[nth], positions[nth])
            piece, piece_begin, piece_size, left = AS_SPELLED.spell_lines(spelling("\n".join(each)).encode())
        skipped[NOT_LETTERS] += int(np.count_nonzero(left))
        if used + len(piece) >= 2**32:
            raise Error("the words are over the limit of 4 GiB")
        begin[some], size[some] = piece_begin + np.uint32(used), np.where(left, 0, piece_size)
        pieces.append(piece)
        used += len(piece)
    return np.concatenate(pieces)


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
