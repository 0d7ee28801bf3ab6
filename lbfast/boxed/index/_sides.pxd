"""A box as the search sees it, and the ways to read one."""

from cpython.unicode cimport PyUnicode_GET_LENGTH, PyUnicode_READ_CHAR
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from lbfast._native._bits cimport bit
from lbfast._native._bounds cimport MAX_BOX_LETTERS
from lbfast.boxed.index._planes cimport NO_LETTER, Planes


cdef enum:
    USUAL_LETTERS = 12
    DOTLESS_I = 0x131


cdef struct Sides:
    uint64_t letters                 # as a mask of the index
    int count
    uint8_t[MAX_BOX_LETTERS] letter  # in the order given
    uint8_t[MAX_BOX_LETTERS] side


cdef inline int letter_number(Planes planes, uint32_t code) noexcept:
    return planes.letter_of[code] if code < planes.letter_of.shape[0] else NO_LETTER


cdef inline bint add_letter(Sides* box, int letter, int side) noexcept:
    if letter == NO_LETTER or box.letters & bit(letter) or box.count == MAX_BOX_LETTERS:
        return False
    box.letters |= bit(letter)
    box.letter[box.count], box.side[box.count] = letter, side
    box.count += 1
    return True


cdef inline bint read_sides(Planes planes, object sides, Sides* box, bint typed) except -1:
    """Read the sides of a Box, or a sequence as it was `typed`. False if the index lacks a letter."""
    cdef int side = 0
    cdef Py_UCS4 code
    box.letters = box.count = 0
    for letters in sides:
        if type(letters) is not str or not letters:
            return False
        for code in <str>letters:
            if not add_letter(box, (typed_letter if typed else letter_number)(planes, code), side):
                return False
        side += 1
    return 1 < side < box.count if typed else side > 0


cdef inline bint read_plain(Planes planes, object given, Sides* box) except -1:
    """Read a box in its plainest forms, just as Box would. False leaves it to Box."""
    if isinstance(given, str):
        return read_plain_text(planes, <str>given, box)
    return (type(given) is list or type(given) is tuple) and read_sides(planes, given, box, True)


cdef inline int typed_letter(Planes planes, uint32_t code) noexcept:
    """The number of a letter that is read the same wherever it stands, or NO_LETTER."""
    if ord("A") <= code <= ord("Z"):
        code += ord("a") - ord("A")
    elif code == DOTLESS_I:  # it changes how I is read
        return NO_LETTER
    elif code >= 0x300 and not 0x370 <= code < 0x483:  # NFC might join it to its neighbour
        return NO_LETTER
    return letter_number(planes, code)


cdef inline bint read_plain_text(Planes planes, str text, Sides* box) noexcept:
    """Read "abc def", "ABC-DEF", "abc,def" or twelve letters in a run."""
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
        elif not add_letter(box, typed_letter(planes, code), side):
            return False
    if side == 0:
        for i in range(box.count):
            box.side[i] = i // 3
        return box.count == USUAL_LETTERS
    return side_start < box.count and side + 1 < box.count
