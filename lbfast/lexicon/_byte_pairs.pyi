from typing import Any

from numpy.typing import NDArray

from lbfast._native import U8, U32

class BytePairs:
    @property
    def counts(self) -> U32: ...
    def encode(self, text: U8, starts: U32, number_of: U32, *arrays: NDArray[Any]) -> int: ...

def byte_pairs(text: U8, words: int) -> BytePairs | None: ...
