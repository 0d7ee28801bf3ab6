"""What makes a chain fit to be a puzzle's own answer."""

from collections.abc import Iterable
from itertools import combinations, islice

from lbfast.boxed.game import Box, Chain, Game, Vocabulary
from lbfast.boxed.search import search
from lbfast.boxed.setting._stems import Stems
from lbfast.lexicon import Lexicon, common_rank

LONGEST_COMMON = 3  # words; a box that needs more nearly always needs a rare one
CHAINS_SEARCHED = 2000
CHAINS_WEIGHED = 20  # of those that would do


class Answers:
    """An answer has `length` words, with every word of `include`. Its other words are in `vocabulary` and
    within `max_rank`, and none is a relative of another, or of a word in an earlier answer.
    """

    def __init__(
        self, playable: Vocabulary, length: int, include: Chain, avoid: Iterable[str], max_rank: int | None
    ) -> None:
        lexicon = playable.lexicon
        shunned = {*Vocabulary(lexicon, avoid).exclude, *Vocabulary(lexicon, Lexicon.unsuitable()).exclude}
        excluded = [*playable.exclude, *shunned.difference(include)]
        self.vocabulary, self.include = Vocabulary(lexicon, excluded, playable.min_length), include
        usual = common_rank(lexicon) if length <= LONGEST_COMMON else None
        self.max_rank = usual if max_rank is None else Vocabulary(lexicon, max_rank=max_rank).max_rank
        self.length = length
        self.stems, self._used = Stems(lexicon), set[str]()

    def use(self, words: Iterable[str]) -> None:
        self._used.update(*map(self.stems.family, words))

    def is_fresh(self, word: str) -> bool:
        return self._used.isdisjoint(self.stems.family(word))

    def allows(self, chain: Chain) -> bool:
        """Of a chain that is within `vocabulary`."""
        chosen = [word for word in chain if word not in self.include]
        ranks = (self.vocabulary.lexicon.rank(word) or 0 for word in chosen)
        return (
            set(self.include) <= set(chain)
            and (self.max_rank is None or max(ranks, default=0) <= self.max_rank)
            and all(map(self.is_fresh, chosen))
            and all(
                self.stems.family(a).isdisjoint(self.stems.family(b))
                for a, b in combinations(chain, 2)
                if a in chosen or b in chosen
            )
        )

    def best_for(self, box: Box) -> Chain | None:
        """Of the commonest that are allowed, the first with fewest derived words."""
        chains = search.solutions(Game(box, self.vocabulary), self.length, "common", False)
        allowed = islice(filter(self.allows, islice(chains, CHAINS_SEARCHED)), CHAINS_WEIGHED)
        return min(allowed, key=lambda chain: sum(bool(self.stems.of(word)) for word in chain), default=None)
