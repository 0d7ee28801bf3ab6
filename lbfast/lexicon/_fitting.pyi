from collections.abc import Iterable
from typing import Any

from lbfast._native import U8, U32, Flags
from lbfast.lexicon._letters import LetterTable

def sift_strings(table: LetterTable, entries: Iterable[Any]) -> list[Any]: ...
def fitting(text: U8, begin: U32, size: U32, number_of: U32, may_follow: U8, spare: int) -> Flags: ...
