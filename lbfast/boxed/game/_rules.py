"""The rules of Letter Boxed, in plain Python: what is wrong with a chain, and why."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

from lbfast._errors import Problem
from lbfast._messages import printable
from lbfast.boxed.game._box import Box
from lbfast.lexicon import capitals

Chain: TypeAlias = tuple[str, ...]
SomeWords: TypeAlias = str | Iterable[str]


@dataclass(frozen=True)
class Verdict:
    """What `check` found. It is truthy when the chain is valid. `minimal` means that none is shorter."""

    __module__ = "lbfast"

    valid: bool
    minimal: bool
    problems: tuple[Problem, ...]

    def __bool__(self) -> bool:
        return self.valid


def listed(letters: str, box: Box, joiner: str = "and") -> str:
    """Letters as a person reads them: "A, B and C"."""
    *most, last = map(printable, capitals(letters, box.letters))
    return f"{', '.join(most)} {joiner} {last}" if most else last


def unused(box: Box, chain: Sequence[str]) -> str:
    used = set("".join(chain))
    return "".join(letter for letter in box.letters if letter not in used)


def broken_rules(
    box: Box, chain: Chain, min_length: int, vet: Callable[[str], Problem | None] = lambda word: None
) -> Iterator[Problem]:
    """What is wrong with the opening `chain`, word by word. `vet` judges a word against the word list."""
    needed, previous = set(box.letters), ""
    for word in chain:
        if not needed:
            yield Problem("finished", f"{word!r} comes after every letter has been used", word)
        if previous and word and word[0] != previous[-1]:
            message = f"{word!r} must start with {listed(previous[-1], box)}, the last letter of {previous!r}"
            yield Problem("link", message, word, previous[-1] + word[0])
        misfits = list(_misfits(box, word, min_length))
        yield from misfits
        # A puzzle's list holds only words that fit its box, so it cannot say whether another is a word.
        if (problem := vet(word)) and not (misfits and problem.code == "unknown"):
            yield problem
        needed -= set(word)
        previous = word


def _misfits(box: Box, word: str, min_length: int) -> Iterator[Problem]:
    side_of = {letter: side for side in box.sides for letter in side}
    if len(word) < min_length:
        yield Problem("short", f"{word!r} has fewer than {min_length} letters", word)
    if strays := "".join(letter for letter in dict.fromkeys(word) if letter not in side_of):
        yield Problem("letter", f"{word!r} uses {listed(strays, box)}, which the box lacks", word, strays)
    for a, b in dict.fromkeys(pairwise(word)):
        if a in side_of and b in side_of[a]:
            yield Problem(
                "side", f"{word!r} has {listed(a + b, box)} in a row, from the same side", word, a + b
            )
