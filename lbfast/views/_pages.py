"""The two pages, each put together from the files in page/ so that it needs nothing else."""

import json
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

from lbfast.views._style import WORD_COLOURS

PAGE = Path(__file__).with_name("page")


def grid_page(setup: dict[str, Any]) -> str:
    """`setup` is for a live page or for one solved board; page/grid/answers.js describes it."""
    return _page("grid", setup)


def box_page() -> str:
    return _page("box", {"colours": WORD_COLOURS})


def _page(folder: str, setup: dict[str, Any]) -> str:
    """The page in `folder`, with its modules and the common ones in an import map."""
    modules = [*sorted(PAGE.glob("common/*.js")), *sorted(PAGE.glob(f"{folder}/*.js"))]
    data = {"setup": setup, "modules": {"imports": dict(map(_mapped, modules))}}

    def content(placeholder: re.Match[str]) -> str:
        if placeholder[1] not in data:
            return (PAGE / placeholder[1]).read_text("utf-8")
        # Escaping "<" keeps any text in the data from ending the script element.
        return json.dumps(data[placeholder[1]], separators=(",", ":")).replace("<", "\\u003c")

    return re.sub(r"/\* insert (\S+) \*/", content, (PAGE / folder / "page.html").read_text("utf-8"))


def _mapped(module: Path) -> tuple[str, str]:
    """A module's name, and its text as an address. That has no folder, so it imports others by name."""
    name, text = f"{module.parent.name}/{module.name}", module.read_text("utf-8")
    text = text.replace(' from "../', ' from "').replace(' from "./', f' from "{module.parent.name}/')
    return name, "data:text/javascript;charset=utf-8," + quote(f"{text}//# sourceURL={name}", " /=,;:(){}[]'")
