"""Drafts for the generator: random chains whose letters could fill a box."""

import random
from collections import Counter
from itertools import pairwise

import numpy as np

from lbfast._errors import Error
from lbfast._messages import named, plural
from lbfast._native import I64
from lbfast.boxed.game import Chain, Vocabulary
from lbfast.boxed.index import letter_counts
from lbfast.lexicon import store_of

CANDIDATES = 4096  # words weighed for each place in a draft
SPARE_LETTERS = 26  # the commonest, from which a draft with too few letters is topped up


class Drafter:
    """Drafts chains of up to `length` words and `size` letters, with the words of `include`."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        max_rank: int | None,
        include: Chain,
        size: int,
        length: int,
        rng: random.Random,
    ) -> None:
        self.vocabulary, self.store = vocabulary, store_of(vocabulary.lexicon)
        self.include, self.size, self.length, self.rng = include, size, length, rng
        store = self.store
        usable = (store.lengths >= vocabulary.min_length) & (letter_counts(store.masks) <= size)
        if max_rank is not None:
            usable &= store.ranks <= max_rank
        usable[np.fromiter(map(store.number_of, vocabulary.exclude), np.intp)] = False
        self.usable = np.flatnonzero(usable)
        self.pools: dict[tuple[str | None, str | None], I64] = {}
        self._refuse_the_impossible()

    def _refuse_the_impossible(self) -> None:
        if len(self.store.alphabet) < self.size:
            raise Error(f"the words use {len(self.store.alphabet)} letters, and the box needs {self.size}")
        if len(self.include) > self.length:
            raise Error(f"{plural(len(self.include), 'word')} cannot fit in a chain of {self.length}")
        for word in self.include:
            if problem := self.vocabulary.vet(word):
                raise Error(str(problem))
            if len(word) < self.vocabulary.min_length or any(a == b for a, b in pairwise(word)):
                raise Error(f"{word!r} fits no box: it is too short or has a double letter")
        letters, words = set("".join(self.include)), " and ".join(map(repr, self.include))
        if len(letters) > self.size:
            raise Error(f"the words to include use {len(letters)} letters, and the box has {self.size}")
        if len(self.include) + _fewest_runs(self.include) - 1 > self.length:
            raise Error(
                f"{words} can never link in a chain of {self.length}: their first and last letters differ"
            )
        if len(self.include) == self.length and len(letters) < self.size:
            raise Error(
                f"{words} would be the whole chain, but use only {len(letters)} of {self.size} letters"
            )
        if not len(self.usable) and not self.include:
            raise Error(f"no word of the list can be used; raise {named('max_rank')}, or avoid fewer")
        for word in self.include if self.length > 1 else ():
            others = set(self.include) - {word}
            if not any(other[0] == word[-1] or other[-1] == word[0] for other in others) and not (
                len(self._pool(word[-1], None)) or len(self._pool(None, word[0]))
            ):
                raise Error(f"{word!r} can never link: no word that may be used comes before or after it")

    def draft(self) -> tuple[str, Chain]:
        """A chain, and its letters topped up at random; or no letters, if it came to nothing.

        A long chain nearly always has a shorter rival, while random letters often need many words. So
        past two words, each draft grows only a random number of them.
        """
        chain = self._linked_includes()
        wanted = self.length if self.length <= 2 else self.rng.randint(0, self.length)
        while len(chain) < wanted:
            at_end = self.rng.random() < 0.5
            ends = (None, None) if not chain else (chain[-1][-1], None) if at_end else (None, chain[0][0])
            if (word := self._pick(self._pool(*ends), chain, last=len(chain) + 1 == self.length)) is None:
                break
            chain.insert(len(chain) if at_end else 0, word)
        letters = list(dict.fromkeys("".join(chain)))
        if len(letters) > self.size or len(chain) > self.length or len(chain) < wanted <= 2:
            return "", ()
        spare = [
            letter for letter in self.store.alphabet[: max(SPARE_LETTERS, self.size)] if letter not in letters
        ]
        return "".join(letters + self.rng.sample(spare, self.size - len(letters))), tuple(chain)

    def _linked_includes(self) -> list[str]:
        """The setter's words in a random order that links where it can, with a word across each gap."""
        waiting, chain = self.rng.sample(self.include, len(self.include)), list[str]()
        while waiting:
            word = next((word for word in waiting if chain and word[0] == chain[-1][-1]), waiting[0])
            if chain and word[0] != chain[-1][-1]:
                last = len(chain) + len(waiting) + 1 == self.length
                bridge = self._pick(self._pool(chain[-1][-1], word[0]), chain + waiting, last=last)
                chain += [bridge] if bridge else []
            waiting.remove(word)
            chain.append(word)
        return chain

    def _pick(self, pool: I64, chain: list[str], *, last: bool) -> str | None:
        """A word of `pool` to go with `chain`. The `last` one must bring the letters to the full number."""
        if len(pool) > CANDIDATES:
            stride = len(pool) // CANDIDATES + 1
            pool = pool[self.rng.randrange(stride) :: stride]
        mask = sum({1 << min(self.store.alphabet.find(letter) % 2**32, 63) for letter in "".join(chain)})
        sizes = letter_counts(self.store.masks[pool] | np.uint64(mask))
        pool = pool[sizes == self.size if last else sizes < self.size]
        if not len(pool):
            return None
        return self.store.take(np.array([pool[self.rng.randrange(len(pool))]], np.uint32))[0]

    def _pool(self, first: str | None, last: str | None) -> I64:
        """The usable words with this first and this last letter, where None is any."""
        if (first, last) not in self.pools:
            pool = self.usable
            for letter, ends in ((first, self.store.first), (last, self.store.last)):
                if letter is not None:
                    pool = pool[ends[pool].astype(int) == self.store.alphabet.find(letter)]
            self.pools[first, last] = pool
        return self.pools[first, last]


def _fewest_runs(words: Chain) -> int:
    """The fewest linked runs that hold each word once. As words are edges between letters, each connected
    part needs one run for each time that a letter starts more words than it ends, and at least one.
    """
    parts: list[set[str]] = []
    for word in words:
        ends = {word[0], word[-1]}
        parts = [part for part in parts if not part & ends] + [ends.union(*(p for p in parts if p & ends))]
    surplus = Counter(word[0] for word in words) - Counter(word[-1] for word in words)
    return sum(max(1, sum(surplus[letter] for letter in part)) for part in parts)
