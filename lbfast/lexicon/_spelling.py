"""What a letter is, and the one spelling that every word, box and tile is brought to."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

from lbfast._errors import Error, iterate, shown

ACCENTS = re.compile("[\u0300-\u036f]")  # other marks, such as Indic vowels, are letters in their own right
STROKES = str.maketrans("øłđħŧ", "oldht")  # Unicode does not decompose these


def is_letter(character: str) -> bool:
    return unicodedata.category(character)[0] in "LM"


def is_word(text: str) -> bool:
    return text.isalpha() or (bool(text) and all(map(is_letter, text)))


def normalise(text: str) -> str:
    """Lower case and NFC, with ς written σ."""
    text = text.lower()
    return text if text.isascii() else unicodedata.normalize("NFC", text).replace("ς", "σ")


def speller(fold_accents: bool | str) -> Callable[[str], str]:
    """`normalise`, then folding accents if asked, except on the letters that `fold_accents` names."""
    if not isinstance(fold_accents, (bool, str)):
        raise Error(f"fold_accents must be True, False or the letters to keep, not {shown(fold_accents)}")
    if fold_accents is False:
        return normalise
    kept = set(normalise(fold_accents)) if isinstance(fold_accents, str) else set()

    @cache
    def fold(letter: str) -> str:
        if letter in kept:
            return letter
        bare = ACCENTS.sub("", unicodedata.normalize("NFD", letter))
        return unicodedata.normalize("NFC", bare).translate(STROKES)

    return lambda text: re.sub("[^\0-\x7f]", lambda found: fold(found[0]), normalise(text))


def typed_words(name: str, words: object) -> tuple[str, ...]:
    """Words that a user gave, normalised. A bare string is one word."""
    given = (words,) if isinstance(words, str) else tuple(iterate(name, words))
    for word in given:
        if not isinstance(word, str):
            raise Error(f"{name} must hold only strings, not {shown(word)}")
    return tuple(normalise(word.strip()) for word in given)
