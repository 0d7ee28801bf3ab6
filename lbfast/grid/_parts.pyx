"""Tiles, moves and scoring in the form that the grid kernels read. None changes once it is made."""

cimport cython

import numpy as np


@cython.final
cdef class Piece:
    """A tile whose spellings are strings of symbols."""

    def __init__(self, list spellings, str place, value, bint earns_bonus, bint escaped):
        if not all(spellings):
            raise ValueError("a spelling is empty")
        self.symbols = b"".join(spellings)
        self.starts = np.cumsum([0, *map(len, spellings)], dtype=np.int32)
        self.face = Face(
            opening=sum({1 << spelling[0] for spelling in spellings}),
            spellings=len(spellings),
            starts=&self.starts[0],
            symbols=self.symbols,
            value=value,
            first_only=place == "first",
            last_only=place == "last",
            earns_bonus=earns_bonus,
            escaped=escaped,
            plain=len(self.symbols) == 1 and place == "anywhere" and not earns_bonus,
        )


@cython.final
cdef class Geometry:
    """Which cells follow which, on a board of one size under one set of moves."""

    def __init__(self, int width, list neighbours):
        if not 0 < width <= len(neighbours) <= MAX_CELLS:
            raise ValueError("bad board size")
        self.cells, self.width = len(neighbours), width
        self.starts = np.cumsum([0, *map(len, neighbours)], dtype=np.int32)
        self.neighbours = np.array([cell for near in neighbours for cell in near], np.int32)
        if self.cells <= SLOTS:
            for cell, near in enumerate(neighbours):
                self.near[<int>cell] = sum([1 << other for other in near])


@cython.final
cdef class Scale:
    """A Scoring, as tables by word length."""

    def __init__(self, list multipliers, list points, bonus, int min_length):
        self.multipliers, self.points, self.bonus, self.min_length = multipliers, points, bonus, min_length
        self.by_length_alone = not any(multipliers) and not bonus


cdef int lay_out(Cell* cells, Geometry geometry, list pieces, tuple values) except -1:
    """Fill `cells`, which point into `pieces`. A value of None takes the piece's own."""
    cdef int cell
    if not len(pieces) == len(values) == geometry.cells:
        raise ValueError("the tiles do not fit the board")
    for cell in range(geometry.cells):
        cells[cell].face = &(<Piece?>pieces[cell]).face
        cells[cell].value = cells[cell].face.value if values[cell] is None else values[cell]
    return 0
