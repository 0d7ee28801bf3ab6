"""Reads a user's own boxes."""

from pathlib import Path

import lbfast
from lbfast._errors import located
from lbfast._text import read_text


def read_boxes(path: Path) -> list[str]:
    """A box a line, in the plain spelling. Blank lines and # comments are passed over."""
    boxes = []
    with located(str(path)):
        for number, line in enumerate(read_text(path).splitlines(), 1):
            if line.strip()[:1] not in "#":
                with located(f"line {number}"):
                    boxes.append(str(lbfast.Box(line)))
        if not boxes:
            raise lbfast.Error("there are no boxes in it")
    return boxes
