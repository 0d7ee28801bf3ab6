import numpy as np

from lbfast.lexicon import Arrays, Store

DTYPES: dict[str, type[np.generic]]

class Trie:
    codes: dict[str, bytes]
    def __init__(self, store: Store, arrays: Arrays) -> None: ...

def build_arrays(store: Store) -> Arrays: ...
