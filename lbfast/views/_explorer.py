"""The board explorer: one self-contained page, put together from the files in page/."""

import json
import re
from pathlib import Path
from typing import Any

from lbfast.grid import Found, Solution, Tour
from lbfast.grid._solution import ORDERS
from lbfast.views._labels import tile_label, totals

PAGE = Path(__file__).with_name("page")
MOST_PATHS = 100  # shown for one word


def explorer_page(solution: Solution, tour: Tour | None, order: str) -> str:
    """The page, with its list in `order`. It has a tour to play if one is given."""
    # Escaping "<" keeps any text in the data from ending the script element.
    data = json.dumps(_model(solution, tour, order), separators=(",", ":")).replace("<", "\\u003c")

    def content(placeholder: re.Match[str]) -> str:
        return data if placeholder[1] == "data" else (PAGE / placeholder[1]).read_text("utf-8")

    return re.sub(r"/\* insert (\S+) \*/", content, (PAGE / "explorer.html").read_text("utf-8"))


def _model(solution: Solution, tour: Tour | None, order: str) -> dict[str, Any]:
    number = {word: nth for nth, word in enumerate(solution)}
    orders = {by: [number[word] for word in solution.sorted(by)] for by in ORDERS}
    steps = (
        [{"path": step.path, "words": [number[word] for word in step.words]} for step in tour.steps]
        if tour
        else []
    )
    if steps:
        orders["tour"] = [word for step in steps for word in step["words"]]
    ignored = dict(solution.board.ignored)
    return {
        "width": solution.board.width,
        "tiles": [
            {
                "label": tile_label(tile),
                "value": tile.value,
                "hole": not tile.spellings,
                "ignored": ignored.get(cell),
            }
            for cell, tile in enumerate(solution.tiles)
        ],
        "totals": totals(solution),
        "words": list(map(_word, solution.values())),
        "orders": orders,
        "order": order if order in orders else "points",
        "tour": {"steps": steps, "length": tour.length, "optimal": tour.optimal} if tour and steps else None,
    }


def _word(found: Found) -> dict[str, Any]:
    others = [path for path in found.paths[:MOST_PATHS] if path != found.path]
    return {
        "word": found.word,
        "points": found.points,
        "paths": [found.path, *others[: MOST_PATHS - 1]],
        "pathCount": len(found.paths),
        "cells": sorted({cell for path in found.paths for cell in path}),
    }
