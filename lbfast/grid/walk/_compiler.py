"""Joins a lexicon's trie to a set of rules, and puts boards in the kernels' form."""

from functools import lru_cache, reduce
from operator import or_
from typing import TYPE_CHECKING

from lbfast._errors import Error
from lbfast._messages import shown
from lbfast._native import load_kernel
from lbfast.grid.board import (
    BLANK,
    FACTORS,
    Board,
    Rules,
    Scoring,
    as_played,
    by_length,
    has_several_letters,
    named_tile,
    neighbours,
)
from lbfast.grid.walk._compiled import CompiledBoard, CompiledTile, Geometry, ScoreTable
from lbfast.grid.walk._trie import DTYPES, Trie, build_arrays
from lbfast.lexicon import Arrays, IndexKind, Lexicon, Store, WordSource, as_lexicon, indexes_of

if TYPE_CHECKING:
    from lbfast.grid.walk import _questions as walk
else:
    walk = load_kernel("lbfast.grid.walk._questions")

__all__ = ["KEPT_TILES", "Compiler", "checked_rules", "compiler_for", "lexicon_for", "prepare", "walk"]

KEPT_RULES = 16
KEPT_TILES = 4096


class Compiler(dict[str, CompiledTile]):
    """One trie under one set of rules. It maps a tile's notation to its compiled form.

    Threads share it with no lock: an entry is only ever added whole, and any thread would add the same.
    """

    def __init__(self, trie: Trie, rules: Rules) -> None:
        self.trie, self.rules = trie, rules
        scoring = rules.scoring
        self.scores = type(scoring) is Scoring  # or else the kernels only find words, and Python scores them
        self.table = _score_table(scoring if type(scoring) is Scoring else Scoring(), rules.min_length)

    def __missing__(self, name: str) -> CompiledTile:
        tile, codes = as_played(named_tile(name), self.rules), self.trie.codes
        spellings = self._any_letter() if BLANK in tile.spellings else []
        for spelling in tile.spellings:
            if set(spelling) <= codes.keys():
                spellings.append([1 << symbol for letter in spelling for symbol in codes[letter]])
        one_letter = all(len(spelling) == 1 for spelling in tile.spellings)
        if len(self) > KEPT_TILES:
            self.clear()
        compiled = CompiledTile(spellings, tile.place, tile.value or 0, has_several_letters(tile), one_letter)
        self[name] = compiled
        return compiled

    def _any_letter(self) -> list[list[int]]:
        """For each size of code, the symbols that letters have at each step."""
        codes = self.trie.codes.values()
        return [
            [reduce(or_, {1 << code[step] for code in codes if len(code) == size}) for step in range(size)]
            for size in sorted(set(map(len, codes)))
        ]

    def geometry(self, height: int, width: int) -> Geometry:
        return _geometry(height, width, self.rules.moves)  # type: ignore[arg-type]

    def compile(self, board: Board) -> CompiledBoard:
        factors = board._premiums and [FACTORS[premium] for premium in board._premiums]
        tiles = list(map(self.__getitem__, board._names))
        return CompiledBoard(
            self.geometry(board.height, board.width), self.table, tiles, board._values, factors or None
        )


class _GridIndex:
    def __init__(self, store: Store, arrays: Arrays) -> None:
        self.trie = Trie(store, arrays)
        self.compilers: dict[int, Compiler] = {}  # by id of the rules, which each compiler keeps alive


TRIE = IndexKind("trie", 1, DTYPES, build_arrays, _GridIndex)


def prepare(words: WordSource = None) -> Lexicon:
    """Build the trie of `words` now, so that no later call waits for it, and return the Lexicon."""
    lexicon = lexicon_for(words)
    indexes_of(lexicon).get(TRIE)
    return lexicon


def lexicon_for(words: WordSource) -> Lexicon:
    if isinstance(words, Rules):
        raise Error("rules were given in place of words; pass them as rules=")
    return as_lexicon(words)


def checked_rules(rules: Rules) -> Rules:
    if not isinstance(rules, Rules):
        raise Error(f"rules must be a Rules, such as grid.WORDAMENT or grid.BOGGLE, not {shown(rules)}")
    return rules


def compiler_for(lexicon: Lexicon, rules: Rules) -> Compiler:
    index = indexes_of(lexicon).get(TRIE)
    if (compiler := index.compilers.get(id(rules))) is None:
        if len(index.compilers) > KEPT_RULES:
            index.compilers.clear()
        compiler = index.compilers[id(rules)] = Compiler(index.trie, checked_rules(rules))
    return compiler


@lru_cache(maxsize=KEPT_RULES)
def _score_table(scoring: Scoring, min_length: int) -> ScoreTable:
    return ScoreTable(*by_length(scoring), scoring.bonus, min_length)


@lru_cache(maxsize=64)
def _geometry(height: int, width: int, moves: tuple[tuple[int, int], ...]) -> Geometry:
    return Geometry(width, neighbours(height, width, moves))
