from typing import Any

import numpy as np
from numpy.typing import NDArray

from lbfast._native import U8, U16, U32, U64, Flags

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
    ) -> None: ...
    def has_ranks(self) -> bool: ...
    def take(self, numbers: U32) -> tuple[str, ...]: ...
    def number_of(self, word: str) -> int | None: ...
    def locate(self, other: Store) -> tuple[U32, Flags]: ...
