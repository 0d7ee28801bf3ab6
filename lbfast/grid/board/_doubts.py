"""What a reading of a board's text is not sure of."""

from collections.abc import Iterable
from typing import Literal, NamedTuple


class Doubt(NamedTuple):
    """
    kind        the text                             Board.parse   the page
    odd         may well be what was meant           warns         scores the board
    unfinished  is right so far, and stops short     refuses       scores what there is
    slip        leaves unknown where something goes  refuses       draws the board, and does not score it
    """

    kind: Literal["odd", "unfinished", "slip"]
    message: str
    cells: Iterable[int] = ()  # to mark
