"""Paths, the cells that they may move to, and how far a finger moves along them."""

import math
from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import TypeAlias

CellPath: TypeAlias = tuple[int, ...]


def neighbours(height: int, width: int, moves: Collection[tuple[int, int]]) -> list[list[int]]:
    """For each cell, the cells that a path may go on to."""
    return [
        [
            (row + down) * width + column + right
            for down, right in moves
            if 0 <= row + down < height and 0 <= column + right < width
        ]
        for row in range(height)
        for column in range(width)
    ]


def distance(cells: Iterable[int], width: int) -> float:
    """The straight-line length through `cells`, rounded so that equal lengths compare equal."""
    return round(math.fsum(math.dist(divmod(a, width), divmod(b, width)) for a, b in pairwise(cells)), 9)
