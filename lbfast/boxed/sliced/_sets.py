"""Every set of 12 letters of an alphabet, in a fixed and scattered order, on which checkpoints depend."""

import math
from itertools import count

import numpy as np

from lbfast.boxed.game import USUAL_LETTERS


def count_sets(letters: str) -> int:
    return math.comb(len(letters), USUAL_LETTERS)


def sets_of(letters: str, numbers: range) -> list[str]:
    """The sets with these numbers. Each keeps the order of `letters`.

    Set n is the one whose rank in the combinatorial number system is n times a stride, modulo the number of
    sets. A stride near the golden section spreads any run of numbers evenly, so any run is a fair sample.
    """
    total = count_sets(letters)
    stride = next(n for n in count((math.isqrt(5 * total**2) - total) // 2) if math.gcd(n, total) == 1)
    ranks = np.array([number * stride % total for number in numbers], np.int64)
    codes, sets = (
        np.array(list(map(ord, letters)), np.uint32),
        np.empty((len(ranks), USUAL_LETTERS), np.uint32),
    )
    for size in range(USUAL_LETTERS, 0, -1):
        earlier_sets = np.array([math.comb(last, size) for last in range(len(letters))], np.int64)
        last = np.searchsorted(earlier_sets, ranks, "right") - 1
        sets[:, size - 1], ranks = codes[last], ranks - earlier_sets[last]
    texts: list[str] = sets.view(f"U{USUAL_LETTERS}").ravel().tolist()
    return texts
