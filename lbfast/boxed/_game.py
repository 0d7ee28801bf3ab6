"""A checked request: a box, a lexicon, the words allowed and the words played."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Literal, TypeAlias

import numpy as np

from lbfast._errors import Error, one_of, whole_number
from lbfast._limits import MAX_CHAIN_WORDS, MAX_RANK, MAX_WORD_LETTERS
from lbfast.boxed._allowed import Allowed
from lbfast.boxed._box import BoxLike, as_box
from lbfast.boxed._index import solver_for
from lbfast.boxed._rules import Chain, Problem, broken_rules, listed, unused
from lbfast.lexicon._lexicon import Lexicon, WordSource, as_lexicon
from lbfast.lexicon._spelling import typed_words

if TYPE_CHECKING:
    from lbfast.boxed._search import Search, Solver

Prefer: TypeAlias = Literal["short", "common"] | None
SomeWords: TypeAlias = str | Iterable[str]

PREFERENCES = {None: 0, "short": 1, "common": 2}  # Preference in _chains.pxd
NO_WORDS: Chain = ()
MIN_LENGTH = 3
ALL_ALLOWED = Allowed(MIN_LENGTH, MAX_RANK, np.empty(0, np.uint32))


def preference(prefer: Prefer) -> int:
    if prefer is not None:
        one_of("prefer", prefer, PREFERENCES)
    return PREFERENCES[prefer]


class Vocabulary:
    """A lexicon, and which of its words may be played."""

    def __init__(
        self,
        words: WordSource,
        exclude: SomeWords = NO_WORDS,
        min_length: int = MIN_LENGTH,
        max_rank: int | None = None,
    ) -> None:
        self.min_length = whole_number("min_length", min_length, 1, MAX_WORD_LETTERS)
        self.max_rank = MAX_RANK if max_rank is None else min(whole_number("max_rank", max_rank, 0), MAX_RANK)
        self.exclude = NO_WORDS if exclude is NO_WORDS else typed_words("exclude", exclude)
        self.lexicon: Lexicon = as_lexicon(words)

    def allowed(self) -> Allowed:
        if not self.exclude and self.min_length == MIN_LENGTH and self.max_rank == MAX_RANK:
            return ALL_ALLOWED
        return Allowed(self.min_length, self.max_rank, self.lexicon._numbers(self.exclude))

    def vet(self, word: str) -> Problem | None:
        """Why `word` may not be played in any box."""
        rank = self.lexicon.rank(word)
        if rank is None:
            return Problem("unknown", f"{word!r} is not in the word list", word)
        if word in self.exclude:
            return Problem("excluded", f"{word!r} is excluded", word)
        if rank > self.max_rank:
            return Problem("rare", f"{word!r} has rank {rank}, over the limit of {self.max_rank}", word)
        return None


class Game:
    """Answers questions about one box. Every chain that it gives starts with the played words."""

    def __init__(self, box: BoxLike, vocabulary: Vocabulary, played: SomeWords = NO_WORDS) -> None:
        self.box, self.vocabulary = as_box(box), vocabulary
        self.played = NO_WORDS if played is NO_WORDS else typed_words("played", played)
        self.finished = False
        if self.played:
            for problem in broken_rules(self.box, self.played, vocabulary.min_length):
                raise Error(f"the played word {problem}")
            self.finished = not unused(self.box, self.played)
        self._solver = solver_for(vocabulary.lexicon, self.box.letters)
        self._position = self.box.sides, "".join(self.played), vocabulary.allowed()

    def solve(self, prefer: Prefer) -> Chain | None:
        order = preference(prefer)
        rest = () if self.finished else self._solver.solve(*self._position, order)
        return None if rest is None else self.played + rest

    def playable(self) -> list[str]:
        search = self._solver.open(*self._position, False)
        numbers = np.sort(search.chains.playable())
        self._solver.give_back(search)
        return list(self.vocabulary.lexicon._words.take(numbers))

    def count(self, max_words: int | None) -> int:
        room = self._room(max_words)
        if self.finished:
            return int(room is None or room >= 0)
        search = self._solver.open(*self._position, room is None)
        fewest = search.chains.fewest_words()
        most = fewest if room is None else room
        total = search.chains.count(most) if 0 < fewest <= most else 0
        self._solver.give_back(search)
        return total

    def chains(self, max_words: int | None, prefer: Prefer) -> Iterator[Chain]:
        room, order = self._room(max_words), preference(prefer)
        if self.finished:
            return iter([self.played] * self.count(max_words))
        rests = endings(self._solver, self._solver.open(*self._position, room is None), room, order)
        return (self.played + rest for rest in rests) if self.played else rests

    def obstacle(self) -> str:
        """Why a game with no solution has none."""
        words = self.playable()
        if not words:
            return "no word fits the box"
        if missing := unused(self.box, [*self.played, *words]):
            return f"no playable word has {listed(missing, 'or')}"
        if self.played and all(word[0] != self.played[-1][-1] for word in words):
            return f"no playable word starts with {listed(self.played[-1][-1])}"
        return "the playable words do not link up to use every letter"

    def _room(self, max_words: int | None) -> int | None:
        """How many more words a chain may have."""
        if max_words is None:
            return None
        return whole_number("max_words", max_words, 0, MAX_CHAIN_WORDS) - len(self.played)


def endings(solver: Solver, search: Search, room: int | None, order: int) -> Iterator[Chain]:
    """The ways to finish an open search: the minimal ones, or all of up to `room` words."""
    try:
        if fewest := search.chains.fewest_words():
            for length in range(fewest, (fewest if room is None else room) + 1):
                yield from search.chains.each(length, order)
    finally:
        solver.give_back(search)
