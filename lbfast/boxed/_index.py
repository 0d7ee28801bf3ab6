"""Gives each box a solver, building a lexicon's index when that starts to pay."""

from __future__ import annotations

import itertools
from typing import TYPE_CHECKING

import numpy as np

from lbfast._builds import load_kernel
from lbfast.boxed._planes import Planes
from lbfast.lexicon._lexicon import Lexicon

if TYPE_CHECKING:
    from lbfast.boxed import _search as kernel
else:
    kernel = load_kernel("lbfast.boxed._search")

INDEXED_LETTERS = 64
CALLS_BEFORE_INDEXING = 8


def whole_solver(lexicon: Lexicon) -> kernel.Solver:
    """Build the solver for boxes of the lexicon's commonest 64 letters. Call it through `Lexicon._index`."""
    everything = np.arange(len(lexicon), dtype=np.uint32)
    return kernel.Solver(Planes(lexicon._words, everything, lexicon.alphabet[:INDEXED_LETTERS]))


def narrow_solver(lexicon: Lexicon, letters: str) -> kernel.Solver:
    """A solver for one box, from one scan of the masks. It gives the same answers as the whole one."""
    places = {letter: lexicon.alphabet.find(letter) for letter in letters}
    absent = 2**64 - 1
    for place in places.values():
        if place >= 0:
            absent &= ~(1 << min(place, 63))
    offered = np.flatnonzero(lexicon.masks & np.uint64(absent) == 0).astype(np.uint32)
    return kernel.Solver(Planes(lexicon._words, offered, "".join(sorted(letters, key=places.__getitem__))))


def _call_counter(_: Lexicon) -> itertools.count[int]:
    return itertools.count()


def solver_for(lexicon: Lexicon, letters: str) -> kernel.Solver:
    """The whole index costs as much as dozens of scans, so a lexicon's first few calls only scan."""
    if letters.strip(lexicon.alphabet[:INDEXED_LETTERS]):
        return narrow_solver(lexicon, letters)
    if whole_solver not in lexicon._indexes and next(lexicon._index(_call_counter)) < CALLS_BEFORE_INDEXING:
        return narrow_solver(lexicon, letters)
    return lexicon._index(whole_solver)
