"""All that the harness needs to know of a game. Every game has the same protocol: see _protocol.py."""

import random
from collections.abc import Callable
from typing import NamedTuple

from lbfast import Lexicon
from lbfast.bench._inputs import Stream
from lbfast.bench._workload import Setting

Kinds = dict[str, list[str]]


class Game(NamedTuple):
    """An *input* is a box or a board, as the line that a solver reads."""

    noun: str  # for inputs, in the plural
    own_kind: str  # that the user's own inputs take the place of
    read: Callable[[str], str]  # one of those, from a line of their file
    stream: Callable[[str, Lexicon, random.Random], Stream]  # of a usual kind
    usual: Callable[[Setting], Kinds]  # the seeded inputs that are judged and timed
    hard: Callable[[Setting, int], Kinds]  # up to so many of each kind, which are only judged
    # What is wrong with the answer to an input, given --max-words.
    fault: Callable[[Setting, str, tuple[str, ...], int | None], str | None]
    lbfast_solver: str  # as module:function
