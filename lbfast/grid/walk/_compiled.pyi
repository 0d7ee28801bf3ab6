from lbfast.grid.board import Tile

class CompiledTile:
    def __init__(self, spellings: list[list[int]], tile: Tile, earns_bonus: bool) -> None: ...

class Geometry:
    def __init__(self, width: int, neighbours: list[list[int]], is_one_path: bool = False) -> None: ...

class ScoreTable:
    def __init__(
        self, multipliers: list[tuple[float, float]], points: list[int], bonus: int, min_length: int
    ) -> None: ...

class CompiledBoard: ...
