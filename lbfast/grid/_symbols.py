"""Spells a lexicon's letters in the trie's 32 symbols."""

import numpy as np

from lbfast.grid._trie import Trie
from lbfast.lexicon._lexicon import Lexicon

SYMBOLS = 32
ESCAPE = SYMBOLS - 1


def symbol_codes(alphabet: str) -> dict[str, bytes]:
    """One symbol for each common letter. Past 32 letters, the rare ones get ESCAPE and then a number."""
    direct = SYMBOLS if len(alphabet) <= SYMBOLS else ESCAPE
    codes = {letter: bytes([symbol]) for symbol, letter in enumerate(sorted(alphabet[:direct]))}
    rare = alphabet[direct:]
    digits = (max(len(rare) - 1, 1).bit_length() + 4) // 5
    for number, letter in enumerate(rare):
        codes[letter] = bytes([ESCAPE, *(number >> 5 * digit & 31 for digit in range(digits))])
    return codes


def build_trie(lexicon: Lexicon, codes: dict[str, bytes]) -> Trie:
    code_of = np.zeros(ord(max(codes, default="a")) + 1, np.uint64)
    for letter, symbols in codes.items():
        code_of[ord(letter)] = int.from_bytes(bytes(symbol + 1 for symbol in symbols), "little")
    return Trie(lexicon._words, code_of)
