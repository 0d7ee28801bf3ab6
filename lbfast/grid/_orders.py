"""The orders and groups in which a board's words can be listed."""

import math
from collections.abc import Callable
from typing import Any, Literal, TypeAlias

from lbfast.grid.walk import Found

Order: TypeAlias = Literal[
    "points", "alphabet", "length", "shortest", "distance", "points_per_letter", "points_per_distance", "tour"
]
Group: TypeAlias = Literal["start", "letter"]

# Words are sorted from alphabetical order, so ties stay in it.
ORDERS: dict[str, Callable[[Found], Any]] = {
    "points": lambda found: -found.points,
    "alphabet": lambda found: found.word,
    "length": lambda found: -len(found.word),
    "shortest": lambda found: len(found.word),
    "distance": lambda found: -found.distance,
    "points_per_letter": lambda found: -found.points / len(found.word),
    "points_per_distance": lambda found: (
        -round(found.points / found.distance, 6) if found.distance else -math.inf
    ),
}
GROUPS: dict[str, Callable[[Found], Any]] = {
    "start": lambda found: found.path[0],
    "letter": lambda found: found.word[0],
}
