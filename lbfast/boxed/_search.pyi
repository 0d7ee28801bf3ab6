from collections.abc import Callable
from typing import Any, Literal

from lbfast._arrays import I32, U32
from lbfast.boxed._allowed import Allowed
from lbfast.boxed._chains import Chains
from lbfast.boxed._planes import Planes

class Search:
    @property
    def chains(self) -> Chains: ...

class Solver:
    def __init__(self, planes: Planes) -> None: ...
    def solve_text(
        self, text: str, allowed: Allowed, prefer: int
    ) -> tuple[str, ...] | Literal[False] | None: ...
    def solve(
        self, sides: tuple[str, ...], played: str, allowed: Allowed, prefer: int
    ) -> tuple[str, ...] | None: ...
    def open(self, sides: tuple[str, ...], played: str, allowed: Allowed, minimal_only: bool) -> Search: ...
    def give_back(self, search: Search) -> None: ...
    def solve_batch(
        self, boxes: list[Any], sides_of: Callable[[int], tuple[str, ...]], allowed: Allowed, prefer: int
    ) -> tuple[I32, U32]: ...
