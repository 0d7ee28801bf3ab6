"""What a letter is, and the one spelling that every word, box and tile is brought to."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Mapping
from functools import cache, lru_cache

from lbfast._errors import Error
from lbfast._messages import named, option, shown
from lbfast.lexicon.text._letters import LetterTable

# Accents, Hebrew points and Arabic vowel marks. Other marks, such as Indic vowels, are letters.
ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u064b-\u0652\u0670]")
UNDECOMPOSED = str.maketrans(  # strokes and ligatures, which NFD leaves whole
    dict(zip("øłđħŧœĳﬀﬁﬂﬃﬄﬅﬆ", "o l d h t oe ij ff fi fl ffi ffl st st".split()))
)
NEVER_IN_A_WORD = "-'’.0123456789"  # and no list puts them after one, or between two
DOT_ABOVE = "\u0307"  # which is dropped after an i
JOINERS = "\u200c\u200d"
SAMPLED_WORDS = 64
TURKISH_SAMPLE = 1 << 13  # bytes
TURKISH_LETTERS, TURKISH_SHARE = 20, 1 / 10  # of İ and ı, in all and for each line: more than names bring


def is_letter(character: str) -> bool:
    return unicodedata.category(character)[0] in "LM"


def is_word(text: str) -> bool:
    return text.isalpha() or (bool(text) and all(map(is_letter, text)))


def normalise(text: str) -> str:
    """Lower case and NFC, with ς written σ, İ written i, and no zero-width joiners."""
    text = text.lower()
    if text.isascii():
        return text
    for joiner in JOINERS:
        text = text.replace(joiner, "")
    return unicodedata.normalize("NFC", text.replace("i\u0307", "i")).replace("ς", "σ")


def has_accent(text: str) -> bool:
    return not text.isascii() and ACCENTS.search(_decomposed(text)) is not None


def accented_share(words: Collection[str]) -> float:
    return sum(map(has_accent, words)) / max(len(words), 1)


def is_turkish(text: str) -> bool:
    """Whether a box or a board has İ or ı, which makes its I a capital ı."""
    return not text.isascii() and ("İ" in text or "ı" in text or "I\u0307" in text)


def suited_to(head: str, spelling: Spelling) -> Spelling:
    """`spelling`, with I read as ı if the first lines of a list show that it is in Turkish."""
    marked = head.count("ı") + head.count("İ")
    if "I" in spelling.respell or marked < max(TURKISH_LETTERS, TURKISH_SHARE * head.count("\n")):
        return spelling
    return spelling_for(spelling.fold_accents, spelling.respell | {"I": "ı"})


def turkish_doubt(head: str, spelling: Spelling) -> str | None:
    """What to say of a list that has too few Turkish letters for `suited_to` to be sure."""
    if is_turkish(head) and "I" in head and "I" not in spelling.respell:
        return f"I was read as i; for Turkish, use {option('respell', {'I': 'ı'})}"
    return None


def dotless(text: str) -> str:
    """`text` with each capital I, as Turkish reads it."""
    return unicodedata.normalize("NFC", text).replace("I", "ı")


def capitals(text: str, alphabet: str = "") -> str:
    """`text` in capitals, a letter for a letter, so ß stays. Where `alphabet` has ı, i becomes İ."""
    text = text.replace("i", "İ") if "ı" in alphabet else text
    return "".join(letter.upper() if len(letter.upper()) == 1 else letter for letter in text)


class Spelling:
    """How a lexicon spells what it is given: respelled, normalised, and then folded."""

    def __init__(self, fold_accents: bool | str, respell: tuple[tuple[str, str], ...]) -> None:
        self.fold_accents, self.respell = fold_accents, dict(respell)
        self.is_plain = fold_accents is False and not respell
        self._replacements = {form: new for old, new in respell for form in _capitalised(old)} | self.respell
        longest_first = sorted(self._replacements, key=len, reverse=True)
        self._respelled = re.compile("|".join(map(re.escape, longest_first))) if respell else None
        self._needs_context = {old[0] for old in self._replacements if len(old) > 1}
        self._fold = cache(self._folded)
        kept = fold_accents if isinstance(fold_accents, str) else ""
        self._reserved = set(_decomposed("".join([*self._replacements, kept]).lower()))
        self.lasting_parts = cache(self._lasting_parts)
        self.table = LetterTable(self._spell_letter)

    def __call__(self, text: str) -> str:
        if self._respelled:
            text = unicodedata.normalize("NFC", text)
            text = self._respelled.sub(lambda found: self._replacements[found[0]], text)
        text = normalise(text)
        if self.fold_accents is False or text.isascii():
            return text
        return re.sub("[^\0-\x7f]", lambda found: self._fold(found[0]), text)

    def _folded(self, letter: str) -> str:
        if isinstance(self.fold_accents, str) and letter in self.fold_accents:
            return letter
        bare = ACCENTS.sub("", unicodedata.normalize("NFD", letter))
        return unicodedata.normalize("NFC", bare).translate(UNDECOMPOSED)

    def _spell_letter(self, character: str) -> str | None:
        """The one letter that `character` is wherever it stands, or "" if it never leaves a word; or None."""
        if character in NEVER_IN_A_WORD and character not in self._reserved:
            return ""
        joins_its_neighbour = "\u1160" <= character <= "\u11ff"  # Hangul vowels and finals, as marks do
        if not character.isalpha() or joins_its_neighbour or character in self._needs_context:
            return None
        letter = self(character)
        fits = len(letter) == 1 and letter.isalpha() and len(letter.encode()) <= len(character.encode())
        return letter if fits else None

    def _lasting_parts(self, character: str) -> frozenset[str] | None:
        """Code points that a word has in NFD if its entry has this letter, whatever stands beside it.

        None means that it is no letter, so an entry with it may be no word.
        """
        if not is_letter(character):
            return None
        parts = _decomposed(self(character))
        if not self._reserved.isdisjoint(_decomposed(character.lower())):
            parts = ""  # its neighbours may change it to anything
        return frozenset(ACCENTS.sub("", parts) if self.fold_accents else parts.replace(DOT_ABOVE, ""))


def _decomposed(text: str) -> str:
    return unicodedata.normalize("NFD", text)


def _capitalised(old: str) -> set[str]:
    """The forms with capitals that a lower-case key of `respell` also stands for."""
    forms = {old.upper(), old.title(), old.replace("ß", "ẞ")}
    return {form for form in forms if form.lower() == old}


_shared_spelling = lru_cache(maxsize=8)(Spelling)


def spelling_for(fold_accents: object = False, respell: object = None) -> Spelling:
    if not isinstance(fold_accents, (bool, str)):
        raise Error(f"fold_accents must be True, False or the letters to keep, not {shown(fold_accents)}")
    if respell is not None and not isinstance(respell, Mapping):
        raise Error(f"respell must be a mapping, such as {{'ß': 'ss'}}, not {shown(respell)}")
    pairs = []
    for old, new in (respell or {}).items():
        if not (isinstance(old, str) and isinstance(new, str) and old.split() == [old]):
            given = f"{shown(old)} to {shown(new)}"
            raise Error(f"{named('respell')} must map text with no spaces to letters, not {given}")
        if new and not is_word(new):
            raise Error(f"{named('respell')} must give letters or nothing, not {shown(new)}")
        pairs.append((unicodedata.normalize("NFC", old), new))
    kept = normalise(fold_accents) if isinstance(fold_accents, str) else fold_accents
    return _shared_spelling(kept, tuple(sorted(pairs)))
