from lbfast.grid._parts import Geometry, Piece, Scale

class Trace:
    def __init__(
        self,
        geometry: Geometry,
        scale: Scale,
        pieces: list[Piece],
        values: tuple[int | None, ...],
        symbols: bytes,
        length: int,
        points: int,
    ) -> None: ...
    def best(self) -> tuple[int, ...]: ...
    def every(self, most: int) -> list[tuple[int, ...]]: ...
