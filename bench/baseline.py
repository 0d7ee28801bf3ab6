"""Compiles baseline.c and prepares its input. Preparing is never timed."""

import ctypes
import math
import os
import platform
import subprocess
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

import lbfast
from lbfast.bench import Setting, Workload, equals

LETTERS = 64


def compile_baseline(folder: Path) -> ctypes.CDLL:
    library, source = folder / "baseline.so", Path(__file__).with_name("baseline.c")
    flags = ["-mpopcnt"] if platform.machine() == "x86_64" else []
    subprocess.run(
        [os.environ.get("CC", "cc"), "-O3", "-shared", "-fPIC", *flags, source, "-o", library], check=True
    )
    return ctypes.CDLL(str(library))


class Words:
    """Sorted words, as the C struct of that name."""

    def __init__(self, words: Sequence[str], letters: str) -> None:
        codes = np.frombuffer("".join(words).encode("utf-32-le"), "<u4")
        self.letters = np.searchsorted([ord(letter) for letter in letters], codes).astype(np.uint8)
        self.starts = np.cumsum([0, *map(len, words)], dtype=np.int64)
        self.masks = np.bitwise_or.reduceat(np.uint64(1) << self.letters.astype(np.uint64), self.starts[:-1])
        arrays = self.letters, self.starts, self.masks
        self.struct = np.array([len(words), *(array.ctypes.data for array in arrays)], np.uint64)


class Baseline:
    """The plain solvers, for the words that use only a lexicon's commonest 64 letters."""

    def __init__(self, library: ctypes.CDLL, lexicon: lbfast.Lexicon) -> None:
        self.library, self.letters = library, "".join(sorted(lexicon.alphabet[:LETTERS]))
        self.rarer = set(lexicon.alphabet[LETTERS:])
        words = [word for word in lexicon if len(word) >= 3 and self.rarer.isdisjoint(word)]
        self.box_words = Words([w for w in words if all(a != b for a, b in pairwise(w))], self.letters)
        grid_words = Words(words, self.letters)
        self.trie = np.empty((len(grid_words.letters) + 1, 2), np.uint64)
        low, high = ctypes.c_int64(0), ctypes.c_int64(len(words))
        library.build_trie(grid_words.struct.ctypes, self.trie.ctypes, 0, 1, low, high, 0)
        self.boards_scored = 2

    def lengths(self, boxes: Sequence[str]) -> Callable[[], list[int]]:
        """A function that finds the fewest words for each box."""
        parsed = list(map(lbfast.Box, boxes))
        sides = np.full((len(boxes), LETTERS), -1, np.int8)
        for row, box in zip(sides, parsed):
            if not self.rarer.isdisjoint(box.letters):
                raise ValueError(
                    f"the baseline takes only the commonest {LETTERS} letters, and '{box}' has others"
                )
            if set(box.letters) <= set(self.letters):  # or else it has no solution, and nor has an empty box
                for nth, side in enumerate(box.sides):
                    row[list(map(self.letters.index, side))] = nth
        size = max(len(box.letters) for box in parsed)
        moves = np.empty(size * len(self.box_words.masks), np.uint64)
        depth, queue = np.empty(size << size, np.uint8), np.empty(size << size, np.uint32)

        def run() -> list[int]:
            lengths = np.empty(len(boxes), np.int32)
            room = moves.ctypes, depth.ctypes, queue.ctypes, lengths.ctypes
            self.library.solve_boxes(self.box_words.struct.ctypes, sides.ctypes, len(boxes), *room)
            return lengths.tolist()

        return run

    def totals(self, boards: Sequence[str]) -> Callable[[], list[int]]:
        """A function that scores square Boggle boards of one size."""
        cells = np.array([list(map(self.letters.index, board)) for board in boards], np.uint8)
        side, q, u = math.isqrt(len(boards[0])), self.letters.find("q"), self.letters.find("u")

        def run() -> list[int]:
            totals, number = np.empty(len(boards), np.int64), self.boards_scored
            self.boards_scored += len(boards)
            self.library.score_boards(
                self.trie.ctypes, cells.ctypes, len(boards), side, q, u, number, totals.ctypes
            )
            return totals.tolist()

        return run


def baseline_workloads(
    setting: Setting, own: list[Workload], note: Callable[[str], None]
) -> Iterator[Workload]:
    """Plain C on each kind of box and board. Those of `own` that have the same inputs are set against it."""
    try:
        baseline = Baseline(compile_baseline(setting.folder), setting.lexicon)
    except (OSError, subprocess.CalledProcessError) as error:
        note(f"there is no plain C baseline, because it could not be compiled: {error}")
        return
    reference = setting.reference
    fewest, total = equals(lambda box: reference.minimal(box)[0]), equals(reference.boggle_total)
    made = [
        Workload(f"plain C, {kind}", some, baseline.lengths(some), fewest)
        for kind, some in setting.boxes.items()
    ]
    for workload in own:
        if workload.name.startswith("score_many"):
            name = workload.name.replace("score_many", "plain C")
            made.append(Workload(name, workload.inputs, baseline.totals(workload.inputs), total))
    for plain in made:
        for workload in own:
            if (
                workload.inputs[0] == plain.inputs[0]
                and not workload.against
                and not workload.name.startswith("arrangements")
            ):
                workload.against = plain.name
    yield from made
