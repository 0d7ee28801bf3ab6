"""Letter Boxed, as other solvers are judged on it."""

import random
from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

import lbfast
from lbfast.bench._game import Game, Kinds
from lbfast.bench._inputs import box_around, box_stream, random_boxes
from lbfast.bench._workload import Setting

LONG_CHAIN = 8
SAMPLE = 20_000  # random boxes solved at a time
MOST_SAMPLES = 10
MOST_CHAINS = 2000  # of one box, that are read to see whether all repeat a word


def make_solver(words: list[str]) -> Callable[[tuple[str, ...]], lbfast.Chain | None]:
    lexicon = lbfast.prepare(words)
    return lambda sides: lbfast.solve(sides, lexicon)


def chain_fault(setting: Setting, box: str, chain: tuple[str, ...], most_words: int | None) -> str | None:
    """lbfast can pass an answer, which is quick, but only the plain reference can fail one."""
    words = setting.lexicon
    right = lbfast.solve(box, words) or ()
    if chain:
        is_right = lbfast.check(box, chain, words).minimal and all(map(str.isalpha, chain))
    else:
        is_right = not right or len(right) > (most_words or len(right))
    if is_right or not (cause := setting.reference.fault(box, chain)):
        return None
    return cause + (f"; a right answer is {' - '.join(right)}" if right else "; it has no solution")


def hard_boxes(setting: Setting, each: int) -> Kinds:
    """The boxes that solvers get wrong, found for the words in use. Some lists have none of a kind."""
    lexicon, words = setting.lexicon, setting.reference.words
    unsolvable: list[str] = []
    long: list[str] = []
    repeating: list[str] = []
    for seed in range(MOST_SAMPLES):
        boxes = random_boxes(lexicon.alphabet, SAMPLE, seed=f"hard {seed}")
        batch = lbfast.solve_many(boxes, lexicon, prefer=None)
        longest_first = np.argsort(-batch.lengths, kind="stable")[: np.count_nonzero(batch.lengths)].tolist()
        if not seed:  # those with the most words to play take longest to rule out
            stuck = [boxes[at] for at in np.flatnonzero(batch.lengths == 0)[: SAMPLE // 20].tolist()]
            unsolvable = sorted(stuck, key=lambda box: -len(lbfast.playable(box, lexicon)))
        long += [boxes[at] for at in longest_first[:each] if batch.lengths[at] >= LONG_CHAIN]
        suspects = (box for box, chain in zip(boxes, batch) if chain and _repeats(chain))
        repeating += islice((box for box in suspects if _must_repeat(box, lexicon)), each)
        if min(len(long), len(repeating)) >= each or not longest_first:
            break
    return {
        "one word": list(islice(_one_word_boxes(words), each)),
        "no solution": unsolvable[:each],
        f"{LONG_CHAIN} words or more": long[:each],
        "a word repeats": repeating[:each],
    }


def _repeats(chain: tuple[str, ...]) -> bool:
    return len(set(chain)) < len(chain)


def _must_repeat(box: str, lexicon: lbfast.Lexicon) -> bool:
    return lbfast.count(box, lexicon) <= MOST_CHAINS and all(map(_repeats, lbfast.solutions(box, lexicon)))


def _one_word_boxes(words: list[str]) -> Iterator[str]:
    rng, whole = random.Random(6), [word for word in words if len(word) >= 12 == len(set(word))]
    rng.shuffle(whole)
    return filter(None, (box_around(word, rng) for word in whole))


LETTER_BOXED = Game(
    noun="boxes",
    own_kind="published",
    read=lambda line: str(lbfast.Box(line)),
    stream=box_stream,
    usual=lambda setting: setting.boxes,
    hard=hard_boxes,
    fault=chain_fault,
    lbfast_solver=f"{__name__}:make_solver",
)
