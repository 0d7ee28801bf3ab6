import numpy as np

from lbfast._native import U32, U64
from lbfast.lexicon import Arrays, Store

DTYPES: dict[str, type[np.generic]]

class Planes:
    def __init__(self, store: Store, letters: str, arrays: Arrays, common: Planes | None = None) -> None: ...

def words_within(masks: U64, letters: int) -> U32: ...
def build_arrays(store: Store, offered: U32, letters: str) -> Arrays: ...
