from lbfast._arrays import U64
from lbfast.lexicon._words import Words

class Trie:
    def __init__(self, words: Words, code_of: U64) -> None: ...
