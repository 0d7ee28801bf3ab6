"""Wordament, Boggle, and other games of tracing words through a grid."""

from lbfast.grid._batch import score_many
from lbfast.grid._board import Board
from lbfast.grid._rules import BOGGLE, WORDAMENT, Rules, Scoring
from lbfast.grid._solution import Found, Solution, solve
from lbfast.grid._tiles import Tile
from lbfast.grid._tour import Step, Tour

__all__ = [
    "BOGGLE",
    "WORDAMENT",
    "Board",
    "Found",
    "Rules",
    "Scoring",
    "Solution",
    "Step",
    "Tile",
    "Tour",
    "score_many",
    "solve",
]
