"""What a reading of a board's text is not sure of."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

Kind = Literal["odd", "unfinished", "short", "slip"]


class Doubt(NamedTuple):
    """
    kind        the text                             Board.parse   the page
    odd         may well be what was meant           warns         scores the board
    unfinished  has tiles to come                    refuses       scores what there is
    short       lacks values, which may be anywhere  refuses       lists the words, and dims their points
    slip        leaves unknown where something goes  refuses       draws the board, and does not score it
    """

    kind: Kind
    message: str
    cells: Iterable[int] = ()  # to mark
    before: Sequence[str] = ()  # the cells that were typed in its grid, up to the place
    typed: Sequence[str] = ()  # and those at the place

    def place_in(self, text: str) -> tuple[int, int]:
        """Where to mend it. With no better place, that is the end."""
        starts, stop = [], 0
        for cell in (*self.before, *self.typed):
            found = re.compile(re.escape(cell), re.IGNORECASE).search(text, stop)
            start, stop = found.span() if found else (stop, stop)
            starts.append(start)
        return (starts[len(self.before)], stop) if self.typed else (len(text), len(text))
