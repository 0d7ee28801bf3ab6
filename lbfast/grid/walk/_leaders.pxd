"""The best few words so far, in a binary heap that has the worst of them on top."""

from libc.stdint cimport int64_t, uint32_t


cdef struct Leader:
    int64_t points
    uint32_t word  # its number. Of two words with the same points, the lower is the better


cdef inline bint is_worse(Leader a, Leader b) noexcept nogil:
    return a.points < b.points or (a.points == b.points and a.word > b.word)


cdef inline int64_t points_to_beat(Leader worst, uint32_t word) noexcept nogil:
    return worst.points + (word > worst.word)


cdef inline void add_leader(Leader* heap, Py_ssize_t count, Leader new) noexcept nogil:
    cdef Py_ssize_t at = count
    while at and is_worse(new, heap[(at - 1) // 2]):
        heap[at] = heap[(at - 1) // 2]
        at = (at - 1) // 2
    heap[at] = new


cdef inline void replace_worst(Leader* heap, Py_ssize_t count, Leader new) noexcept nogil:
    cdef Py_ssize_t child, at = 0
    while 2 * at + 1 < count:
        child = 2 * at + 1
        child += child + 1 < count and is_worse(heap[child + 1], heap[child])
        if not is_worse(heap[child], new):
            break
        heap[at] = heap[child]
        at = child
    heap[at] = new
