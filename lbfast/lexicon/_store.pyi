from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lbfast._native import U8, U16, U32, U64, Flags
from lbfast.lexicon._lexicon import Lexicon

def store_of(lexicon: Lexicon) -> Store: ...

class Store:
    text: U8
    starts: U32
    ranks: U32
    alphabet: str
    masks: U64
    first: NDArray[np.unsignedinteger[Any]]
    last: NDArray[np.unsignedinteger[Any]]
    lengths: U16
    count: int
    accented: int
    guard: Callable[[], None] | None
    def __init__(
        self,
        text: U8,
        starts: U32,
        ranks: U32,
        alphabet: str,
        masks: U64,
        first: NDArray[np.unsignedinteger[Any]],
        last: NDArray[np.unsignedinteger[Any]],
        lengths: U16,
        guard: Callable[[], None] | None = None,
    ) -> None: ...
    def check(self) -> None: ...
    def has_ranks(self) -> bool: ...
    def is_accented(self) -> bool: ...
    def take(self, numbers: U32) -> tuple[str, ...]: ...
    def column(self, numbers: U32) -> NDArray[np.str_]: ...
    def number_of(self, word: str) -> int | None: ...
    def locate(self, other: Store) -> tuple[U32, Flags]: ...
