"""Every way to put 12 letters on four sides of three."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, pairwise
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from lbfast._errors import Error
from lbfast._messages import shown
from lbfast._native import I64, U8, Flags, load_kernel
from lbfast.boxed._answers import SomeWords
from lbfast.boxed._batch import as_table
from lbfast.boxed._box import USUAL_LETTERS, BoxLike, as_box, with_sides
from lbfast.boxed._game import Game, Games, Vocabulary
from lbfast.boxed.search import search
from lbfast.lexicon import WordSource

if TYPE_CHECKING:
    from lbfast.boxed.sliced import _slices as slices
else:
    slices = load_kernel("lbfast.boxed.sliced._slices")

SLICE = 256  # arrangements in a vector
PAIRS_FOR_A_WORD = 300  # past this many, listing the pairs costs more than surveying each arrangement


def arrangements(
    letters: BoxLike,
    words: WordSource = None,
    *,
    exclude: SomeWords = (),
    min_length: int = 3,
    max_rank: int | None = None,
) -> NDArray[np.void]:
    """What `survey` gives for each of the 15,400 ways to put 12 `letters` on four sides of three.

    >>> table = arrangements("icomregnsapl")
    >>> len(table), table[0].tolist()
    (15400, ('ico mre gns apl', 2, 756, 2628))
    """
    box = as_box(letters)
    if len(box.letters) != USUAL_LETTERS:
        raise Error(
            f"arrangements takes {USUAL_LETTERS} letters, and {shown(str(box))} has {len(box.letters)}"
        )
    every = Arrangements(box.letters, Vocabulary(words, exclude, min_length, max_rank))
    every.find_longer_chains()
    return as_table(boxes_of(box.letters), every.rows)


class Arrangements:
    """`rows` has each one's length, pairs and playable words. A length over 2 is 0 until asked for."""

    def __init__(self, letters: str, vocabulary: Vocabulary) -> None:
        self.letters, self.vocabulary = letters, vocabulary
        self.all_apart = Game(with_sides(tuple(letters)), vocabulary)
        words, in_order = search.playable(self.all_apart), []
        for letter in letters:
            in_order += words[bisect_left(words, letter) : bisect_left(words, chr(ord(letter) + 1))]
        codes = np.frombuffer("".join([word + "\n" for word in in_order]).encode("utf-32-le"), "<u4")
        text = np.full(len(codes), 255, np.uint8)
        for number, letter in enumerate(letters):
            text[codes == ord(letter)] = number
        if np.count_nonzero(text == 255) != len(in_order):
            raise Error("the saved lexicon is damaged: its box index does not match its words")
        self.sliced = slices.SlicedSearch(text)
        self.is_whole = self.sliced.pair_count > PAIRS_FOR_A_WORD * len(in_order)
        if self.is_whole:
            self.rows = search.survey_all(one_by_one(letters, vocabulary, slice(None)))
        else:
            self.rows = self.sliced.count_pairs(_every_slice(), len(_orders())).view(search.FACTS).ravel()

    def find_longer_chains(self) -> None:
        undecided = np.flatnonzero(self.rows["length"] == 0)
        if self.is_whole or not len(undecided) or not search.solve(self.all_apart, None):
            return
        found = self.sliced.take_three(_sliced(_apart()[:, undecided]))
        takes_three = np.unpackbits(found, bitorder="little", count=len(undecided)).astype(bool)
        self.rows["length"][undecided[takes_three]] = 3
        longer = undecided[~takes_three]
        self.rows["length"][longer] = search.solve_all(
            one_by_one(self.letters, self.vocabulary, longer), None
        )[0]


def boxes_of(letters: str, which: I64 | slice = slice(None)) -> NDArray[np.str_]:
    codes = np.array([*map(ord, letters), ord(" ")], np.uint32)
    spaced = np.insert(_orders()[which], [3, 6, 9], USUAL_LETTERS, axis=1)
    return np.ascontiguousarray(codes[spaced]).view("U15").ravel()


def one_by_one(letters: str, vocabulary: Vocabulary, which: I64 | slice) -> Games:
    return Games(boxes_of(letters, which).tolist(), vocabulary)


def fitting(letters: str, chain: Iterable[str]) -> Flags:
    """The arrangements of `letters` in which every word of `chain` fits."""
    pairs = [(letters.index(a), letters.index(b)) for word in chain for a, b in pairwise(word)]
    fits: Flags = np.logical_and.reduce(_apart()[[0, *(x * USUAL_LETTERS + y for x, y in pairs)]])
    return fits & all(x != y for x, y in pairs)


@cache
def _orders() -> U8:
    """Each arrangement, as the positions of the letters side by side. The first leaves them as they are."""

    def splits(letters: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        for mates in combinations(letters[1:], 2):
            yield letters[0], *mates, *(letter for letter in letters[1:] if letter not in mates)

    orders = np.zeros((1, 0), np.uint8)
    for size in range(3, USUAL_LETTERS + 1, 3):  # put a side in front of every arrangement of the rest
        columns = np.hstack([np.tile([0, 1, 2], (len(orders), 1)), orders + 3])
        orders = np.array(list(splits(tuple(range(size)))), np.uint8)[:, columns].reshape(-1, size)
    return orders


@cache
def _apart() -> Flags:
    """[x * 12 + y, arrangement]: x and y are on different sides. Row 0, which no word needs, is all set."""
    side = (np.argsort(_orders(), axis=1) // 3).astype(np.uint8).T.copy()
    apart: Flags = (side[:, None] != side[None, :]).reshape(USUAL_LETTERS**2, -1)
    apart[0] = True
    return apart


def _sliced(apart: Flags) -> U8:
    """The same as bits, with a row for each slice of arrangements."""
    bits = np.packbits(np.pad(apart, ((0, 0), (0, -apart.shape[1] % SLICE))), axis=1, bitorder="little")
    by_slice = bits.reshape(len(apart), -1, SLICE // 8).swapaxes(0, 1)
    return np.ascontiguousarray(by_slice).reshape(len(by_slice), -1)


@cache
def _every_slice() -> U8:
    return _sliced(_apart())
