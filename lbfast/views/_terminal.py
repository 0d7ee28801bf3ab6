"""Compact boards for a terminal, as lines of styled pieces. Printing them is the command line's job."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lbfast.boxed import Box, Chain
from lbfast.lexicon import capitals
from lbfast.views._style import INK, columns, path_shade, word_colour

if TYPE_CHECKING:
    from lbfast.grid import Solution

Line = list[tuple[str, str]]  # text, and its style in Rich's words


def box_lines(box: Box, chain: Chain) -> list[Line]:
    """The box, with each letter in the colour of the word that first uses it."""
    styles = {
        letter: f"bold {word_colour(nth)}"
        for nth, word in reversed(list(enumerate(chain)))
        for letter in word
    }
    wide = max(map(columns, box.letters))

    def piece(letter: str) -> tuple[str, str]:
        return capitals(letter, box.letters) + " " * (wide + 1 - columns(letter)), styles.get(letter, "bold")

    if len(box.sides) != 4:
        return [[part for side in box.sides for part in [*map(piece, side), ("│ ", "dim")]][:-1]]
    top, right, bottom, left = box.sides
    inside = max(len(top), len(bottom)) * (wide + 1) + 1
    edge = " " * (wide + 1)
    lines = [[(edge + "  ", ""), *map(piece, top)], [(f"{edge}┌{'─' * inside}┐", "dim")]]
    for row in range(max(len(left), len(right))):
        lines.append(
            [piece(left[::-1][row : row + 1]), (f"│{' ' * inside}│ ", "dim"), piece(right[row : row + 1])]
        )
    return [*lines, [(f"{edge}└{'─' * inside}┘", "dim")], [(edge + "  ", ""), *map(piece, bottom[::-1])]]


def grid_lines(solution: Solution, path: tuple[int, ...], swaps: dict[int, str]) -> list[Line]:
    """The tiles with `path` shaded, beside the cell numbers that paths are written in."""
    from lbfast.views._labels import swap_labels, tile_labels

    width = solution.board.width
    marks = [f":{tile.premium}" if tile.premium else "" for tile in solution.tiles]
    labels = [label + mark for label, mark in zip(tile_labels(solution), marks)]
    for cell, letter in swap_labels(solution, swaps).items():
        labels[cell] = f"{labels[cell].removesuffix(marks[cell])}→{letter}{marks[cell]}"
    wide, digits = max(map(columns, labels)), len(str(len(labels) - 1))
    lines = []
    for start in range(0, len(labels), width):
        cells = range(start, start + width)
        shades = {
            cell: f"{INK} on {path_shade(path.index(cell), len(path))}" for cell in cells if cell in path
        }
        tiles = [
            (f" {labels[c]}{' ' * (wide - columns(labels[c]))} ", f"bold {shades.get(c, '')}") for c in cells
        ]
        lines.append([*tiles, ("   " + " ".join(f"{cell:{digits}}" for cell in cells), "dim")])
    return lines
