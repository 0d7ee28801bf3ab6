"""`draw`, and the picture that it returns."""

from lbfast._errors import Error
from lbfast._io import FilePath, write_file
from lbfast.boxed import BoxLike, SomeWords, as_box
from lbfast.grid import Solution
from lbfast.lexicon import dotless, given_words, is_turkish, normalise
from lbfast.views._box_svg import box_svg
from lbfast.views._grid_svg import grid_svg


class Picture:
    """An SVG picture. Notebooks show it, and `str` gives its source."""

    __module__ = "lbfast"

    def __init__(self, svg: str) -> None:
        self._svg = svg

    def save(self, path: FilePath) -> None:
        """Write the picture as an SVG file."""
        write_file(path, [self._svg.encode()])

    def _repr_svg_(self) -> str:
        return self._svg

    def __str__(self) -> str:
        return self._svg


def draw(subject: BoxLike | Solution, words: SomeWords | None = (), /) -> Picture:
    """Draw a box with a chain, or a grid solution with one word's best path. Without words, draw it bare.

    >>> str(draw("ico mre gns apl", ["pilgrimage", "enclose"]))[:4]
    '<svg'
    """
    typed = given_words("words", () if words is None else words)
    if not isinstance(subject, Solution):
        box = as_box(subject)
        chain = tuple(normalise(dotless(word) if is_turkish(box.letters) else word) for word in typed)
        return Picture(box_svg(box, chain))
    if len(typed) > 1:
        raise Error(f"a grid is drawn with one word, not {len(typed)}")
    if typed and typed[0] not in subject:
        raise Error(f"{typed[0]!r} is not on the board")
    return Picture(grid_svg(subject, subject[typed[0]] if typed else None))
