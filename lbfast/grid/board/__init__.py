"""Tiles, boards, rules, and how they are written."""

from lbfast.grid.board._board import (
    Board, BoardLike, as_board, as_csv, cells_of, game_of, named_tile, odd_only, read_board, rules_for,
    tile_texts,
)  # fmt: skip
from lbfast.grid.board._doubts import Doubt
from lbfast.grid.board._need import need_of
from lbfast.grid.board._paths import CellPath, distance, neighbours
from lbfast.grid.board._rows import in_rows, refuse_too_many
from lbfast.grid.board._rules import (
    BIG_BOGGLE, BOGGLE, GAMES, RUZZLE, SPELLCAST, SUPER_BIG_BOGGLE, WORDAMENT, WORD_HUNT, Rules, Scoring,
    as_played, as_swapped, by_length, checked_rules, is_compiled, is_guessed, swap_value, uses_values,
)  # fmt: skip
from lbfast.grid.board._tiles import BLANK, FACTORS, Place, Premium, Tile, has_several_letters, read_tile

__all__ = [
    "BIG_BOGGLE", "BLANK", "BOGGLE", "FACTORS", "GAMES", "RUZZLE", "SPELLCAST", "SUPER_BIG_BOGGLE",
    "WORDAMENT", "WORD_HUNT", "Board", "BoardLike", "CellPath", "Doubt", "Place", "Premium", "Rules",
    "Scoring", "Tile", "as_board", "as_csv", "as_played", "as_swapped", "by_length", "cells_of",
    "checked_rules", "distance", "game_of", "has_several_letters", "in_rows", "is_compiled", "is_guessed",
    "named_tile", "need_of", "neighbours", "odd_only", "read_board", "read_tile", "refuse_too_many",
    "rules_for", "swap_value", "tile_texts", "uses_values",
]  # fmt: skip
