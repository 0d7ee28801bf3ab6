from collections.abc import Iterable

from lbfast.lexicon._lexicon import Lexicon

class Ban:
    words: tuple[str, ...]
    def __init__(self, lexicon: Lexicon, exclude: Iterable[str]) -> None: ...
