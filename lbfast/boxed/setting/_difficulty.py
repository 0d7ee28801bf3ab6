"""How hard a box is, and the search for one as hard as a day of the game.

The measure is its number of chains of up to three words. The limits are fitted to 450 of the game's days.
"""

import math
import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lbfast.boxed.game import Chain, Game, Vocabulary
from lbfast.boxed.search import search
from lbfast.boxed.setting._drafts import Drafter
from lbfast.boxed.sliced import boxes_of, fitting


class Level(NamedTuple):
    share: float  # of the game's days
    least_chains: int  # for a box to have this par
    aims: tuple[int, int]  # the chains of the usual such day


LEVELS = {
    4: Level(0.29, 80_000, (90_000, 400_000)),
    5: Level(0.44, 4_000, (6_000, 70_000)),
    6: Level(0.27, 0, (1_200, 3_600)),
}
NEAR = math.log(1.7)  # to the aim, for a box to do
OUT_OF_REACH = math.log(60)  # from the aim, for other sides of the same letters to be worth trying
ARRANGEMENTS_TRIED = 12


def par_for(chains: int) -> int:
    return next(par for par, level in LEVELS.items() if chains >= level.least_chains)


def par_of(game: Game, fewest_words: int) -> int:
    return max(par_for(search.count(game, 3)), fewest_words + 1)


def drawn_par(rng: random.Random) -> int:
    return rng.choices(list(LEVELS), [level.share for level in LEVELS.values()])[0]


class Try(NamedTuple):
    """The best arrangement that was found for a draft."""

    has_other_par: bool
    distance: float  # from the aim, as a logarithm
    sides: str
    chain: Chain

    @property
    def is_near(self) -> bool:
        return not self.has_other_par and self.distance < NEAR


def tries_for(par: int, drafter: Drafter, vocabulary: Vocabulary, rng: random.Random) -> Iterator[Try | None]:
    """Two-word boxes, without end. Each draft's result steers the next towards rarer or commoner letters."""
    aim = rng.uniform(*map(math.log, LEVELS[par].aims))
    for letters, chain in drafter.drafts():
        if not letters or not len(fit := np.flatnonzero(fitting(letters, chain))):
            yield None
            continue
        picked = fit[rng.sample(range(len(fit)), min(len(fit), ARRANGEMENTS_TRIED))]
        best, misses = None, []
        for sides in boxes_of(letters, picked).tolist():
            chains = search.count(Game(sides, vocabulary), 3)
            misses.append(math.log(chains) - aim)
            one = Try(par_for(chains) != par, abs(misses[-1]), sides, chain)
            best = min(best or one, one)
            if best.is_near or best.distance > OUT_OF_REACH - math.log(len(misses)):
                break
        drafter.steer(is_too_easy=misses[0] > 0)
        yield best
