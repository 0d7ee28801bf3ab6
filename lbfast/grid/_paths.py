"""Paths, and how far a finger moves along them."""

import math
from collections.abc import Iterable
from itertools import pairwise

Path = tuple[int, ...]
OUTSIDE = -1  # where the finger is before and after a tour; moves to and from it are free


def distance(cells: Iterable[int], width: int) -> float:
    """The straight-line length through `cells`, rounded so that equal lengths compare equal."""
    return round(math.fsum(math.dist(divmod(a, width), divmod(b, width)) for a, b in pairwise(cells)), 9)
