"""A compiled, exact engine for Letter Boxed. Wordament and Boggle are in `lbfast.grid`."""

from lbfast._errors import Error
from lbfast.boxed._answers import check, count, hints, playable, solutions, solve
from lbfast.boxed._batch import Batch, solve_many
from lbfast.boxed._box import Box
from lbfast.boxed._generate import generate
from lbfast.boxed._puzzle import Puzzle
from lbfast.boxed._rules import Problem, Verdict
from lbfast.lexicon._lexicon import Lexicon
from lbfast.views._picture import Picture, draw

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
    "hints",
    "playable",
    "solutions",
    "solve",
    "solve_many",
]
