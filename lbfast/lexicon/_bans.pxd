cimport cython
from libc.stdint cimport uint8_t, uint32_t


cdef struct Banned:
    const uint32_t* numbers  # of the words, sorted
    Py_ssize_t count
    uint8_t* marks     # a bit for each number's low bits, with few set, which spares most searches
    uint32_t low_bits
    bint marks_suffice  # no two words of the lexicon share a mark


@cython.final
cdef class Ban:
    cdef object numbers
    cdef Py_ssize_t word_count  # of the lexicon
    cdef Banned banned
    cdef bytearray marks


cdef Ban ban_of(lexicon, exclude)


cdef inline bint is_banned(const Banned* banned, uint32_t word) noexcept nogil:
    cdef Py_ssize_t middle, low = 0, high = banned.count
    if not high or not banned.marks[(word & banned.low_bits) >> 3] >> (word & 7) & 1:
        return False
    if banned.marks_suffice:
        return True
    while low < high:
        middle = (low + high) // 2
        if banned.numbers[middle] < word:
            low = middle + 1
        else:
            high = middle
    return low < banned.count and banned.numbers[low] == word
