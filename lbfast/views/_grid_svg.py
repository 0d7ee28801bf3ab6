"""A grid and one word's path as SVG."""

from itertools import pairwise

from lbfast._messages import plural
from lbfast.grid import Found, Solution
from lbfast.grid.board import is_guessed, swap_value, uses_values
from lbfast.lexicon import capitals
from lbfast.views._labels import swap_labels, tile_labels, totals
from lbfast.views._style import FAINT, INK, PAPER, PREMIUM_COLOURS, TILE, path_shade
from lbfast.views._svg import Canvas, Point

PITCH, SIDE, MARGIN, CAPTION, LEAST_WIDTH = 84, 70, 16, 32, 260


def grid_svg(solution: Solution, found: Found | None) -> str:
    board, path = solution.board, found.path if found else ()
    swaps, given = found.swaps if found else {}, board.tiles
    has_values = any(tile.value is not None for tile in given)  # then a guess must not pass for one
    width, height = max(board.width * PITCH + 2 * MARGIN, LEAST_WIDTH), board.height * PITCH + 2 * MARGIN
    caption = (
        f"{capitals(found.word, ''.join(map(str, solution.tiles)))} · {plural(found.points, 'point')}"
        if found
        else totals(solution)
    )
    canvas = Canvas(width, height + CAPTION, caption)

    def centre(cell: int) -> Point:
        row, column = divmod(cell, board.width)
        return complex(width / 2 + (column - (board.width - 1) / 2) * PITCH, MARGIN + (row + 0.5) * PITCH)

    for cell, tile in enumerate(solution.tiles):
        corner = centre(cell) - complex(SIDE, SIDE) / 2
        square = {"x": corner.real, "y": corner.imag, "width": SIDE, "height": SIDE, "rx": 9}
        if not tile.spellings:
            canvas.add("rect", **square, fill="none", stroke=FAINT, stroke_dasharray="3 5")
        else:
            canvas.add(
                "rect", **square, fill=path_shade(path.index(cell), len(path)) if cell in path else TILE
            )
    for start, end in pairwise(map(centre, path)):
        heading = (end - start) / abs(end - start)
        canvas.line([start + heading * 30, end - heading * 36], INK, 2.5)
        canvas.arrowhead(end - heading * 28, heading, INK)
    for cell, (tile, label) in enumerate(zip(solution.tiles, tile_labels(solution))):
        value = tile.value
        if cell in swaps:
            label, value = (
                f"{label}→{swap_labels(solution, swaps)[cell]}",
                swap_value(swaps[cell], solution.rules),
            )
        if tile.premium:
            tab = centre(cell) + complex(18, -33)
            colour = PREMIUM_COLOURS[tile.premium]
            canvas.add("rect", x=tab.real - 13, y=tab.imag - 8, width=26, height=16, rx=5, fill=colour)
            canvas.text(tab, tile.premium, 11, PAPER)
        if tile.spellings:
            canvas.text(centre(cell), label, 28, room=SIDE - 14)
        if tile.spellings and uses_values(solution.rules):
            is_guess = has_values and is_guessed(given[cell], solution.rules) and cell not in swaps
            canvas.text(
                centre(cell) + complex(-13, -25),
                f"~{value}" if is_guess else str(value),
                11,
                INK if cell in path else FAINT,
                room=26,
            )
        if cell in path:
            canvas.badge(centre(cell) + complex(14, 27), path.index(cell) + 1, INK)
    canvas.text(complex(width / 2, height + CAPTION / 4), caption, 17, room=width - MARGIN)
    return str(canvas)
