from typing import TypeAlias

from lbfast.grid.walk._compiled import CompiledBoard
from lbfast.grid.walk._trie import Trie

Way: TypeAlias = tuple[tuple[int, ...], tuple[tuple[int, str], ...]]

def best_way(trie: Trie, board: CompiledBoard, word: str, points: int) -> Way: ...
def ways(
    trie: Trie, board: CompiledBoard, word: str, points: int, most: int, deadline: float
) -> list[Way]: ...
