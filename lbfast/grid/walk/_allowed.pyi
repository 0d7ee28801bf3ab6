from collections.abc import Iterable
from typing import Any

from lbfast.lexicon import Lexicon

class Allowed:
    swaps: int
    options: tuple[Any, int | None, int]
    def __init__(
        self, lexicon: Lexicon, exclude: Iterable[str] = (), max_rank: int | None = None, swaps: int = 0
    ) -> None: ...
    def excluded(self, lexicon: Lexicon) -> tuple[str, ...]: ...

def allowed_in(lexicon: Lexicon, exclude: Iterable[str], max_rank: int | None, swaps: int) -> Allowed: ...
