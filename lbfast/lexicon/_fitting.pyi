from collections.abc import Iterable, Mapping
from typing import Any

from lbfast._native import U8, U32, Flags
from lbfast.lexicon.text import LetterTable

class Fit:
    def __init__(self, followers: Mapping[str, str], spare: int) -> None: ...
    def words(self, text: U8, begin: U32, size: U32) -> Flags: ...
    def strings(self, foreign: LetterTable, spelling: LetterTable, entries: Iterable[Any]) -> list[Any]: ...
