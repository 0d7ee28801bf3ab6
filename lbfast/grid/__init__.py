"""Wordament, Boggle, and other games of tracing words through a grid."""

from lbfast.grid._batch import score_many, survey
from lbfast.grid._check import Verdict, check
from lbfast.grid._solution import Group, Order, Solution, best, solve
from lbfast.grid.board import (
    BIG_BOGGLE, BOGGLE, RUZZLE, SPELLCAST, SUPER_BIG_BOGGLE, WORDAMENT, WORD_HUNT, Board, BoardLike, CellPath,
    Place, Premium, Rules, Scoring, Tile,
)  # fmt: skip
from lbfast.grid.setting import best_board, generate
from lbfast.grid.tour import Step, Tour
from lbfast.grid.walk import Found, prepare

__all__ = [
    "BIG_BOGGLE", "BOGGLE", "RUZZLE", "SPELLCAST", "SUPER_BIG_BOGGLE", "WORDAMENT", "WORD_HUNT", "Board",
    "BoardLike", "CellPath", "Found", "Group", "Order", "Place", "Premium", "Rules", "Scoring", "Solution",
    "Step", "Tile", "Tour", "Verdict", "best", "best_board", "check", "generate", "prepare", "score_many",
    "solve", "survey",
]  # fmt: skip
