import numpy as np
from numpy.typing import NDArray

from lbfast._native import I32, I64, U64
from lbfast.grid.walk._compiled import CompiledBoard, CompiledTile, Geometry, ScoreTable
from lbfast.grid.walk._trie import Trie

FINDING: np.dtype[np.void]

def find(trie: Trie, board: CompiledBoard) -> tuple[int, bytes]: ...
def cover(trie: Trie, board: CompiledBoard) -> tuple[NDArray[np.void], U64]: ...
def total(trie: Trie, board: CompiledBoard) -> int: ...
def totals(
    trie: Trie, geometry: Geometry, table: ScoreTable, tiles: list[CompiledTile], boards: I32
) -> I64: ...
