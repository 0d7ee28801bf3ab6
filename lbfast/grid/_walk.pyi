from lbfast._arrays import I32, I64
from lbfast.grid._parts import Geometry, Piece, Scale
from lbfast.grid._trie import Trie

class Walker:
    def __init__(self, trie: Trie) -> None: ...
    def find(
        self, geometry: Geometry, scale: Scale, pieces: list[Piece], values: tuple[int | None, ...]
    ) -> tuple[int, I64]: ...
    def score(
        self, geometry: Geometry, scale: Scale, pieces: list[Piece], boards: I32, values: I32 | None
    ) -> I64: ...
