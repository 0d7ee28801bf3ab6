"""Makes puzzles: draft a chain, find sides for its letters, then let the solver accept or refuse the box."""

import random
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from lbfast._arguments import iterate, number_range, random_seed, whole_number
from lbfast._errors import Error
from lbfast._limits import MAX_BOX_LETTERS, MAX_CHAIN_WORDS
from lbfast._messages import is_command, option, plural, shown
from lbfast._native import Flags
from lbfast.boxed.game import USUAL_LETTERS, Box, Chain, Game, SomeWords, Vocabulary
from lbfast.boxed.index import prepare
from lbfast.boxed.search import search
from lbfast.boxed.setting._drafts import Drafter
from lbfast.boxed.setting._puzzle import Puzzle
from lbfast.boxed.sliced import boxes_of, facts_of, fitting, survey_of
from lbfast.lexicon import Lexicon, WordSource, typed_words

USUAL_SHAPE = [3, 3, 3, 3]
CHAINS_SEARCHED = 2000  # for one with the setter's words
DEALING_STEPS = 2000
SAMPLED = 8  # arrangements of a draft. Trying all is worthwhile if one of these has at most
HOPEFUL = 4  # times the solutions allowed
RUN_OUT = 300  # drafts in a row with none that is new
ARRANGEMENTS_TRIED = 20  # of one draft's letters; looking at them all counts as this many attempts
# The chains of up to three words below which par is 5, and 6: fitted to 450 of the game's days.
HARDER_BELOW = (80_000, 4_000)
EASIEST_PAR = 4


class _Wish(NamedTuple):
    """What the puzzle must be like."""

    length: int
    max_solutions: int | None
    playable: tuple[int, int] | None
    include: Chain
    max_rank: int | None
    answers: Vocabulary  # the words that its solution may have, whatever their ranks


def generate(
    words: WordSource = None,
    *,
    length: int = 2,
    max_solutions: int | None = None,
    seed: int | str | None = None,
    max_rank: int | None = None,
    include: SomeWords = (),
    shape: Iterable[int] = (3, 3, 3, 3),
    attempts: int = 20_000,
    playable: tuple[int, int] | None = None,
    exclude: SomeWords = (),
    min_length: int = 3,
    avoid: SomeWords = (),
) -> Puzzle:
    """A puzzle whose minimal chains have exactly `length` words and number at most `max_solutions`.

    `playable` is the least and the most words that may fit; with fewer, a puzzle is harder. All three hold
    for the whole word list, less `exclude` and words under `min_length`. The puzzle's own solution has
    every word of `include`, and no other word that is in `avoid`, vulgar, distressing or ranked above
    `max_rank`; those stay playable. `shape` gives the letters on each side. Its par goes by its difficulty.
    The same `seed` gives the same puzzle. If `attempts` boxes all fail, it raises Error.

    >>> len(generate(length=3, seed=1).solution)
    3
    """
    everything = Vocabulary(words, exclude, min_length)
    lexicon = everything.lexicon
    included = tuple(dict.fromkeys(typed_words("include", include, lexicon)))
    shunned = {*Vocabulary(lexicon, avoid).exclude, *Vocabulary(lexicon, Lexicon.unsuitable()).exclude}
    wish = _Wish(
        whole_number("length", length, 1, MAX_CHAIN_WORDS),
        None if max_solutions is None else whole_number("max_solutions", max_solutions, 1),
        None if playable is None else number_range("playable", playable),
        included,
        Vocabulary(lexicon, max_rank=max_rank).max_rank,
        Vocabulary(lexicon, [*everything.exclude, *shunned.difference(included)], min_length),
    )
    attempts, sizes = whole_number("attempts", attempts, 1), _checked_shape(shape)
    rng = random.Random(random_seed(seed))
    drafter = Drafter(wish.answers, wish.max_rank, wish.include, sum(sizes), wish.length, rng)
    prepare(lexicon)
    for box in islice(_boxes(drafter, everything, sizes, wish, rng), min(attempts, 2**31 - 1)):
        if box and (solution := _solution(Game(box, everything), wish)):
            return Puzzle(
                box, _allowed_words(box, everything), solution, par_of(Game(box, everything), wish.length)
            )
    raise Error(
        f"no puzzle of {plural(wish.length, 'word')} met the request in {plural(attempts, 'attempt')}; "
        "allow more solutions or more words" + f", or raise {option('attempts')}" * (not is_command())
    )


def par_of(game: Game, fewest_words: int) -> int:
    chains = search.count(game, 3)
    return max(EASIEST_PAR + sum(chains < limit for limit in HARDER_BELOW), fewest_words + 1)


def _allowed_words(box: Box, vocabulary: Vocabulary) -> Lexicon:
    """The lexicon, less those words that fit the box and may not be played."""
    lexicon = vocabulary.lexicon
    banned = {*search.playable(Game(box, Vocabulary(lexicon)))} - {*search.playable(Game(box, vocabulary))}
    return lexicon - banned if banned else lexicon


def _checked_shape(shape: Iterable[int]) -> list[int]:
    sizes = [whole_number("a side of shape", size, 1) for size in islice(iterate("shape", shape), 99)]
    if len(sizes) < 2 or sum(sizes) > MAX_BOX_LETTERS or sizes == [1] * USUAL_LETTERS:
        raise Error(
            f"no box has the shape {shown(sizes)}: it has 2+ sides and up to {MAX_BOX_LETTERS} letters"
        )
    return sizes


def _boxes(
    drafter: Drafter, vocabulary: Vocabulary, sizes: list[int], wish: _Wish, rng: random.Random
) -> Iterator[Box | None]:
    """Boxes worth solving, without end. None is an attempt that came to nothing.

    A draft that seems to have too many solutions is put off until new drafts run out.
    """
    seen, put_off, in_vain = set(), list[tuple[int, str, Chain]](), 0
    while True:
        letters, chain = drafter.draft()
        if not letters or (chain, frozenset(letters)) in seen:
            in_vain += 1
            if put_off and in_vain % RUN_OUT == 0:
                yield from _arranged(*heappop(put_off)[1:], vocabulary, wish, rng)
            yield None
        elif sizes == USUAL_SHAPE and len(chain) == wish.length:
            seen.add((chain, frozenset(letters)))
            in_vain = 0
            if excess := _excess_of_pairs(letters, chain, vocabulary, wish, rng):
                heappush(put_off, (excess, letters, chain))
                yield from [None] * SAMPLED
            else:
                yield from _arranged(letters, chain, vocabulary, wish, rng)
        else:
            sides = _dealt(letters, chain, sizes, rng)
            yield _shuffled(sides, rng) if sides else None


def _excess_of_pairs(
    letters: str, chain: Chain, vocabulary: Vocabulary, wish: _Wish, rng: random.Random
) -> int:
    """How many pairs too many the best of a few arrangements has, for trying them all to be worthwhile."""
    if wish.length != 2 or not wish.max_solutions or not (fit := fitting(letters, chain)).any():
        return 0
    sample = np.array(rng.choices(np.flatnonzero(fit).tolist(), k=SAMPLED))
    fewest = int(survey_of(letters, vocabulary, sample)["pairs"].min())
    return max(fewest - HOPEFUL * wish.max_solutions, 0)


def _arranged(
    letters: str, chain: Chain, vocabulary: Vocabulary, wish: _Wish, rng: random.Random
) -> list[Box | None]:
    """The attempts that one draft counts as: some boxes that `_as_wished` allows, and None for the rest."""
    rows = np.flatnonzero(_as_wished(letters, chain, vocabulary, wish)).tolist()
    picked = boxes_of(letters, np.array(rng.sample(rows, min(len(rows), ARRANGEMENTS_TRIED)), int)).tolist()
    return [*(_shuffled(box.split(), rng) for box in picked), *[None] * (ARRANGEMENTS_TRIED - len(picked))]


def _as_wished(letters: str, chain: Chain, vocabulary: Vocabulary, wish: _Wish) -> Flags:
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


def _shuffled(sides: list[str], rng: random.Random) -> Box:
    """The box, in an order that gives nothing away."""
    if len(set(map(len, sides))) == 1:
        rng.shuffle(sides)
    return Box([rng.sample(side, len(side)) for side in sides])


def _solution(game: Game, wish: _Wish) -> Chain | None:
    """If the box is as wished, its commonest minimal chain that has the setter's words."""
    if len(search.solve(game, None) or ()) != wish.length:
        return None
    if wish.playable and not wish.playable[0] <= len(search.playable(game)) <= wish.playable[1]:
        return None
    if wish.max_solutions and search.count(game, None) > wish.max_solutions:
        return None
    chains = search.solutions(Game(game.box, wish.answers), wish.length, "common", False)
    for chain in islice(chains, CHAINS_SEARCHED if wish.include else 1):
        ranks = [game.vocabulary.lexicon.rank(word) or 0 for word in chain if word not in wish.include]
        if set(wish.include) <= set(chain) and (wish.max_rank is None or max([0, *ranks]) <= wish.max_rank):
            return chain
    return None
