class Piece:
    def __init__(
        self, spellings: list[bytes], place: str, value: int, earns_bonus: bool, escaped: bool
    ) -> None: ...

class Geometry:
    def __init__(self, width: int, neighbours: list[list[int]]) -> None: ...

class Scale:
    def __init__(self, multipliers: list[float], points: list[int], bonus: int, min_length: int) -> None: ...
