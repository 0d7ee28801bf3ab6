"""The two pages, each put together from the files in page/ so that it needs nothing else."""

import json
import re
from pathlib import Path
from typing import Any

from lbfast.views._style import WORD_COLOURS

PAGE = Path(__file__).with_name("page")


def grid_page(setup: dict[str, Any]) -> str:
    """`setup` has either the names of the `games`, for a live page, or all the data of one `solved` board."""
    return _page("grid.html", setup)


def box_page() -> str:
    return _page("box.html", {"colours": WORD_COLOURS})


def _page(name: str, setup: dict[str, Any]) -> str:
    # Escaping "<" keeps any text in the data from ending the script element.
    data = json.dumps(setup, separators=(",", ":")).replace("<", "\\u003c")

    def content(placeholder: re.Match[str]) -> str:
        return data if placeholder[1] == "setup" else (PAGE / placeholder[1]).read_text("utf-8")

    return re.sub(r"/\* insert (\S+) \*/", content, (PAGE / name).read_text("utf-8"))
