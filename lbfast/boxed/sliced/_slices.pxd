"""The arrangements that are still *pending*, packed into *slices* of 256, with a bit of a vector for each.

A slice has a *row* for each bigram, or two letters in a row, which is set where the two are on different
sides. To pack a slice, the arrangements' codes (two bits for each letter's side) are transposed into 24
vectors.
"""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from lbfast._native._bits cimport (
    Vector, count_bits, load, repeated, shift_down, shift_up, store, take_lowest, vector_and, vector_or,
    vector_without, vector_xor,
)


cdef enum:
    LETTERS = 12
    EVERY_LETTER = (1 << LETTERS) - 1
    ARRANGEMENTS = 15400
    SLICE = 256
    SLICES = 61
    LENGTHS = 256   # a minimal chain has fewer words

    NO_ROW = 66     # after the rows of the bigrams: one with no bits,
    WHOLE_ROW = 67  # and one with a bit for each arrangement of the slice
    ROWS = 68


cdef struct Slices:
    const uint32_t* codes  # by arrangement
    Py_ssize_t count       # of the arrangements that were pending when the slices were last packed
    uint16_t* numbers      # those arrangements; SLICE more can be written
    Vector* rows           # [slice, row]
    Vector* pending        # by slice: those that are not yet decided
    int64_t* tally         # by length: how many have been decided
    uint8_t* lengths       # by arrangement, or NULL if they are not wanted


cdef inline int row_of(int x, int y) noexcept nogil:
    return NO_ROW if x == y else max(x, y) * (max(x, y) - 1) // 2 + min(x, y)


cdef inline Py_ssize_t slice_count(const Slices* slices) noexcept nogil:
    return (slices.count + SLICE - 1) // SLICE


cdef inline void transpose(Vector* matrix) noexcept nogil:
    """In each 32-bit column of 32 vectors, bit i of vector j becomes bit j of vector i."""
    swap_blocks(matrix, 16, 0x0000FFFF0000FFFFu)
    swap_blocks(matrix, 8, 0x00FF00FF00FF00FFu)
    swap_blocks(matrix, 4, 0x0F0F0F0F0F0F0F0Fu)
    swap_blocks(matrix, 2, 0x3333333333333333u)
    swap_blocks(matrix, 1, 0x5555555555555555u)


cdef inline void swap_blocks(Vector* matrix, int size, uint64_t low_halves) noexcept nogil:
    cdef Vector changed
    cdef int i, low
    for i in range(16):
        low = i // size * 2 * size + i % size
        changed = vector_xor(shift_down(matrix[low], size), matrix[low + size])
        changed = vector_and(changed, repeated(low_halves))
        matrix[low + size] = vector_xor(matrix[low + size], changed)
        matrix[low] = vector_xor(matrix[low], shift_up(changed, size))


cdef inline int transposed_place(int nth) noexcept nogil:
    """Which 32-bit number of a matrix goes with bit `nth` of each vector of its transpose."""
    return (nth & 31) * 8 + (nth >> 5)


cdef inline void pack(
    Vector* rows, const uint32_t* codes, const uint16_t* numbers, Py_ssize_t count, Py_ssize_t stride
) noexcept nogil:
    """Make the rows of one slice, from `count` of the `numbers`, which lie `stride` apart."""
    cdef uint32_t[SLICE] matrix
    cdef Vector[32] sides
    cdef int i, x, y, row = 0
    if count < SLICE:
        memset(matrix, 0, sizeof(matrix))
    for i in range(count):
        matrix[transposed_place(i)] = codes[numbers[i * stride]] | 1u << 2 * LETTERS
    for i in range(32):
        sides[i] = load(matrix + 8 * i)
    transpose(sides)
    for x in range(LETTERS):
        for y in range(x):
            rows[row] = vector_or(
                vector_xor(sides[2 * x], sides[2 * y]), vector_xor(sides[2 * x + 1], sides[2 * y + 1])
            )
            row += 1
    rows[NO_ROW], rows[WHOLE_ROW] = repeated(0), sides[2 * LETTERS]


cdef inline void pack_all(Slices* slices, Vector* rows) noexcept nogil:
    cdef Py_ssize_t nth, count
    slices.rows = rows
    for nth in range(slice_count(slices)):
        count = min(slices.count - nth * SLICE, <Py_ssize_t>SLICE)
        pack(rows + nth * ROWS, slices.codes, slices.numbers + nth * SLICE, count, 1)
        slices.pending[nth] = rows[nth * ROWS + WHOLE_ROW]


cdef inline Py_ssize_t count_pending(const Slices* slices) noexcept nogil:
    cdef Py_ssize_t nth, count = 0
    for nth in range(slice_count(slices)):
        count += count_of(slices.pending[nth])
    return count


cdef inline int count_of(Vector arrangements) noexcept nogil:
    cdef uint64_t[4] lanes
    store(lanes, arrangements)
    return count_bits(lanes[0]) + count_bits(lanes[1]) + count_bits(lanes[2]) + count_bits(lanes[3])


cdef inline void keep_pending(Slices* slices) noexcept nogil:
    """Leave only the pending arrangements in `numbers`. The slices must then be packed again."""
    cdef uint64_t[4] lanes
    cdef Py_ssize_t nth, kept = 0
    cdef uint16_t* numbers = slices.numbers
    cdef uint64_t bits
    cdef int lane
    for nth in range(slice_count(slices)):
        store(lanes, slices.pending[nth])
        for lane in range(4):
            bits = lanes[lane]
            while bits:
                numbers[kept] = numbers[nth * SLICE + lane * 64 + take_lowest(&bits)]
                kept += 1
    slices.count = kept


cdef inline void decide(Slices* slices, Py_ssize_t nth, Vector arrangements, int length) noexcept nogil:
    """Give a length, or 0 for no solution, to those of some arrangements of a slice that are pending."""
    cdef uint64_t[4] lanes
    cdef int lane
    arrangements = vector_and(arrangements, slices.pending[nth])
    slices.pending[nth] = vector_without(arrangements, slices.pending[nth])
    slices.tally[length] += count_of(arrangements)
    if slices.lengths:
        store(lanes, arrangements)
        for lane in range(4):
            while lanes[lane]:
                slices.lengths[slices.numbers[nth * SLICE + lane * 64 + take_lowest(&lanes[lane])]] = length
