from collections.abc import Callable
from typing import Any

import numpy as np

from lbfast._native import U8, U32
from lbfast.lexicon._store import Store

def joined(text: U8, begin: U32, size: U32, order: U32 | None = None) -> tuple[U8, U32]: ...
def letter_type(alphabet: str) -> type[np.unsignedinteger[Any]]: ...
def encoded(text: U8, starts: U32, ranks: U32, guard: Callable[[], None] | None = None) -> Store: ...
