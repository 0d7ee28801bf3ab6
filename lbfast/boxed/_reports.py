"""What a player is told about the chains of a game: which words are rare, and a safer chain."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from lbfast._messages import plural
from lbfast.boxed._answers import Prefer, obstacle
from lbfast.boxed._box import Box
from lbfast.boxed._game import Game, Vocabulary
from lbfast.boxed._rules import Chain
from lbfast.boxed.search import search
from lbfast.lexicon import Lexicon, store_of

if TYPE_CHECKING:
    from lbfast.boxed.setting import Puzzle

Limit = Callable[[Lexicon, Lexicon], Vocabulary]  # given the words, and the list that ranks them

COMMON_WORDS = 60_000  # in the bundled list, this comes to SCOWL's sizes up to 50


def common_rank(lexicon: Lexicon) -> int | None:
    """The highest rank that counts as common: that of the 60,000th word. None if there are no ranks."""
    store, nth = store_of(lexicon), min(COMMON_WORDS, len(lexicon)) - 1
    return int(np.partition(store.ranks, nth)[nth]) if store.has_ranks() else None


@dataclass(frozen=True)
class Report:
    """`common` is the highest rank of a common word, and `official` the game's own answer, where known."""

    game: Game
    common: int | None
    official: Chain | None

    @classmethod
    def of(
        cls, box: Box, words: Lexicon, puzzle: "Puzzle | None", limit: Limit, played: Iterable[str] = ()
    ) -> "Report":
        """The game that a player asks about. A puzzle's own words replace `words`, and since they have no
        ranks they borrow those of the bundled list.
        """
        ranking = words
        if puzzle and puzzle.words is not Lexicon.default():
            ranking = Lexicon.default()
            words = puzzle.words.ranked_by(ranking)
        game = Game(box, limit(words, ranking), tuple(played))
        return cls(game, common_rank(ranking), puzzle.solution if puzzle else None)

    def chains(self, max_words: int | None, prefer: Prefer, lean: bool) -> Iterator[Chain]:
        return search.solutions(self.game, max_words, prefer, lean)

    def count(self, max_words: int | None) -> int:
        return search.count(self.game, max_words)

    def rare(self, chain: Chain) -> list[str]:
        rank = self.game.vocabulary.lexicon.rank
        return [word for word in chain if self.common is not None and (rank(word) or 0) > self.common]

    def is_perfect(self, chain: Chain) -> bool:
        """Whether it is two words that repeat no letter, but for the one that links them."""
        return len(chain) == 2 and len("".join(chain)) - 1 == len(self.game.box.letters)

    def safe(self) -> Chain | None:
        """The best chain of only common words, however long."""
        if self.common is None:
            return None
        exclude, min_length, max_rank = self.game.vocabulary.options
        most = self.common if max_rank is None else min(self.common, max_rank)
        common_words = Vocabulary(self.game.vocabulary.lexicon, exclude, min_length, most)
        return search.solve(Game(self.game.box, common_words, self.game.played), "common")

    def why_none(self, max_words: int | None) -> str:
        if max_words and (minimal := search.solve(self.game, None)):
            return f"it takes {plural(len(minimal), 'word')}, and --max-words is {max_words}"
        return obstacle(self.game)
