"""The `sieve` shortcut: a question about one box or board builds only the words that could matter to it.

1. Before anything is spelled, an entry is dropped if it has a *foreign* letter: one that no spelling could
   turn into the game's. That leaves a few in a hundred. An entry that is not all letters stays, since it
   may still hold a word, and it counts toward what is said about the file.
2. Once they are spelled, words are dropped if they have neighbouring letters that the game cannot join.

It may keep too much, but never too little. It declines a list of which it would keep most. It also declines
one whose words nearly all have an accent, if the game has none: what it left could not show why none fits.
"""

import unicodedata
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from lbfast._native import is_on
from lbfast.lexicon._fitting import Fit
from lbfast.lexicon.text import LetterTable, Spelling, accented_share, has_accent, is_word

MAY_BE_ACCENTED = 0.8  # of a sample; it is below what a Store takes for that, as their samples differ
OWN = "?"  # what the table gives for a letter that is not foreign; a foreign one is ordinary


class Need(NamedTuple):
    """The words that a question needs."""

    followers: Mapping[str, str]  # for each letter of the game, those that may come next
    spare: int = 0  # letters of a word that may be any, for blanks and swaps
    typed: tuple[str, ...] = ()  # words that it will look up, whether or not they fit
    commonest: int = 0  # so many of the commonest words too, if there are ranks


def sieve_for(need: Need | None, spelling: Spelling, sample: Sequence[str]) -> "Sieve | None":
    """`sample` has entries from all over the list."""
    if need is None or not is_on("sieve"):
        return None
    letters = set(need.followers)
    if 2 * sum(len(set(entry.lower()) - letters) <= need.spare for entry in sample) > len(sample):
        return None
    if not has_accent("".join(need.followers)) and not "".join(sample).isascii():
        # An accented entry that is no word may hold one. Counting it errs toward declining, which is safe.
        entries = {spelling(entry.strip()) for entry in sample}
        if accented_share([one for one in entries if is_word(one) or has_accent(one)]) > MAY_BE_ACCENTED:
            return None
    return Sieve(need, spelling)


class Sieve:
    def __init__(self, need: Need, spelling: Spelling) -> None:
        self.need, self.spelling, self.followers = need, spelling, dict(need.followers)
        for word in map(spelling, need.typed):
            for letter, following in pairwise([*word, ""]):
                self.followers[letter] = self.followers.get(letter, "") + following
        self.fit = Fit(self.followers, need.spare)

    @cached_property
    def foreign_letters(self) -> LetterTable | None:
        """A table whose ordinary letters are the foreign ones; or None if a word may have some of those."""
        own = set(unicodedata.normalize("NFD", "".join(self.followers)))

        def judge(character: str) -> str | None:
            if (parts := self.spelling.lasting_parts(character)) is None:
                return None
            return OWN if parts <= own else character.lower() if character.isascii() else character

        return None if self.need.spare else LetterTable(judge)
