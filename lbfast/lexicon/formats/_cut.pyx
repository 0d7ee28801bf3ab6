"""Cuts the word and the number out of each *regular* row of a table, on every core.

A regular row is one line that is no comment, with quotes only around whole cells, and a plain decimal number
or none. Python reads the rest.
"""

from libc.math cimport NAN, pow
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memchr, memcmp, memcpy

from lbfast._native._runtime cimport spend
from lbfast.lexicon.text._utf8 cimport NEWLINE, Span

import numpy as np

from lbfast._threads import map_on_threads
from lbfast.lexicon.text import count_lines, part_edges


cpdef enum Kind:
    EMPTY = 0
    WHOLE = 1      # regular, with a whole number or none
    DECIMAL = 2    # regular, with a point that cannot be one that groups thousands
    IRREGULAR = 3


cdef enum:
    MOST_DIGITS = 19  # that fit 64 bits
    NO_BREAK_SPACE = 0xA0


cdef struct Columns:
    uint8_t separator
    int word, number, width  # `number` is -1 for none
    Span header              # the word column's name, which marks a repeated header


cdef inline bint is_space(uint8_t byte) noexcept nogil:
    return byte == c" " or byte == c"\t"


cdef inline Span stripped(const uint8_t* begin, const uint8_t* end) noexcept nogil:
    while begin < end and is_space(begin[0]):
        begin += 1
    while begin < end and is_space((end - 1)[0]):
        end -= 1
    return Span(begin, end)


cdef inline int read_digits(const uint8_t** cursor, const uint8_t* end, uint64_t* number) noexcept nogil:
    cdef int digits = 0
    while cursor[0] < end and <uint8_t>(cursor[0][0] - c"0") < 10 and digits <= MOST_DIGITS:
        number[0] = 10 * number[0] + (cursor[0][0] - c"0")
        cursor[0] += 1
        digits += 1
    return digits


cdef inline Kind read_number(Span cell, double* value) noexcept nogil:
    """Read 12, -1.5 or 2e-05. A cell such as 1.234 is irregular, because its point may group thousands."""
    cdef const uint8_t* at = cell.begin + (cell.begin[0] == c"-")
    cdef const uint8_t* first = at
    cdef uint64_t mantissa = 0, power = 0
    cdef int decimals = 0, exponent = 0, digits = read_digits(&at, cell.end, &mantissa)
    cdef bint shrinks
    if at < cell.end and at[0] == c".":
        at += 1
        decimals = read_digits(&at, cell.end, &mantissa)
        if decimals == 3 and digits <= 3 and first[0] != c"0" and at == cell.end:
            return IRREGULAR
    if at + 2 < cell.end and at[0] | 32 == c"e" and (at[1] == c"-" or at[1] == c"+"):
        shrinks = at[1] == c"-"
        at += 2
        if read_digits(&at, cell.end, &power) > 2:
            return IRREGULAR
        exponent = -<int>power if shrinks else <int>power
    if at < cell.end or not digits or digits + decimals - (first[0] == c"0") > MOST_DIGITS:
        return IRREGULAR
    value[0] = mantissa
    if exponent < decimals:  # dividing by an exact power rounds as Python's float does
        value[0] /= pow(10, decimals - exponent)
    elif exponent > decimals:
        value[0] *= pow(10, exponent - decimals)
    if first != cell.begin:
        value[0] = -value[0]
    return DECIMAL if decimals else WHOLE


cdef inline const uint8_t* closing_quote(const uint8_t* at, const uint8_t* end) noexcept nogil:
    """The one that ends the cell which opens `at`, or `end`. Two together stand for one."""
    at += 1
    while at < end and (at[0] != c'"' or (at + 1 < end and at[1] == c'"')):
        at += 1 + (at[0] == c'"')
    return at


cdef inline Kind read_row(
    Span line, const Columns* columns, Span* word, double* value, uint8_t* cells
) noexcept nogil:
    """`cells` gets the place of the last that is not empty, counted from 1."""
    cdef bint spaced = columns.separator == c" "
    cdef Span field, number = Span(NULL, NULL), content = stripped(line.begin, line.end)
    cdef const uint8_t* at = content.begin if spaced else line.begin
    cdef const uint8_t* begin
    cdef int column = 0
    if content.begin == content.end:
        return EMPTY
    if content.begin[0] in b"#/%;":
        return IRREGULAR
    while True:
        begin = at
        while at < content.end and at[0] != columns.separator and at[0] != c'"':
            if spaced and at[0] == c"\t":
                break
            if spaced and at[0] == NO_BREAK_SPACE and (at - 1)[0] == 0xC2:
                return IRREGULAR
            at += 1
        field = stripped(begin, at)
        if at < content.end and at[0] == c'"':
            if spaced or field.begin != field.end:
                return IRREGULAR
            begin, at = at + 1, closing_quote(at, content.end) + 1
            if at > content.end or (at < content.end and at[0] != columns.separator):
                return IRREGULAR
            field = stripped(begin, at - 1)
            if column == columns.word and memchr(field.begin, c'"', field.end - field.begin):
                return IRREGULAR
        if field.begin != field.end:
            cells[0] = min(column + 1, 255)
        if column == columns.word:
            word[0] = field
        elif column == columns.number:
            number = field
        column += 1
        if at >= content.end:
            break
        at = stripped(at, content.end).begin if spaced else at + 1
    if word.begin == word.end:
        return IRREGULAR
    if spaced and columns.number >= 0 and columns.word == columns.width - 1 and column > columns.width:
        return IRREGULAR  # a phrase
    if word.end - word.begin == columns.header.end - columns.header.begin:
        if not memcmp(word.begin, columns.header.begin, word.end - word.begin):
            return IRREGULAR
    return WHOLE if number.begin == number.end else read_number(number, value)


def cut(bytes text not None, str separator, int word, number, int width, bytes header not None):
    """The word of each regular row on its own line, other lines being empty; and for each line its
    number or NaN, its Kind, where it starts in `text`, and how many cells it has.
    """
    cdef Columns columns = Columns(
        ord(separator), word, -1 if number is None else number, width,
        Span(header, <const uint8_t*>header + len(header)),
    )

    def cut_part(edges):
        cdef Py_ssize_t line = 0, start = edges[0], stop = edges[1], count = count_lines(text, start, stop)
        arrays = np.empty(stop - start + 1, np.uint8), *(np.zeros(count, t) for t in "f8 u1 u4 u1".split())
        cdef uint8_t[::1] words = arrays[0], kinds = arrays[2], cells = arrays[4]
        cdef double[::1] values = arrays[1]
        cdef uint32_t[::1] starts = arrays[3]
        cdef const uint8_t* base = text
        cdef const uint8_t* end
        cdef Py_ssize_t used = 0
        cdef int64_t steps = 0
        cdef Span found
        with nogil:
            for line in range(count):
                end = <const uint8_t*>memchr(base + start, NEWLINE, stop - start)
                if not end:
                    end = base + stop
                found, values[line], starts[line] = Span(NULL, NULL), NAN, start
                kinds[line] = read_row(Span(base + start, end), &columns, &found, &values[line], &cells[line])
                if kinds[line] == WHOLE or kinds[line] == DECIMAL:
                    memcpy(&words[used], found.begin, found.end - found.begin)
                    used += found.end - found.begin
                words[used] = NEWLINE
                used += 1
                spend(&steps, 8 + end - base - start)
                start = end + 1 - base
        return arrays[0][:used], *arrays[1:]

    words, *by_line = zip(*map_on_threads(cut_part, part_edges(text)))
    return b"".join(words), *map(np.concatenate, by_line)
