"""Which words count as common, and lending one list's ranks to another."""

import numpy as np

from lbfast._threads import SLICE
from lbfast.lexicon._building import rank_after, text_of, with_ranks
from lbfast.lexicon._saved import Content
from lbfast.lexicon._store import Store
from lbfast.lexicon.text import Spelling

COMMON_WORDS = 60_000  # in the bundled list, this comes to SCOWL's sizes up to 50


def highest_common(content: Content) -> int | None:
    """The rank of the 60,000th word of the list that the ranks came from, or None if there are no ranks."""
    store = content.store
    if not store.has_ranks():
        return None
    nth = min(COMMON_WORDS, store.count) - 1
    return int(np.partition(store.ranks, nth)[nth]) if content.common is None else content.common


def with_borrowed_ranks(store: Store, source: Store, spelling: Spelling) -> Store:
    """`spelling` is that of `source`, where a word that is not there as it stands may be."""
    numbers, known = source.locate(store)
    unknown = np.flatnonzero(~known & (not spelling.is_plain)).astype(np.uint32)
    for start in range(0, len(unknown), SLICE):
        text = text_of(store, some := unknown[start : start + SLICE])
        for own, word, respelt in zip(some.tolist(), text.split("\n"), spelling(text).split("\n")):
            if respelt != word and (number := source.number_of(respelt)) is not None:
                numbers[own], known[own] = number, True
    ranks = np.full(store.count, rank_after(source), np.uint32)
    ranks[known] = source.ranks[numbers[known]]
    return with_ranks(store, ranks)
