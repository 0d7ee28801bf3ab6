"""A box and a chain as SVG."""

import cmath
import math
from collections import Counter
from itertools import pairwise

from lbfast._errors import Error
from lbfast.boxed import Box, Chain, listed
from lbfast.lexicon import capitals
from lbfast.views._style import INK, PAPER, word_colour
from lbfast.views._svg import Canvas, Point

RADIUS, MARGIN, LEGEND_LINE = 185, 52, 26


def box_svg(box: Box, chain: Chain) -> str:
    if strays := "".join(dict.fromkeys(letter for letter in "".join(chain) if letter not in box.letters)):
        raise Error(f"the chain cannot be drawn: the box lacks {listed(strays, box)}")
    chain = tuple(filter(None, chain))
    corners, edges, size = _outline(box)
    legend_top = size.imag + LEGEND_LINE / 4
    title = f"Letter Boxed {capitals(str(box), box.letters)}" + (f": {', '.join(chain)}" if chain else "")
    canvas = Canvas(round(size.real), round(size.imag + LEGEND_LINE * len(chain) + 8 * bool(chain)), title)
    canvas.line([*corners, corners[0]], INK, 2.5)

    pegs, outward = {}, {}
    for side, (start, end) in zip(box.sides, edges):
        for nth, letter in enumerate(side):
            pegs[letter] = start + (end - start) * (nth + 0.5) / len(side)
            outward[letter] = (end - start) / abs(end - start) * -1j

    drawn: Counter[frozenset[str]] = Counter()
    for nth, word in enumerate(chain):
        for a, b in pairwise(word):
            if a != b:  # a stroke that is made again lies beside the first, not over it
                heading, times = pegs[b] - pegs[a], drawn[frozenset((a, b))]
                aside = heading / abs(heading) * 1j * (1 if a < b else -1) * 4 * (0, 1, -1, 2, -2)[times % 5]
                drawn[frozenset((a, b))] += 1
                canvas.line([pegs[a] + aside, pegs[b] + aside], word_colour(nth), 2.5, 0.9)
                canvas.arrowhead(pegs[a] + heading * 0.68 + aside, heading, word_colour(nth))
        row = complex(MARGIN, legend_top + LEGEND_LINE * nth)
        canvas.badge(row, nth + 1, word_colour(nth))
        canvas.text(
            row + 18,
            capitals(word, box.letters),
            16,
            word_colour(nth),
            anchor="start",
            room=size.real - 2 * MARGIN,
        )

    used = set("".join(chain))
    for letter, peg in pegs.items():
        canvas.dot(peg, 6, INK if letter in used else PAPER, INK)
        canvas.text(peg + outward[letter] * 27, capitals(letter, box.letters), 22)
    started: Counter[str] = Counter()
    for nth, word in enumerate(chain):
        canvas.badge(pegs[word[0]] - outward[word[0]] * 19 * started[word[0]], nth + 1, word_colour(nth))
        started[word[0]] += 1
    return str(canvas)


def _outline(box: Box) -> tuple[list[Point], list[tuple[Point, Point]], Point]:
    """The corners clockwise from the top left, the edge for each side, and the size with margins.

    Two sides face each other across a square.
    """
    count = 4 if len(box.sides) == 2 else len(box.sides)
    edge = max(RADIUS * 2 * math.sin(math.pi / count), 32 * max(map(len, box.sides)))
    radius = edge / 2 / math.sin(math.pi / count)
    corners = [cmath.rect(radius, math.pi * ((2 * nth - 1) / count - 0.5)) for nth in range(count)]
    low = complex(min(corner.real for corner in corners), min(corner.imag for corner in corners))
    corners = [corner - low + complex(MARGIN, MARGIN) for corner in corners]
    size = complex(max(corner.real for corner in corners), max(corner.imag for corner in corners))
    edges = list(pairwise([*corners, corners[0]]))
    return corners, edges[::2] if len(box.sides) == 2 else edges, size + complex(MARGIN, MARGIN)
