class CompiledTile:
    def __init__(
        self, spellings: list[list[int]], place: str, value: int, earns_bonus: bool, one_letter: bool
    ) -> None: ...

class Geometry:
    def __init__(self, width: int, neighbours: list[list[int]]) -> None: ...

class ScoreTable:
    def __init__(self, multipliers: list[float], points: list[int], bonus: int, min_length: int) -> None: ...

class CompiledBoard:
    def __init__(
        self,
        geometry: Geometry,
        table: ScoreTable,
        tiles: list[CompiledTile],
        values: tuple[int | None, ...],
        premiums: list[tuple[int, int]] | None,
    ) -> None: ...
