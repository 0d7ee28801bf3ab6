from lbfast.grid.board import Board, CellPath, Rules
from lbfast.grid.walk._compiled import CompiledBoard, CompiledTile, Geometry, ScoreTable
from lbfast.grid.walk._trie import Trie

KEPT_RULES: int
KEPT_TILES: int

class Compiler:
    trie: Trie
    table: ScoreTable
    scores: bool
    def __init__(self, trie: Trie, rules: Rules) -> None: ...
    def geometry(self, height: int, width: int) -> Geometry: ...
    def tile(self, name: str) -> CompiledTile: ...
    def compile(self, board: Board, swaps: int = 0, path: CellPath | None = None) -> CompiledBoard: ...
