from ._board import Board, BoardLike, as_board, as_csv, named_tile
from ._paths import CellPath, distance, neighbours
from ._rules import (
    BIG_BOGGLE, BOGGLE, RUZZLE, SPELLCAST, SUPER_BIG_BOGGLE, WORDAMENT, WORD_HUNT, Rules, Scoring, as_played,
    as_swapped, by_length, swap_value, uses_values,
)  # fmt: skip
from ._tiles import BLANK, FACTORS, Place, Premium, Tile, has_several_letters, read_tile

__all__ = [
    "BIG_BOGGLE", "BLANK", "BOGGLE", "FACTORS", "RUZZLE", "SPELLCAST", "SUPER_BIG_BOGGLE", "WORDAMENT",
    "WORD_HUNT", "Board", "BoardLike", "CellPath", "Place", "Premium", "Rules", "Scoring", "Tile", "as_board",
    "as_csv", "as_played", "as_swapped", "by_length", "distance", "has_several_letters", "named_tile",
    "neighbours", "read_tile", "swap_value", "uses_values",
]  # fmt: skip
