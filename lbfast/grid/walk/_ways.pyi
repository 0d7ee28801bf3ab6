from typing import TypeAlias, TypeVar

from lbfast.grid.walk._compiled import CompiledBoard
from lbfast.grid.walk._trie import Trie
from lbfast.lexicon import Store

Kind = TypeVar("Kind", bound=FoundBase)
Way: TypeAlias = tuple[tuple[int, ...], tuple[tuple[int, str], ...]]

class FoundBase:
    word: str
    points: int
    @property
    def path(self) -> tuple[int, ...]: ...
    @property
    def swaps(self) -> dict[int, str]: ...

def found_by_word(kind: type[Kind], tracer: object, store: Store, rows: bytes) -> dict[str, Kind]: ...
def ways(
    trie: Trie, board: CompiledBoard, word: str, points: int, most: int, deadline: float
) -> list[Way]: ...
