from collections.abc import Iterable

from lbfast.lexicon._store import Store

class Ban:
    def __init__(self, numbers: Iterable[int], word_count: int) -> None: ...
    def words(self, store: Store) -> tuple[str, ...]: ...
