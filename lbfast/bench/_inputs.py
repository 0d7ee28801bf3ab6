"""Seeded inputs. Nothing here calls lbfast, so a change to it cannot change the work that it is given."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_lowercase

import numpy as np

DICE = """aaeegn abbjoo achops affkps aoottw cimotu deilrx delrvy
distty eeghnw eeinsu ehrtvw eiosst elrtty himnqu hlnnrz"""  # the game's sixteen
BEST_BOARD = "perslatgsineters"  # the highest-scoring 4x4 Boggle board in English
GENERATED_LETTERS = "aioenzwrymcsktpudlłjbgąęhśżóńćfź"


def as_box(letters: Sequence[str]) -> str:
    return " ".join("".join(letters[at : at + 3]) for at in range(0, 12, 3))


def random_boxes(alphabet: str, count: int, seed: int | str = 1) -> list[str]:
    """Any 12 of the commonest 26 letters. In English many have no solution, or need 4 words or more."""
    rng, letters = random.Random(seed), sorted(alphabet[:26])
    return [as_box(rng.sample(letters, 12)) for _ in range(count)]


def box_around(text: str, rng: random.Random) -> str | None:
    """A box of the 12 letters of `text` in which it can be played, if a few shuffles find one."""
    letters = sorted(set(text))
    for _ in range(50):
        rng.shuffle(letters)
        if all(letters.index(a) // 3 != letters.index(b) // 3 for a, b in pairwise(text)):
            return as_box(letters)
    return None


def puzzle_boxes(words: Sequence[str], count: int) -> list[str]:
    """Boxes made as published ones are: around two linked words, with some rare letters. A small list may
    give fewer than `count`.
    """
    rng, starting, boxes = random.Random(2), defaultdict(list), []
    for word in words:
        starting[word[0]].append(word)
    by_commonness = [letter for letter, _ in Counter("".join(words)).most_common()]
    rare = set(by_commonness[len(by_commonness[:26]) * 5 // 8 :])
    if not words:
        return []
    for _ in range(1000 * count):
        first = rng.choice(words)
        both = first + rng.choice(starting[first[-1]] or [first])[1:]
        if len(set(both)) != 12 or any(a == b for a, b in pairwise(both)):
            continue
        if len(rare.intersection(both)) >= 3 and (box := box_around(both, rng)):
            boxes.append(box)
        if len(boxes) == count:
            break
    return boxes


def boards(kind: str, alphabet: str, count: int) -> list[str]:
    """Boards of "dice", "dense" 4x4, "5x5" of any letters, or larger squares of the dice's letters.

    In other alphabets, letters of like commonness stand in.
    """
    rng = random.Random(3)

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
    return ["".join(board()).translate(stand_ins) for _ in range(count)]


def generated_words(count: int) -> str:
    """Unsorted lines of 4 to 14 letters, from a skewed alphabet of 32 that is not all ASCII."""
    rng = np.random.default_rng(4)
    alphabet = np.array([ord(letter) for letter in GENERATED_LETTERS], "<u2")
    skewed = np.repeat(alphabet, 200 // np.arange(4, 36))
    ends = np.cumsum(rng.integers(5, 16, count))
    text = skewed[rng.integers(len(skewed), size=ends[-1], dtype=np.uint16)]
    text[ends - 1] = ord("\n")
    return str(text.data, "utf-16-le")
