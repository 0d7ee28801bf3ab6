"""Which words are forms of others, as the list itself shows. So it works in any language that inflects at the
end of a word.
"""

from collections import Counter
from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from lbfast.lexicon import Lexicon, common_rank, indexes_of, store_of

RUNS, RUN_WORDS = 100, 40  # of neighbours in sorted order, from all over the list
NEIGHBOURS = 12
CHANGES = 30
LEAST_SEEN = 3
SHORTEST_STEM = 3
FAMILY_LETTERS = 7  # words that start with so many alike seem related, whether they are or not
SHORTEST_TRUNK = 5  # and so do those with so many that differ only in the last, as pequeño and pequeña

Change = tuple[str, str]  # the ending that a stem loses, and the one that it gains: ("y", "ies")

_changes: WeakKeyDictionary[object, list[Change]] = WeakKeyDictionary()  # by a list's indexes


class Stems:
    """A word is *derived* if a common change of ending makes it from a shorter word, which is its stem."""

    def __init__(self, lexicon: Lexicon) -> None:
        if indexes_of(lexicon) not in _changes:
            _changes[indexes_of(lexicon)] = _commonest_changes(lexicon)
        self._changes, self._store = _changes[indexes_of(lexicon)], store_of(lexicon)
        self.of = lru_cache(None)(self._stems_of)
        self.family = lru_cache(None)(self._family)

    def _stems_of(self, word: str) -> list[str]:
        stems = (word.removesuffix(gained) + lost for lost, gained in self._changes if word.endswith(gained))
        return [s for s in stems if len(s) >= SHORTEST_STEM and self._store.number_of(s) is not None]

    def _family(self, word: str) -> frozenset[str]:
        """The starts of the word and of all that it comes from. Related words have one in common."""
        family, waiting = set(), {word}
        while waiting:
            family |= waiting
            waiting = {stem for one in waiting for stem in self.of(one)} - family
        trunks = {one[:-1] for one in family if len(one) > SHORTEST_TRUNK}
        return frozenset(one[:FAMILY_LETTERS] for one in family | trunks)


def _commonest_changes(lexicon: Lexicon) -> list[Change]:
    """Counted among common words, where a shorter neighbour differs only in its last letter, or in none."""
    store, most = store_of(lexicon), common_rank(lexicon)
    numbers = np.arange(len(lexicon)) if most is None else np.flatnonzero(store.ranks <= most)
    seen = Counter[Change]()
    for start in range(0, len(numbers), max(len(numbers) // RUNS, RUN_WORDS)):
        words = store.take(numbers[start : start + RUN_WORDS].astype(np.uint32))
        for at, stem in enumerate(words):
            if (kept := len(stem) - 1) < SHORTEST_STEM:
                continue
            for word in words[max(at - NEIGHBOURS, 0) : at + NEIGHBOURS]:
                if len(word) > len(stem) and word.startswith(stem[:kept]):
                    shared = kept + (word[kept] == stem[kept])
                    seen[stem[shared:], word[shared:]] += 1
    return [change for change, count in seen.most_common(CHANGES) if count >= LEAST_SEEN]
