from collections.abc import Iterable

from lbfast.lexicon import Lexicon

class Allowed:
    swaps: int
    options: tuple[tuple[str, ...], int | None, int]
    def __init__(
        self, lexicon: Lexicon, exclude: Iterable[str] = (), max_rank: int | None = None, swaps: int = 0
    ) -> None: ...

def allowed_in(lexicon: Lexicon, exclude: Iterable[str], max_rank: int | None, swaps: int) -> Allowed: ...
