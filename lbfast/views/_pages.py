"""The pages, each put together from the files in page/ so that it needs no other."""

import html
import json
import posixpath
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

from lbfast.views._style import WORD_COLOURS
from lbfast.views._wording import Wording

PAGE = Path(__file__).with_name("page")
IMPORT = re.compile(r'(?<= from ")\.[^"]+(?=";)')


def grid_page(setup: dict[str, Any]) -> str:
    """`setup` is for a live page or for one solved board; page/grid/answers.js describes it."""
    return _page("grid", setup)


def box_page() -> str:
    return _page("box", {"colours": WORD_COLOURS, "wording": Wording().phrases})


def site_page(title: str | None, wording: Wording) -> str:
    phrases = wording.phrases | ({"title": title} if title else {})
    return _page("site", {"colours": WORD_COLOURS, "wording": phrases}, phrases)


def _page(folder: str, setup: dict[str, Any], phrases: dict[str, Any] | None = None) -> str:
    """Each `/* insert NAME */` in the folder's page becomes some data, a phrase, or a file."""
    data = {"setup": setup, "modules": {"imports": _modules(f"{folder}/main.js", {})}}

    def content(placeholder: re.Match[str]) -> str:
        if (name := placeholder[1]) in data:
            # Escaping "<" keeps any text in the data from ending the script element.
            return json.dumps(data[name], separators=(",", ":")).replace("<", "\\u003c")
        return html.escape(phrases[name]) if phrases and name in phrases else (PAGE / name).read_text("utf-8")

    return re.sub(r"/\* insert (\S+) \*/", content, (PAGE / folder / "page.html").read_text("utf-8"))


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    """Add a module and all that it imports, as addresses. Those have no folder, so imports go by name."""

    def by_name(relative: re.Match[str]) -> str:
        other = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative[0]))
        _modules(other, found)
        return other

    if name not in found:
        found[name] = ""
        text = IMPORT.sub(by_name, (PAGE / name).read_text("utf-8"))
        found[name] = "data:text/javascript;charset=utf-8," + quote(
            f"{text}//# sourceURL={name}", " /=,;:(){}[]'"
        )
    return found
