"""Sorts a short list of numbers, without the GIL and with no memory of its own."""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset


ctypedef fused Number:
    uint32_t
    uint64_t  # only its lower half is compared, so the upper can say what it stands for


cdef inline const Number* in_order(Number* numbers, Number* spare, Py_ssize_t count) noexcept nogil:
    """A radix sort from the lowest bits up. The result is in one array or the other."""
    cdef uint32_t[65] place
    cdef uint32_t digit, bits = 0
    cdef Py_ssize_t i
    cdef int shift = 0
    for i in range(count):
        bits |= <uint32_t>numbers[i]
    while shift < 32 and bits >> shift:
        memset(place, 0, sizeof(place))
        for i in range(count):
            place[(<uint32_t>numbers[i] >> shift & 63) + 1] += 1
        for i in range(64):
            place[i + 1] += place[i]
        for i in range(count):
            digit = <uint32_t>numbers[i] >> shift & 63
            spare[place[digit]] = numbers[i]
            place[digit] += 1
        numbers, spare, shift = spare, numbers, shift + 6
    return numbers
