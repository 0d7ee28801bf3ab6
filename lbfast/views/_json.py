"""Results as JSON values. The command's --json and the pages' data are both made here."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from lbfast.boxed import Chain, Report

if TYPE_CHECKING:
    from lbfast.grid import CellPath, Solution, Tour


def box_json(report: Report, best: Chain | None, max_words: int | None) -> dict[str, Any]:
    return {
        "box": report.game.box.sides,
        "chain": best,
        "count": report.count(max_words),
        "rare": report.rare(best or ()),
        "perfect": report.is_perfect(best or ()),
        "safe": report.safe(),
        "official": report.official,
        "reason": None if best else report.why_none(max_words),
    }


def grid_json(
    solution: "Solution", listed: Mapping[str, "CellPath"], tour: "Tour | None", with_swaps: bool = False
) -> dict[str, Any]:
    """`listed` has the words to show, in order, each with a path."""
    width, tiles = solution.board.width, solution.tiles
    return {
        "board": in_rows([str(tile) for tile in tiles], width),
        "values": in_rows([tile.value for tile in tiles], width),
        "premiums": in_rows([tile.premium for tile in tiles], width),
        "ignored": [{"cell": cell, "text": text} for cell, text in solution.board.ignored],
        "total": solution.total,
        "count": len(solution),
        "words": [
            {"word": word, "points": solution[word].points, "path": path}
            | ({"swaps": solution[word].swaps} if with_swaps else {})
            for word, path in listed.items()
        ],
        "tour": asdict(tour) if tour else None,
    }


def in_rows(cells: Sequence[Any], width: int) -> list[Sequence[Any]]:
    return [cells[at : at + width] for at in range(0, len(cells), width)]
