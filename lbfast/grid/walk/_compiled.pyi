from collections.abc import Iterable
from typing import Any

from lbfast._native import I64
from lbfast.grid.board import Premium, Tile
from lbfast.grid.walk._trie import Trie
from lbfast.lexicon import Lexicon

class CompiledTile:
    def __init__(self, spellings: list[list[int]], tile: Tile, earns_bonus: bool) -> None: ...

class Geometry:
    def __init__(self, width: int, neighbours: list[list[int]], is_one_path: bool = False) -> None: ...

class ScoreTable:
    def __init__(
        self, multipliers: list[tuple[float, float]], points: list[int], bonus: int, min_length: int
    ) -> None: ...

class CompiledBoard:
    swaps: int
    def __init__(
        self,
        trie: Trie,
        geometry: Geometry,
        table: ScoreTable,
        tiles: list[CompiledTile],
        values: tuple[int | None, ...],
        premiums: tuple[Premium | None, ...],
        swaps: int,
        swap_values: I64 | None,
    ) -> None: ...

class Allowed:
    swaps: int
    options: tuple[Any, int | None, int]
    def __init__(
        self, lexicon: Lexicon, exclude: Iterable[str] = (), max_rank: int | None = None, swaps: int = 0
    ) -> None: ...
    def excluded(self, lexicon: Lexicon) -> tuple[str, ...]: ...

def allowed_in(lexicon: Lexicon, exclude: Iterable[str], max_rank: int | None, swaps: int) -> Allowed: ...
