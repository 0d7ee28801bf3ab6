"""A compiled, exact engine for Letter Boxed. Wordament and Boggle are in `lbfast.grid`."""

import importlib as _importlib
import typing as _typing

from lbfast import lexicon as _lexicon
from lbfast._errors import Error
from lbfast._io._files import FilePath
from lbfast._late import late_names as _late_names
from lbfast._problem import Problem
from lbfast.boxed import (
    Box,
    BoxLike,
    Chain,
    Prefer,
    Puzzle,
    SomeWords,
    Verdict,
    check,
    count,
    hints,
    playable,
    prepare,
    solutions,
    solve,
)
from lbfast.lexicon import Format, Lexicon, WordSource

if _typing.TYPE_CHECKING:
    from lbfast import grid
    from lbfast.boxed import Batch, arrangements, generate, solve_many, survey
    from lbfast.views import Picture, draw
else:
    _LATE = dict.fromkeys(["Batch", "arrangements", "generate", "solve_many", "survey"], "lbfast.boxed")
    _LATE |= {"Picture": "lbfast.views", "draw": "lbfast.views", "grid": "lbfast.grid"}
    __getattr__ = _late_names(globals(), _LATE)

    def __dir__():
        return sorted({*globals(), *__all__})


_lexicon.PREPARERS.extend([prepare, lambda words: _importlib.import_module("lbfast.grid").prepare(words)])

__version__ = "0.2.0"
__all__ = [
    "Batch", "Box", "BoxLike", "Chain", "Error", "FilePath", "Format", "Lexicon", "Picture", "Prefer",
    "Problem", "Puzzle", "SomeWords", "Verdict", "WordSource", "arrangements", "check", "count", "draw",
    "generate", "grid", "hints", "playable", "prepare", "solutions", "solve", "solve_many", "survey",
]  # fmt: skip
