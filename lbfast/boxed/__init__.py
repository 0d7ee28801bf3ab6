"""Letter Boxed. Import its functions from `lbfast`; other packages may use all that is named here."""

from typing import TYPE_CHECKING

from lbfast._late import late_names
from lbfast.boxed._answers import (
    Prefer,
    SomeWords,
    check,
    count,
    hints,
    hints_toward,
    judge,
    playable,
    solutions,
    solve,
)
from lbfast.boxed._box import Box, BoxLike, as_box
from lbfast.boxed._game import Game, Vocabulary
from lbfast.boxed._reports import Report, common_rank
from lbfast.boxed._rules import Chain, Verdict, listed, unused
from lbfast.boxed.index._index import prepare
from lbfast.boxed.search._kernels import search
from lbfast.boxed.setting._puzzle import Puzzle, parse_puzzle

if TYPE_CHECKING:
    from lbfast.boxed._batch import Batch, solve_many, survey
    from lbfast.boxed._box_files import box_texts
    from lbfast.boxed.setting._generate import generate
    from lbfast.boxed.sliced._arrangements import arrangements
else:
    _LATE = dict.fromkeys(["Batch", "solve_many", "survey"], "lbfast.boxed._batch")
    _LATE |= {"arrangements": "lbfast.boxed.sliced._arrangements", "generate": "lbfast.boxed.setting._generate"}
    _LATE |= {"box_texts": "lbfast.boxed._box_files"}
    __getattr__ = late_names(globals(), _LATE)

__all__ = [
    "Batch", "Box", "BoxLike", "Chain", "Game", "Prefer", "Puzzle", "Report", "SomeWords", "Verdict",
    "Vocabulary", "arrangements", "as_box", "box_texts", "check", "common_rank", "count", "generate", "hints",
    "hints_toward", "judge", "listed", "parse_puzzle", "playable", "prepare", "search", "solutions", "solve",
    "solve_many", "survey", "unused",
]  # fmt: skip
