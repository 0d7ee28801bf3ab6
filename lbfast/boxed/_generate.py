"""Makes puzzles: draft a box around a random chain, then let the solver accept or refuse it."""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise

import numpy as np

from lbfast._arrays import I64, U64
from lbfast._errors import Error, iterate, plural, shown, whole_number
from lbfast._limits import MAX_BOX_LETTERS, MAX_CHAIN_WORDS
from lbfast.boxed._box import USUAL_LETTERS, Box
from lbfast.boxed._game import MIN_LENGTH, NO_WORDS, Game, SomeWords, Vocabulary
from lbfast.boxed._puzzle import Puzzle
from lbfast.boxed._rules import Chain
from lbfast.lexicon._lexicon import WordSource
from lbfast.lexicon._spelling import typed_words

CANDIDATES = 4096  # words weighed for each place in a draft
CHAINS_SEARCHED = 2000  # for one with the setter's words
ARRANGING_STEPS = 2000


def generate(
    words: WordSource = None,
    *,
    length: int = 2,
    max_solutions: int | None = None,
    seed: int | str | None = None,
    max_rank: int | None = None,
    include: SomeWords = NO_WORDS,
    shape: Iterable[int] = (3, 3, 3, 3),
    attempts: int = 20_000,
) -> Puzzle:
    """A puzzle whose minimal chains have exactly `length` words and number at most `max_solutions`.

    Both hold for the whole word list. The puzzle's own solution has every word of `include`, and no other
    word ranked above `max_rank`. `shape` gives the letters on each side. The same `seed` gives the same
    puzzle. If `attempts` drafts all fail, it raises Error.

    >>> len(generate(length=3, seed=1).solution)
    3
    """
    length = whole_number("length", length, 1, MAX_CHAIN_WORDS)
    if max_solutions is not None:
        whole_number("max_solutions", max_solutions, 1)
    if not isinstance(seed, (str, type(None))):
        seed = whole_number("seed", seed, -(2**256))
    everything = Vocabulary(words)
    common = Vocabulary(everything.lexicon, max_rank=max_rank)
    setter = _Setter(
        common, typed_words("include", include), _checked_shape(shape), length, random.Random(seed)
    )
    for _ in range(whole_number("attempts", attempts, 1)):
        if (box := setter.draft()) is None:
            continue
        game = Game(box, everything)
        if len(game.solve(None) or ()) != length or (max_solutions and game.count(None) > max_solutions):
            continue
        if solution := setter.solution(game):
            return Puzzle(box, everything.lexicon, solution, par=length)
    raise Error(
        f"no puzzle of {plural(length, 'word')} met the request in {plural(attempts, 'attempt')}; "
        "allow more solutions, more words or more attempts"
    )


def _checked_shape(shape: Iterable[int]) -> list[int]:
    sizes = [whole_number("a side of shape", size, 1) for size in islice(iterate("shape", shape), 99)]
    if len(sizes) < 2 or sum(sizes) > MAX_BOX_LETTERS or sizes == [1] * USUAL_LETTERS:
        raise Error(
            f"no box has the shape {shown(sizes)}: it has 2+ sides and up to {MAX_BOX_LETTERS} letters"
        )
    return sizes


def _letter_counts(masks: U64) -> I64:
    """The bits set in each mask. (numpy.bitwise_count needs NumPy 2.)"""
    ones, pairs, nibbles, bytes_ = (np.uint64(2**64 // divisor) for divisor in (3, 5, 17, 255))
    masks = masks - (masks >> np.uint64(1) & ones)
    masks = (masks & pairs) + (masks >> np.uint64(2) & pairs)
    return np.asarray(((masks + (masks >> np.uint64(4))) & nibbles) * bytes_ >> np.uint64(56), np.int64)


class _Setter:
    """Drafts boxes that are likely to have a chain of the wanted length."""

    def __init__(self, common: Vocabulary, include: Chain, shape: list[int], length: int, rng: random.Random):
        self.lexicon, self.max_rank = common.lexicon, common.max_rank
        self.include, self.shape, self.length, self.rng = include, shape, length, rng
        self.size = sum(shape)
        self._refuse_the_impossible()
        lexicon = self.lexicon
        usable = (lexicon.ranks <= common.max_rank) & (lexicon._store.lengths >= MIN_LENGTH)
        self.usable = np.flatnonzero(usable & (_letter_counts(lexicon.masks) <= self.size))
        if not len(self.usable) and not include:
            raise Error("no word of the list can be used; allow a higher max_rank")
        self.linking: dict[tuple[bool, str], I64] = {}

    def _refuse_the_impossible(self) -> None:
        if len(self.lexicon.alphabet) < self.size:
            raise Error(f"the words use {len(self.lexicon.alphabet)} letters, and the box needs {self.size}")
        if len(set(self.include)) > self.length:
            raise Error(f"{plural(len(self.include), 'word')} cannot fit in a chain of {self.length}")
        for word in self.include:
            if word not in self.lexicon:
                raise Error(f"{word!r} is not in the word list")
            if len(word) < MIN_LENGTH or any(a == b for a, b in pairwise(word)):
                raise Error(f"{word!r} fits no box: it is too short or has a double letter")
        if len(letters := set("".join(self.include))) > self.size:
            raise Error(f"the words to include use {len(letters)} letters, and the box has {self.size}")

    def draft(self) -> Box | None:
        """Grow a chain, top up its letters at random, and deal them to the sides.

        A long chain nearly always has a shorter rival, while random letters often need many words. So
        each draft grows only a random number of words.
        """
        chain = list(self.include)
        wanted = self.length if self.length <= 2 else self.rng.randint(0, self.length)
        while len(chain) < wanted and self._extend(chain, last=len(chain) + 1 == self.length):
            pass
        letters = list(dict.fromkeys("".join(chain)))
        if len(letters) > self.size:
            return None
        spare = [letter for letter in self.lexicon.alphabet[: max(26, self.size)] if letter not in letters]
        return self._arrange(letters + self.rng.sample(spare, self.size - len(letters)), chain)

    def _extend(self, chain: list[str], *, last: bool) -> bool:
        """Add a word at one end. The `last` one must bring the letters to the full number."""
        alphabet, at_end = self.lexicon.alphabet, self.rng.random() < 0.5
        pool = self._linking(at_end, chain[-1][-1] if at_end else chain[0][0]) if chain else self.usable
        if len(pool) > CANDIDATES:
            stride = len(pool) // CANDIDATES + 1
            pool = pool[self.rng.randrange(stride) :: stride]
        mask = sum({1 << min(alphabet.index(letter), 63) for letter in "".join(chain)})
        sizes = _letter_counts(self.lexicon.masks[pool] | np.uint64(mask))
        pool = pool[sizes == self.size if last else sizes < self.size]
        if len(pool):
            (word,) = self.lexicon._words.take(np.array([pool[self.rng.randrange(len(pool))]], np.uint32))
            chain.insert(len(chain) if at_end else 0, word)
        return bool(len(pool))

    def _linking(self, starting: bool, letter: str) -> I64:
        """The usable words that start, or end, with `letter`."""
        if (starting, letter) not in self.linking:
            ends = self.lexicon.first if starting else self.lexicon.last
            self.linking[starting, letter] = self.usable[
                ends[self.usable] == self.lexicon.alphabet.index(letter)
            ]
        return self.linking[starting, letter]

    def _arrange(self, letters: list[str], chain: Sequence[str]) -> Box | None:
        """Deal the letters so that no neighbours in a word share a side."""
        pairs = {frozenset(pair) for word in chain for pair in pairwise(word)}
        if any(len(pair) == 1 for pair in pairs):
            return None
        sides: list[list[str]] = [[] for _ in self.shape]
        steps = iter(range(ARRANGING_STEPS))

        def place(nth: int) -> bool:
            if nth == len(letters):
                return True
            letter = letters[nth]
            for at in self.rng.sample(range(len(sides)), len(sides)):
                free = len(sides[at]) < self.shape[at] and all(
                    {letter, other} not in pairs for other in sides[at]
                )
                if free and next(steps, None) is not None:
                    sides[at].append(letter)
                    if place(nth + 1):
                        return True
                    sides[at].pop()
            return False

        return Box([self.rng.sample(side, len(side)) for side in sides]) if place(0) else None

    def solution(self, game: Game) -> Chain | None:
        """The commonest minimal chain that has the setter's words and is otherwise common enough."""
        for chain in islice(game.chains(None, "common"), CHAINS_SEARCHED if self.include else 1):
            others = set(chain) - set(self.include)
            if set(self.include) <= set(chain) and all(
                (self.lexicon.rank(w) or 0) <= self.max_rank for w in others
            ):
                return chain
        return None
