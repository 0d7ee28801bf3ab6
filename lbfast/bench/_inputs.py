"""Seeded inputs. Nothing here calls a solver, so a change to one cannot change the work that it is given.

A *stream* never ends, and gives None for a try that came to nothing.
"""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from string import ascii_lowercase
from typing import TypeAlias

import numpy as np

from lbfast import Lexicon

DICE = """aaeegn abbjoo achops affkps aoottw cimotu deilrx delrvy
distty eeghnw eeinsu ehrtvw eiosst elrtty himnqu hlnnrz"""  # the game's sixteen
BEST_BOARD = "perslatgsineters"  # the highest-scoring 4x4 Boggle board in English
GENERATED_LETTERS = "aioenzwrymcsktpudlłjbgąęhśżóńćfź"
TRIES = 1000  # for each input that is wanted

Stream: TypeAlias = Iterator[str | None]


def first_of(stream: Stream, count: int) -> list[str]:
    """A small word list may give fewer than `count`."""
    return list(islice(filter(None, islice(stream, TRIES * count)), count))


def letters_of(given: str) -> str:
    """What a box or a board has in common with every other order of its letters."""
    return "".join(sorted(given.replace(" ", "")))


def as_rows(board: str, width: int = 0) -> str:
    """With a space between its rows. By default it is a square."""
    width = width or math.isqrt(len(board))
    return " ".join(board[at : at + width] for at in range(0, len(board), width))


def as_box(letters: Sequence[str]) -> str:
    return " ".join("".join(letters[at : at + 3]) for at in range(0, 12, 3))


def any_boxes(alphabet: str, rng: random.Random) -> Stream:
    """Any 12 of the commonest 26 letters. In English many have no solution, or need 4 words or more."""
    letters = sorted(alphabet[:26])
    while True:
        yield as_box(rng.sample(letters, 12))


def random_boxes(alphabet: str, count: int, seed: int | str = 1) -> list[str]:
    return first_of(any_boxes(alphabet, random.Random(seed)), count)


def box_around(text: str, rng: random.Random) -> str | None:
    """A box of the 12 letters of `text` in which it can be played, if a few shuffles find one."""
    letters = sorted(set(text))
    for _ in range(50):
        rng.shuffle(letters)
        if all(letters.index(a) // 3 != letters.index(b) // 3 for a, b in pairwise(text)):
            return as_box(letters)
    return None


def puzzle_boxes(words: Sequence[str], rng: random.Random) -> Stream:
    """Boxes made as published ones are: around two linked words, with some rare letters."""
    starting = defaultdict(list)
    for word in words:
        starting[word[0]].append(word)
    by_commonness = [letter for letter, _ in Counter("".join(words)).most_common()]
    rare = set(by_commonness[len(by_commonness[:26]) * 5 // 8 :])
    while True:
        first = rng.choice(words or [" "])
        both = first + rng.choice(starting[first[-1]] or [first])[1:]
        fills_a_box = len(set(both)) == 12 and all(a != b for a, b in pairwise(both))
        yield box_around(both, rng) if fills_a_box and len(rare.intersection(both)) >= 3 else None


def any_boards(kind: str, alphabet: str, rng: random.Random) -> Iterator[str]:
    """Boards of "dice", "dense" 4x4, "5x5" of any letters, or larger squares of the dice's letters, in one
    run.

    In other alphabets, letters of like commonness stand in.
    """

    def board() -> list[str]:
        if kind == "dice":
            return [rng.choice(die) for die in rng.sample(DICE.split(), 16)]
        if kind == "5x5":
            return rng.choices(ascii_lowercase, k=25)
        if kind != "dense":
            return rng.choices("".join(DICE.split()), k=int(kind.partition("x")[0]) ** 2)
        changed = rng.sample(range(16), 2)
        return [
            rng.choice(ascii_lowercase) if cell in changed else letter
            for cell, letter in enumerate(BEST_BOARD)
        ]

    english = set(ascii_lowercase) <= set(alphabet[:64])
    stand_ins = {} if english else str.maketrans("esiarntolcdupmghbyfvkwzxqj", (alphabet * 26)[:26])
    while True:
        yield "".join(board()).translate(stand_ins)


def boards(kind: str, alphabet: str, count: int) -> list[str]:
    return first_of(any_boards(kind, alphabet, random.Random(3)), count)


def common_words(lexicon: Lexicon) -> list[str]:
    """The commonest quarter, from which published-style boxes are made."""
    ranks, rarer = lexicon.ranks.tolist(), set(lexicon.alphabet[64:])
    most = sorted(ranks)[len(ranks) // 4] if ranks else 0
    ranked = zip(lexicon, ranks)
    return [word for word, rank in ranked if rank <= most and len(word) > 2 and rarer.isdisjoint(word)]


def box_stream(kind: str, lexicon: Lexicon, rng: random.Random) -> Stream:
    if kind == "published":
        return puzzle_boxes(common_words(lexicon), rng)
    return any_boxes(lexicon.alphabet[:14] if kind == "common letters" else lexicon.alphabet, rng)


def board_stream(kind: str, lexicon: Lexicon, rng: random.Random) -> Stream:
    return map(as_rows, any_boards(kind, lexicon.alphabet, rng))


def generated_words(count: int) -> str:
    """Unsorted lines of 4 to 14 letters, from a skewed alphabet of 32 that is not all ASCII."""
    rng = np.random.default_rng(4)
    alphabet = np.array([ord(letter) for letter in GENERATED_LETTERS], "<u2")
    skewed = np.repeat(alphabet, 200 // np.arange(4, 36))
    ends = np.cumsum(rng.integers(5, 16, count))
    text = skewed[rng.integers(len(skewed), size=ends[-1], dtype=np.uint16)]
    text[ends - 1] = ord("\n")
    return str(text.data, "utf-16-le")
