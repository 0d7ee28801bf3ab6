"""The 15,400 ways to put 12 letters on four sides of three, in one fixed order.

If the letters are given in code point order, so are the sides' letters, the sides, and the boxes as text.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, pairwise

import numpy as np
from numpy.typing import NDArray

from lbfast._native import I64, U8, U32, Flags
from lbfast.boxed.game import USUAL_LETTERS

ARRANGEMENTS = 15_400


def boxes_of(letters: str, which: I64 | slice = slice(None)) -> NDArray[np.str_]:
    codes = np.array([*map(ord, letters), ord(" ")], np.uint32)
    return codes.take(_spaced_orders()[which]).view("U15").ravel()


def fitting(letters: str, chain: Iterable[str]) -> Flags:
    """The arrangements of `letters` in which every word of `chain` fits."""
    fits, sides = np.ones(ARRANGEMENTS, bool), _sides()
    for a, b in {pair for word in chain for pair in pairwise(word)}:
        fits &= sides[letters.index(a)] != sides[letters.index(b)]
    return fits


def side_codes() -> U32:
    """For each arrangement, two bits for the side of each letter."""
    codes: U32 = (_sides() << 2 * np.arange(USUAL_LETTERS, dtype=np.uint32)[:, None]).sum(0, dtype=np.uint32)
    return codes


@cache
def _orders() -> U8:
    """Each arrangement, as the positions of the letters side by side. The first leaves them as they are."""

    def splits(letters: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        for mates in combinations(letters[1:], 2):
            yield letters[0], *mates, *(letter for letter in letters[1:] if letter not in mates)

    orders = np.zeros((1, 0), np.uint8)
    for size in range(3, USUAL_LETTERS + 1, 3):  # put a side in front of every arrangement of the rest
        columns = np.hstack([np.tile([0, 1, 2], (len(orders), 1)), orders + 3])
        orders = np.array(list(splits(tuple(range(size)))), np.uint8)[:, columns].reshape(-1, size)
    return orders


@cache
def _spaced_orders() -> NDArray[np.intp]:
    return np.insert(_orders(), [3, 6, 9], USUAL_LETTERS, axis=1).astype(np.intp, order="C")


@cache
def _sides() -> U8:
    """[letter, arrangement]"""
    return (np.argsort(_orders(), axis=1) // 3).astype(np.uint8).T.copy()
