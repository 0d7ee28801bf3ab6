"""Which words could be on a board."""

from collections import defaultdict
from itertools import pairwise

from lbfast.grid.board._board import Board
from lbfast.grid.board._paths import neighbours
from lbfast.grid.board._rules import Rules
from lbfast.grid.board._tiles import BLANK
from lbfast.lexicon import Need


def need_of(board: Board, rules: Rules, swaps: int) -> Need:
    """A letter may be followed by the next in its tile, and a tile's last by the first of a neighbour's."""
    tiles, followers = board.tiles, defaultdict[str, str](str)
    spellings = [[rules.readings.get(one, one) for one in tile.spellings if one != BLANK] for tile in tiles]
    for own, near in zip(spellings, neighbours(board.height, board.width, rules.moves)):
        for spelling in own:
            for letter, following in pairwise(spelling):
                followers[letter] += following
            followers[spelling[-1]] += "".join([other[0] for cell in near for other in spellings[cell]])
    return Need(followers, swaps + sum(BLANK in tile.spellings for tile in tiles))
