"""Puts a draft's letters on sides, for a box of any shape or with limits on its answers and words."""

import random
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lbfast._native import Flags
from lbfast.boxed.game import Box, Chain, Game, Vocabulary
from lbfast.boxed.search import search
from lbfast.boxed.setting._drafts import Drafter
from lbfast.boxed.sliced import boxes_of, facts_of, fitting, survey_of

USUAL_SHAPE = [3, 3, 3, 3]
DEALING_STEPS = 2000
SAMPLED = 8  # arrangements of a draft. Trying all is worthwhile if one of these has at most
HOPEFUL = 4  # times the solutions allowed
RUN_OUT = 300  # drafts in a row with none that is new
ARRANGEMENTS_TRIED = 20  # of one draft's letters; looking at them all counts as this many attempts


class Wish(NamedTuple):
    """What the box must be like."""

    length: int
    max_solutions: int | None
    playable: tuple[int, int] | None
    shape: list[int]

    def is_met_by(self, game: Game) -> bool:
        if len(search.solve(game, None) or ()) != self.length:
            return False
        if self.playable and not self.playable[0] <= len(search.playable(game)) <= self.playable[1]:
            return False
        return not self.max_solutions or search.count(game, None) <= self.max_solutions


def boxes_for(
    wish: Wish, drafter: Drafter, vocabulary: Vocabulary, rng: random.Random
) -> Iterator[tuple[Box, Chain] | None]:
    """Boxes worth solving, each with its draft, without end. None is an attempt that came to nothing.

    A draft that seems to have too many solutions is put off until new drafts run out.
    """
    seen, put_off, in_vain = set(), list[tuple[int, str, Chain]](), 0
    for letters, chain in drafter.drafts():
        if not letters or (chain, frozenset(letters)) in seen:
            in_vain += 1
            if put_off and in_vain % RUN_OUT == 0:
                yield from _arranged(*heappop(put_off)[1:], vocabulary, wish, rng)
            yield None
        elif wish.shape == USUAL_SHAPE and len(chain) == wish.length:
            seen.add((chain, frozenset(letters)))
            in_vain = 0
            if excess := _excess_of_pairs(letters, chain, vocabulary, wish, rng):
                heappush(put_off, (excess, letters, chain))
                yield from [None] * SAMPLED
            else:
                yield from _arranged(letters, chain, vocabulary, wish, rng)
        else:
            sides = _dealt(letters, chain, wish.shape, rng)
            yield (shuffled(sides, rng), chain) if sides else None


def _excess_of_pairs(
    letters: str, chain: Chain, vocabulary: Vocabulary, wish: Wish, rng: random.Random
) -> int:
    """How many pairs too many the best of a few arrangements has, for trying them all to be worthwhile."""
    if wish.length != 2 or not wish.max_solutions or not (fit := fitting(letters, chain)).any():
        return 0
    sample = np.array(rng.choices(np.flatnonzero(fit).tolist(), k=SAMPLED))
    fewest = int(survey_of(letters, vocabulary, sample)["pairs"].min())
    return max(fewest - HOPEFUL * wish.max_solutions, 0)


def _arranged(
    letters: str, chain: Chain, vocabulary: Vocabulary, wish: Wish, rng: random.Random
) -> list[tuple[Box, Chain] | None]:
    """The attempts that one draft counts as: some boxes that `_as_wished` allows, and None for the rest."""
    rows = np.flatnonzero(_as_wished(letters, chain, vocabulary, wish)).tolist()
    picked = boxes_of(letters, np.array(rng.sample(rows, min(len(rows), ARRANGEMENTS_TRIED)), int)).tolist()
    boxes = [(shuffled(box.split(), rng), chain) for box in picked]
    return [*boxes, *[None] * (ARRANGEMENTS_TRIED - len(boxes))]


def _as_wished(letters: str, chain: Chain, vocabulary: Vocabulary, wish: Wish) -> Flags:
    """The arrangements in which `chain` fits, and whose pairs and playable words are as wished."""
    wanted = fitting(letters, chain)
    if not wanted.any():
        return wanted
    facts = facts_of(letters, vocabulary)
    lengths, pairs, playable = facts["length"], facts["pairs"], facts["playable"]
    wanted &= lengths == wish.length
    if wish.length == 2 and wish.max_solutions:
        wanted &= pairs <= wish.max_solutions
    if wish.playable:
        wanted &= (wish.playable[0] <= playable) & (playable <= wish.playable[1])
    return wanted


def _dealt(letters: str, chain: Chain, sizes: list[int], rng: random.Random) -> list[str] | None:
    """Sides dealt at random, so that no neighbours in a word share one."""
    pairs = {frozenset(pair) for word in chain for pair in pairwise(word)}
    if any(len(pair) == 1 for pair in pairs):
        return None
    sides, steps = [""] * len(sizes), iter(range(DEALING_STEPS))

    def place(nth: int) -> bool:
        if nth == len(letters):
            return True
        for at in rng.sample(range(len(sides)), len(sides)):
            free = len(sides[at]) < sizes[at] and all(
                {letters[nth], other} not in pairs for other in sides[at]
            )
            if free and next(steps, None) is not None:
                sides[at] += letters[nth]
                if place(nth + 1):
                    return True
                sides[at] = sides[at][:-1]
        return False

    return sides if place(0) else None


def shuffled(sides: list[str], rng: random.Random) -> Box:
    """The box, in an order that gives nothing away."""
    if len(set(map(len, sides))) == 1:
        rng.shuffle(sides)
    return Box([rng.sample(side, len(side)) for side in sides])
