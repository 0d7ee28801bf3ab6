"""Folds into each set of letters the entries of all its supersets.

    for each letter:
        for each set without it:
            table[set] = fold(table[set], table[set with it])

1. An entry is at least a vector, and whole vectors are folded.
2. Three letters go in one pass, so each vector is loaded and stored a third as often.
3. The low letters are finished in one block, while it is in the nearest cache, before the next is begun.
"""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from lbfast._native._bits cimport VECTOR_BYTES, Vector, add16, add32, load, min8, store, vector_or


# The type of a table's cells says how they fold: the least grade, the sum of counts, or any of the bits.
ctypedef fused Cell:
    uint8_t
    uint16_t
    uint32_t
    uint64_t


cdef enum:
    NEAR_BYTES = 1 << 14


cdef inline Vector fold(const Cell* kind, Vector a, Vector b) noexcept nogil:
    if Cell is uint8_t:
        return min8(a, b)
    elif Cell is uint16_t:
        return add16(a, b)
    elif Cell is uint32_t:
        return add32(a, b)
    else:
        return vector_or(a, b)


cdef inline void fold_supersets(Cell* table, Py_ssize_t entry, Py_ssize_t size) noexcept nogil:
    """`entry` and `size` are the bytes of one entry and of the table, which has 2**letters entries."""
    cdef Py_ssize_t block = entry, at = 0
    while 8 * block <= min(size, <Py_ssize_t>NEAR_BYTES):
        block *= 8
    while at < size:
        fold_letters(<Cell*>(<char*>table + at), entry, block)
        at += block
    fold_letters(table, block, size)


cdef inline void fold_letters(Cell* table, Py_ssize_t step, Py_ssize_t size) noexcept nogil:
    """Fold every letter from the one whose sets lie `step` bytes apart."""
    cdef Py_ssize_t sets
    cdef char* block
    cdef char* at
    while step < size:
        sets, block = 8 if 8 * step <= size else 2, <char*>table
        while block < <char*>table + size:
            at = block
            while at < block + step:
                if sets == 8:
                    fold_three(table, at, step)
                else:
                    store(at, fold(table, load(at), load(at + step)))
                at += VECTOR_BYTES
            block += sets * step
        step *= sets


cdef inline void fold_three(const Cell* kind, char* at, Py_ssize_t step) noexcept nogil:
    cdef Vector v1 = load(at + step), v3 = load(at + 3 * step)
    cdef Vector v5 = load(at + 5 * step), v7 = load(at + 7 * step)
    cdef Vector v0 = fold(kind, load(at), v1), v2 = fold(kind, load(at + 2 * step), v3)
    cdef Vector v4 = fold(kind, load(at + 4 * step), v5), v6 = fold(kind, load(at + 6 * step), v7)
    v0, v1, v4, v5 = fold(kind, v0, v2), fold(kind, v1, v3), fold(kind, v4, v6), fold(kind, v5, v7)
    store(at, fold(kind, v0, v4))
    store(at + step, fold(kind, v1, v5))
    store(at + 2 * step, fold(kind, v2, v6))
    store(at + 3 * step, fold(kind, v3, v7))
    store(at + 4 * step, v4)
    store(at + 5 * step, v5)
    store(at + 6 * step, v6)
