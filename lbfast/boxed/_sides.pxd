"""A box as the search sees it, and the two ways to read one."""

from cpython.unicode cimport PyUnicode_GET_LENGTH, PyUnicode_READ_CHAR
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from lbfast._native cimport bit
from lbfast.boxed._planes cimport NO_LETTER, Planes
from lbfast.boxed._table cimport MAX_LETTERS


cdef struct Sides:
    uint64_t letters                # as a mask of the index
    int count
    uint8_t[MAX_LETTERS] letter     # in the order given
    uint8_t[MAX_LETTERS] side


cdef inline int letter_number(Planes planes, uint32_t code) noexcept:
    return planes.letter_of[code] if code < planes.letter_of.shape[0] else NO_LETTER


cdef inline bint add_letter(Sides* box, int letter, int side) noexcept:
    if letter == NO_LETTER or box.letters & bit(letter) or box.count == MAX_LETTERS:
        return False
    box.letters |= bit(letter)
    box.letter[box.count], box.side[box.count] = letter, side
    box.count += 1
    return True


cdef inline bint read_sides(Planes planes, tuple sides, Sides* box) except -1:
    """Read the sides of a Box. False if the index lacks one of its letters."""
    cdef int side
    cdef Py_UCS4 code
    box.letters = box.count = 0
    for side in range(len(sides)):
        for code in <str?>sides[side]:
            if not add_letter(box, letter_number(planes, code), side):
                return False
    return box.count > 0


cdef inline bint read_plain_text(Planes planes, str text, Sides* box) noexcept:
    """Read "abc def", "ABC-DEF", "abc,def" or twelve letters in a run. False leaves it to Box."""
    cdef Py_ssize_t i
    cdef uint32_t code
    cdef int side = 0, side_start = 0
    box.letters = box.count = 0
    for i in range(PyUnicode_GET_LENGTH(text)):
        code = PyUnicode_READ_CHAR(text, i)
        if code == ord(" ") or code == ord("-") or code == ord(","):
            if box.count == side_start:
                return False
            side, side_start = side + 1, box.count
            continue
        if ord("A") <= code <= ord("Z"):
            code += ord("a") - ord("A")
        elif code >= 0x300 and not 0x370 <= code < 0x483:  # NFC might join it to its neighbour
            return False
        if not add_letter(box, letter_number(planes, code), side):
            return False
    if side == 0:
        for i in range(box.count):
            box.side[i] = i // 3
        return box.count == 12
    return side_start < box.count and side + 1 < box.count
