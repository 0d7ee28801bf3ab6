"""A compiled, exact engine for Letter Boxed. Wordament and Boggle are in `lbfast.grid`."""

import importlib as _importlib
import typing as _typing

from lbfast._errors import Error
from lbfast.boxed._answers import check, count, hints, playable, solutions, solve
from lbfast.boxed._box import Box
from lbfast.boxed._puzzle import Puzzle
from lbfast.boxed._rules import Problem, Verdict
from lbfast.lexicon._lexicon import Lexicon

# These are imported on first use, so that a program that solves one box starts sooner.
_LATE = {
    "Batch": "boxed._batch",
    "solve_many": "boxed._batch",
    "generate": "boxed._generate",
    "Picture": "views._picture",
    "draw": "views._picture",
}
if _typing.TYPE_CHECKING:
    from lbfast import grid
    from lbfast.boxed._batch import Batch, solve_many
    from lbfast.boxed._generate import generate
    from lbfast.views._picture import Picture, draw
else:

    def __getattr__(name):
        if name == "grid":
            return _importlib.import_module("lbfast.grid")
        if name not in _LATE:
            raise AttributeError(f"module 'lbfast' has no attribute {name!r}")
        globals()[name] = getattr(_importlib.import_module(f"lbfast.{_LATE[name]}"), name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *__all__})


__version__ = "0.1.0"
__all__ = [
    "Batch",
    "Box",
    "Error",
    "Lexicon",
    "Picture",
    "Problem",
    "Puzzle",
    "Verdict",
    "check",
    "count",
    "draw",
    "generate",
    "grid",
    "hints",
    "playable",
    "solutions",
    "solve",
    "solve_many",
]
