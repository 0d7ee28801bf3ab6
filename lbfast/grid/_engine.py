"""Joins a lexicon's trie to a set of rules, and keeps what boards have in common."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from lbfast._builds import load_kernel
from lbfast._errors import Error, shown
from lbfast._limits import MAX_WORD_LETTERS
from lbfast.grid._board import Board, named_tile
from lbfast.grid._parts import Geometry, Piece, Scale
from lbfast.grid._rules import Rules, Scoring, as_played, at_length
from lbfast.grid._symbols import build_trie, symbol_codes
from lbfast.grid._tiles import BLANK, has_several_letters
from lbfast.lexicon._lexicon import Lexicon

if TYPE_CHECKING:
    from lbfast.grid import _walk as kernel
else:
    kernel = load_kernel("lbfast.grid._walk")

KEPT_RULES = 16
KEPT_PIECES = 4096


class GridIndex:
    """What a lexicon keeps for grids."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.codes = symbol_codes(lexicon.alphabet)
        self.walker = kernel.Walker(build_trie(lexicon, self.codes))
        self.engines: dict[int, Engine] = {}  # by id of the rules, which each engine keeps alive


class Engine(dict[str, Piece]):
    """One trie under one set of rules. It maps a tile's notation to its compiled form."""

    def __init__(self, index: GridIndex, rules: Rules) -> None:
        self.codes, self.walker, self.rules = index.codes, index.walker, rules
        scoring = rules.scoring
        self.compiled = type(scoring) is Scoring
        self.scale = _scale(scoring if type(scoring) is Scoring else Scoring(), rules.min_length)

    def __missing__(self, name: str) -> Piece:
        tile = as_played(named_tile(name), self.rules)
        spellings = [
            letter
            for spelling in tile.spellings
            for letter in (self.codes if spelling == BLANK else [spelling])
        ]
        known = [spelling for spelling in dict.fromkeys(spellings) if set(spelling) <= self.codes.keys()]
        symbols = list(map(self.spell, known))
        escaped = sum(map(len, symbols)) != sum(map(len, known))
        if len(self) > KEPT_PIECES:
            self.clear()
        piece = self[name] = Piece(symbols, tile.place, tile.value or 0, has_several_letters(tile), escaped)
        return piece

    def spell(self, word: str) -> bytes:
        return b"".join([self.codes.get(letter, b"") for letter in word])

    def geometry(self, height: int, width: int) -> Geometry:
        return _geometry(height, width, tuple(self.rules.moves))

    def layout(self, board: Board) -> tuple[Geometry, Scale, list[Piece], tuple[int | None, ...]]:
        """A board as the kernels take it."""
        pieces = list(map(self.__getitem__, board._names))
        return self.geometry(board.height, board.width), self.scale, pieces, board._values


def engine_for(lexicon: Lexicon, rules: Rules) -> Engine:
    index = lexicon._index(GridIndex)
    if (engine := index.engines.get(id(rules))) is None:
        if not isinstance(rules, Rules):
            raise Error(f"rules must be a Rules, such as grid.WORDAMENT or grid.BOGGLE, not {shown(rules)}")
        if len(index.engines) > KEPT_RULES:
            index.engines.clear()
        engine = index.engines[id(rules)] = Engine(index, rules)
    return engine


@lru_cache(maxsize=KEPT_RULES)
def _scale(scoring: Scoring, min_length: int) -> Scale:
    lengths = range(MAX_WORD_LETTERS + 1)
    multipliers = [float(at_length(scoring.multipliers, length)) for length in lengths]
    return Scale(
        multipliers, [at_length(scoring.points, length) for length in lengths], scoring.bonus, min_length
    )


@lru_cache(maxsize=64)
def _geometry(height: int, width: int, moves: tuple[tuple[int, int], ...]) -> Geometry:
    neighbours = [
        [
            (row + down) * width + column + right
            for down, right in moves
            if 0 <= row + down < height and 0 <= column + right < width
        ]
        for row in range(height)
        for column in range(width)
    ]
    return Geometry(width, neighbours)
