from enum import IntEnum

from lbfast._native import F64, U8, U32

class Kind(IntEnum):
    EMPTY = 0
    WHOLE = 1
    DECIMAL = 2
    IRREGULAR = 3

def cut(
    text: bytes, separator: str, word: int, number: int | None, width: int, header: bytes
) -> tuple[bytes, F64, U8, U32, U8]: ...
