from lbfast._arrays import U32
from lbfast.lexicon._words import Words

class Planes:
    def __init__(self, words: Words, offered: U32, letters: str) -> None: ...
