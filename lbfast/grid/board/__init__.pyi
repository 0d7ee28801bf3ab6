from ._board import (
    Board, BoardLike, as_board, as_csv, game_of, named_tile, odd_only, read_board, rules_for, tile_texts,
)  # fmt: skip
from ._doubts import Doubt
from ._need import need_of
from ._paths import CellPath, distance, neighbours
from ._rules import (
    BIG_BOGGLE, BOGGLE, GAMES, RUZZLE, SPELLCAST, SUPER_BIG_BOGGLE, WORDAMENT, WORD_HUNT, Rules, Scoring,
    as_played, as_swapped, by_length, swap_value, uses_values,
)  # fmt: skip
from ._tiles import BLANK, FACTORS, Place, Premium, Tile, has_several_letters, read_tile

__all__ = [
    "BIG_BOGGLE", "BLANK", "BOGGLE", "FACTORS", "GAMES", "RUZZLE", "SPELLCAST", "SUPER_BIG_BOGGLE",
    "WORDAMENT", "WORD_HUNT", "Board", "BoardLike", "CellPath", "Doubt", "Place", "Premium", "Rules",
    "Scoring", "Tile", "as_board", "as_csv", "as_played", "as_swapped", "by_length", "distance", "game_of",
    "has_several_letters", "named_tile", "need_of", "neighbours", "odd_only", "read_board", "read_tile",
    "rules_for", "swap_value", "tile_texts", "uses_values",
]  # fmt: skip
