"""What the command and the page ask about a game: its chains, which words are rare, and a safer chain."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lbfast._messages import named, plural
from lbfast.boxed._answers import Prefer, obstacle
from lbfast.boxed.game import Chain, Game, Vocabulary
from lbfast.boxed.search import search
from lbfast.lexicon import common_rank

if TYPE_CHECKING:
    from lbfast.boxed.setting import Puzzle


@dataclass(frozen=True)
class Report:
    """`common` is the highest rank of a common word, and `official` the game's own answer, where known."""

    game: Game
    common: int | None
    official: Chain | None

    @classmethod
    def of(cls, game: Game, puzzle: "Puzzle | None" = None) -> "Report":
        return cls(game, common_rank(game.vocabulary.lexicon), puzzle.solution if puzzle else None)

    def best(self, prefer: Prefer = "common") -> Chain | None:
        return search.solve(self.game, prefer)

    def fewest_words(self) -> int:
        """Or 0, if there is no solution."""
        return len(self.best(None) or ())

    def fewest_letters(self) -> Chain | None:
        return search.fewest_letters(self.game)

    def playable(self) -> Sequence[str]:
        return search.playable(self.game)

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
        game = self.game
        exclude, min_length, max_rank = game.vocabulary.options
        most = self.common if max_rank is None else min(self.common, max_rank)
        if game.must_have and game.must_have not in game.played and self.rare((game.must_have,)):
            return None
        common_words = Vocabulary(game.vocabulary.lexicon, exclude, min_length, most)
        return search.solve(Game(game.box, common_words, game.played, game.must_have), "common")

    def why_none(self, max_words: int | None) -> str:
        if max_words and (fewest := self.fewest_words()):
            return f"it takes {plural(fewest, 'word')}, and {named('max_words')} is {max_words}"
        return obstacle(self.game)
