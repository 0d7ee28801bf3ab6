from collections.abc import Callable

from lbfast._native import I32
from lbfast.grid.walk import Allowed, CompiledTile, Geometry, ScoreTable, Trie

class Annealer:
    best_merit: float
    best_score: int
    def __init__(
        self,
        trie: Trie,
        geometry: Geometry,
        table: ScoreTable,
        allowed: Allowed,
        *,
        tiles: list[CompiledTile],
        draws: I32,
        least: int,
        most: int,
        included: list[str],
        every_tile: bool,
        scorer: Callable[[list[int]], int] | None,
        seed: int,
    ) -> None: ...
    @property
    def best_board(self) -> list[int]: ...
    def restart(self, laid: dict[int, int]) -> None: ...
    def heat(self, walks: int) -> None: ...
    def cool(self, seconds: float) -> bool: ...
