"""Reads the plainest form of a board, which is also the commonest. _notation.py reads all the rest."""

from libc.math cimport sqrt

from lbfast._native._bounds cimport MAX_CELLS


cdef enum:
    LOWER_CASE = 32  # the bit that a small letter has in ASCII, and its capital lacks


cdef tuple LETTERS = tuple("abcdefghijklmnopqrstuvwxyz")


def plain_square(given):
    """The tiles and the width of a square of a to z, in one run or with a space between its rows."""
    cdef str text = str(given)
    cdef Py_ssize_t at, size = len(text), side = <Py_ssize_t>sqrt(size), cell = 0, qus = 0
    cdef bint has_spaces = size != side * side
    cdef unsigned letter, previous = 0
    if not 0 < side * side <= MAX_CELLS or (has_spaces and size != side * side + side - 1):
        return None
    cdef list names = [None] * (side * side)
    for at in range(size):
        if has_spaces and at % (side + 1) == side:
            if text[at] != " ":
                return None
            continue
        letter = ord(text[at]) | LOWER_CASE
        if not ord("a") <= letter <= ord("z"):
            return None
        names[cell] = LETTERS[letter - ord("a")]
        cell, qus, previous = cell + 1, qus + (previous == ord("q") and letter == ord("u")), letter
    if not has_spaces and qus >= 2 * side - 1:  # qu is one tile where that makes a smaller square
        return None
    return tuple(names), side
