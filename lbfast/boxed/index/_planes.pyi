import numpy as np

from lbfast._native import U32
from lbfast.lexicon import Arrays, Store

DTYPES: dict[str, type[np.generic]]

class Planes:
    def __init__(self, store: Store, letters: str, arrays: Arrays, common: Planes | None = None) -> None: ...

def build_arrays(store: Store, offered: U32, letters: str) -> Arrays: ...
