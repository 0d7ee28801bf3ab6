from lbfast._native import U8, U32

CROSSES: int
NEEDS_AFFIX: int
CIRCUMFIX: int
ONLY_IN_COMPOUNDS: int

class Inflector:
    def __init__(
        self,
        suffixes: U32,
        prefixes: U32,
        flags: int,
        pool: U32,
        lent: int,
        is_unwanted: U8,
        strips_all: bool,
    ) -> None: ...
    def run(self, letters: U32, stems: U32, limit: int, out: U8 | None, sizes: U32) -> int: ...
