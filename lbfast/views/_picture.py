"""`draw`, and the picture that it returns."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from lbfast._errors import Error
from lbfast._files import AnyPath, write_atomically
from lbfast.boxed._box import BoxLike, as_box
from lbfast.lexicon._spelling import typed_words

if TYPE_CHECKING:
    from lbfast.grid import Solution


class Picture:
    """An SVG picture. Notebooks show it, and `str` gives its source."""

    __module__ = "lbfast"

    def __init__(self, svg: str) -> None:
        self._svg = svg

    def save(self, path: AnyPath) -> None:
        """Write the picture as an SVG file."""
        write_atomically(path, [self._svg.encode()])

    def _repr_svg_(self) -> str:
        return self._svg

    def __str__(self) -> str:
        return self._svg


def draw(subject: BoxLike | Solution, words: str | Iterable[str] | None = (), /) -> Picture:
    """Draw a box with a chain, or a grid solution with one word's best path. Without words, draw it bare.

    >>> str(draw("ico mre gns apl", ["pilgrimage", "enclose"]))[:4]
    '<svg'
    """
    from lbfast.grid import Solution  # here, so that importing lbfast does not load the grid engine
    from lbfast.views._box_svg import box_svg
    from lbfast.views._grid_svg import grid_svg

    typed = typed_words("words", () if words is None else words)
    if not isinstance(subject, Solution):
        return Picture(box_svg(as_box(subject), typed))
    if len(typed) > 1:
        raise Error(f"a grid is drawn with one word, not {len(typed)}")
    if typed and typed[0] not in subject:
        raise Error(f"{typed[0]!r} is not on the board")
    return Picture(grid_svg(subject, subject[typed[0]] if typed else None))
