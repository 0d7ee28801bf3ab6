from lbfast._native import U8, U32
from lbfast.lexicon.text._letters import LetterTable

def count_lines(text: bytes, start: int, stop: int) -> tuple[int, int]: ...
def spell(
    table: LetterTable,
    text: bytes,
    start: int,
    stop: int,
    line: int,
    copy: U8,
    begin: U32,
    size: U32,
    numbers: U32,
    kind: U8,
) -> None: ...
def sift(table: LetterTable, text: bytes, start: int, stop: int) -> tuple[bytes, U32, int, int]: ...
