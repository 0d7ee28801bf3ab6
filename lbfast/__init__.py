"""A compiled, exact engine for Letter Boxed. Wordament and Boggle are in `lbfast.grid`."""

from lbfast._errors import Error
from lbfast.boxed._answers import check, count, hints, playable, solutions, solve
from lbfast.boxed._batch import Batch, solve_many
from lbfast.boxed._box import Box
from lbfast.boxed._generate import generate
from lbfast.boxed._puzzle import Puzzle
from lbfast.boxed._rules import Problem, Verdict
from lbfast.lexicon._lexicon import Lexicon

__version__ = "0.1.0"
