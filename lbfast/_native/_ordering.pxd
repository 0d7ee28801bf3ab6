"""Sorts a short list of numbers, without the GIL and with no memory of its own."""

from libc.stdint cimport uint32_t
from libc.string cimport memset


cdef inline const uint32_t* in_order(uint32_t* numbers, uint32_t* spare, Py_ssize_t count) noexcept nogil:
    """A radix sort from the lowest bits up. The result is in one array or the other."""
    cdef uint32_t[65] place
    cdef uint32_t digit, bits = 0
    cdef Py_ssize_t i
    cdef int shift = 0
    for i in range(count):
        bits |= numbers[i]
    while shift < 32 and bits >> shift:
        memset(place, 0, sizeof(place))
        for i in range(count):
            place[(numbers[i] >> shift & 63) + 1] += 1
        for i in range(64):
            place[i + 1] += place[i]
        for i in range(count):
            digit = numbers[i] >> shift & 63
            spare[place[digit]] = numbers[i]
            place[digit] += 1
        numbers, spare, shift = spare, numbers, shift + 6
    return numbers


cdef inline Py_ssize_t position_of(uint32_t number, const uint32_t* numbers, Py_ssize_t count) noexcept nogil:
    """Where `number` is among sorted `numbers`. The search has no branch to mispredict."""
    cdef Py_ssize_t low = 0
    while count > 1:
        low += (count >> 1) * (numbers[low + (count >> 1)] <= number)
        count -= count >> 1
    return low
