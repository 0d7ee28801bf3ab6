import numpy as np
from numpy.typing import NDArray

from lbfast._native import I32, U64
from lbfast.grid.walk._compiled import Allowed, CompiledBoard, CompiledTile, Geometry, ScoreTable
from lbfast.grid.walk._trie import Trie

FACTS: np.dtype[np.void]
FINDING: np.dtype[np.void]

def find(board: CompiledBoard, allowed: Allowed, limit: int = ...) -> tuple[int, bytes]: ...
def cover(board: CompiledBoard, allowed: Allowed) -> tuple[NDArray[np.void], U64]: ...
def survey(board: CompiledBoard, allowed: Allowed) -> tuple[int, int, int]: ...
def survey_all(
    trie: Trie,
    geometry: Geometry,
    table: ScoreTable,
    tiles: list[CompiledTile],
    boards: I32,
    allowed: Allowed,
) -> NDArray[np.void]: ...
