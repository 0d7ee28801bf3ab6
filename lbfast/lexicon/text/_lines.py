"""Runs the passes of _scan.pyx over a whole text, on every core."""

from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lbfast._native import U8, U32, load_kernel
from lbfast._threads import map_on_threads
from lbfast.lexicon.text._letters import LetterTable

if TYPE_CHECKING:
    from lbfast.lexicon.text import _scan as scan
else:
    scan = load_kernel("lbfast.lexicon.text._scan")

PART = 2 << 20  # bytes for a thread to take at a time
ODD, NO_WORD = 1, 2  # the kinds of line that are not spelled


def part_edges(text: bytes) -> list[tuple[int, int]]:
    """The (start, stop) of runs of whole lines, for threads to share out."""
    parts, start = [], 0
    while start < len(text):
        stop = text.find(b"\n", start + PART) + 1 or len(text)
        parts.append((start, stop))
        start = stop
    return parts


def count_lines(text: bytes, start: int, stop: int) -> int:
    """The lines in text[start:stop], which is not empty. The last need not end with a newline."""
    return scan.count_lines(text, start, stop - 1)[1] + 1


class Spelled(NamedTuple):
    """A copy of a text with its words spelled, and an item of each array for each line that is not empty.

    Spaces around a line are left out. If its `kind` is not 0, its span is that in the text, not the copy.
    """

    text: U8
    begin: U32
    size: U32
    numbers: U32  # of the lines, from 0
    kind: U8


def spell_lines(table: LetterTable, text: bytes) -> Spelled:
    parts = part_edges(text)
    counts = map_on_threads(lambda part: scan.count_lines(text, *part), parts)
    firsts = list(accumulate((filled for filled, _ in counts), initial=0))
    lines = list(accumulate((newlines for _, newlines in counts), initial=0))
    begin, size, numbers = (np.empty(firsts[-1], np.uint32) for _ in range(3))
    out = Spelled(np.empty(len(text) + 1, np.uint8), begin, size, numbers, np.zeros(firsts[-1], np.uint8))

    def spell(nth: int) -> None:
        own = slice(firsts[nth], firsts[nth + 1])
        scan.spell(
            table, text, *parts[nth], lines[nth], out.text, begin[own], size[own], numbers[own], out.kind[own]
        )

    map_on_threads(spell, range(len(parts)))
    return out


def sift_lines(table: LetterTable, text: bytes) -> tuple[bytes, U32, int]:
    """The lines that `scan.sift` keeps, their numbers, and how many it drops."""
    parts = map_on_threads(lambda part: scan.sift(table, text, *part), part_edges(text))
    firsts = accumulate((newlines for *_, newlines in parts), initial=0)
    numbers = [part[1] + np.uint32(first) for part, first in zip(parts, firsts)]
    lines = b"".join([part[0] for part in parts])
    return lines, np.concatenate([np.zeros(0, np.uint32), *numbers]), sum(part[2] for part in parts)
