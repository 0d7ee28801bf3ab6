"""Drafts for the generator: random chains whose letters could fill a box."""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from lbfast._errors import Error
from lbfast._messages import named, plural
from lbfast._native import F64, I64, U64
from lbfast.boxed.game import Chain
from lbfast.boxed.index import letter_counts
from lbfast.boxed.setting._answers import Answers
from lbfast.lexicon import store_of

CANDIDATES = 1024  # words weighed for each place in a draft
SHORTLIST = 16  # of those, among which a base form is looked for
SPARE_LETTERS = 26  # the commonest, from which a draft with too few letters is topped up
LEAST_SHARE, USUAL_SHARE = 0.02, 0.12  # each word is drawn from the commonest, up to a share that is random
RARE_SHARE = 0.03  # of words; a letter in fewer counts as no rarer, or every answer would be a loanword
LEAN_STEP, MOST_LEAN = 0.1, 4.0
STALE = 100  # drafts in a row that fail or repeat, after which all words are as likely


class Drafter:
    """Drafts chains of up to `size` letters, that could be `answers`.

    It favours common words and base forms. With a `lean` above 0 it favours rare letters too.
    """

    def __init__(self, answers: Answers, size: int, rng: random.Random) -> None:
        self.answers, self.vocabulary, self.include = answers, answers.vocabulary, answers.include
        self.size, self.length, self.rng, self.lean, self.is_choosy = size, answers.length, rng, 0.0, True
        self.store = store = store_of(self.vocabulary.lexicon)
        usable = (store.lengths >= self.vocabulary.min_length) & (letter_counts(store.masks) <= size)
        if answers.max_rank is not None:
            usable &= store.ranks <= answers.max_rank
        usable[np.fromiter(map(store.number_of, self.vocabulary.exclude), np.intp)] = False
        self._noise = np.random.default_rng(rng.getrandbits(64))
        numbers = self._noise.permutation(np.flatnonzero(usable))
        self.usable = numbers[np.argsort(store.ranks[numbers], kind="stable")]  # the commonest first
        self.masks = store.masks[self.usable]
        self.pools: dict[tuple[str | None, str | None], I64] = {}
        self._refuse_the_impossible()
        self._rarities = _rarities_by_byte(store.masks[:: len(store.masks) // CANDIDATES + 1])

    def steer(self, is_too_easy: bool) -> None:
        self.lean = min(max(self.lean + (LEAN_STEP if is_too_easy else -LEAN_STEP), -MOST_LEAN), MOST_LEAN)

    def _refuse_the_impossible(self) -> None:
        if len(self.store.alphabet) < self.size:
            raise Error(f"the words use {len(self.store.alphabet)} letters, and the box needs {self.size}")
        if len(self.include) > self.length:
            raise Error(f"{plural(len(self.include), 'word')} cannot fit in a chain of {self.length}")
        for word in self.include:
            if problem := self.vocabulary.vet(word):
                raise Error(str(problem))
            if len(word) < self.vocabulary.min_length or _has_a_double(word):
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
        for word in self.include:
            if self.length > 1 and not self._can_link(word):
                raise Error(f"{word!r} can never link: no word that may be used comes before or after it")

    def _can_link(self, word: str) -> bool:
        if any(other[0] == word[-1] or other[-1] == word[0] for other in self.include if other != word):
            return True
        return len(self._pool(word[-1], None)) > 0 or len(self._pool(None, word[0])) > 0

    def drafts(self) -> Iterator[tuple[str, Chain]]:
        """Without end. Where the favoured words soon run out, the others get their turn."""
        seen, stale = set[Chain](), 0
        while True:
            self.is_choosy = stale < STALE
            letters, chain = self._draft()
            stale = stale + 1 if not letters or (chain and chain in seen) else 0
            seen.add(chain)
            yield letters, chain

    def _draft(self) -> tuple[str, Chain]:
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
        if self.is_choosy and self.answers.max_rank is not None:
            share = LEAST_SHARE + self.rng.expovariate(1 / USUAL_SHARE)
            pool = pool[: pool.searchsorted(int(share * len(self.usable)))]
        stride = len(pool) // CANDIDATES + 1
        pool = pool[self.rng.randrange(stride) :: stride]
        places = (self.store.alphabet.find(letter) % 2**32 for letter in "".join(chain))
        mask = np.uint64(sum({1 << min(place, 63) for place in places}))
        sizes = letter_counts(self.masks[pool] | mask)
        if not len(pool := pool[sizes == self.size if last else sizes < self.size]):
            return None
        appeal = self._noise.gumbel(size=len(pool))  # so the highest is drawn in proportion to e ** the rest
        if self.lean and self.is_choosy:
            appeal += self.lean * self._rarity(self.masks[pool] & ~mask)
        best = self.store.take(self.usable[pool[np.argsort(-appeal)[:SHORTLIST]]].astype(np.uint32))
        fresh = (word for word in best if self.answers.is_fresh(word) and not _has_a_double(word))
        if self.is_choosy:
            return next((word for word in fresh if not self.answers.stems.of(word)), None)
        return next(fresh, None)

    def _rarity(self, masks: U64) -> F64:
        in_bytes = masks.astype("<u8").view(np.uint8).reshape(-1, 8)
        return np.asarray(sum(table[in_bytes[:, nth]] for nth, table in enumerate(self._rarities)))

    def _pool(self, first: str | None, last: str | None) -> I64:
        """The places in `usable` of the words with this first and this last letter, where None is any."""
        if (first, last) not in self.pools:
            pool = np.arange(len(self.usable))
            for letter, ends in ((first, self.store.first), (last, self.store.last)):
                if letter is not None:
                    pool = pool[ends[self.usable[pool]].astype(int) == self.store.alphabet.find(letter)]
            self.pools[first, last] = pool
        return self.pools[first, last]


def _has_a_double(word: str) -> bool:
    return any(a == b for a, b in pairwise(word))


def _rarities_by_byte(masks: U64) -> list[F64]:
    """For each byte of a mask, how much rarer its letters are in `masks` than the usual letter of a word."""
    bits = np.unpackbits(masks.astype("<u8").view(np.uint8).reshape(-1, 8), axis=1, bitorder="little")
    shares = bits.mean(0)
    rarities = -np.log(np.maximum(shares, RARE_SHARE))
    rarities -= np.average(rarities, weights=shares)
    letters_of_byte = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")
    return [letters_of_byte @ rarities[at : at + 8] for at in range(0, np.flatnonzero(shares)[-1] + 1, 8)]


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
