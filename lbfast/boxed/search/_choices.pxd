"""The order of chains of one or two words: by rarest word, then weight, then alphabet."""

from libc.stdint cimport uint32_t, uint64_t

from lbfast.boxed.search._chains cimport COMMON, Preference
from lbfast.boxed.index._planes cimport LENGTH_BITS, Planes, weight_of


cdef struct Choice:
    uint64_t rarest, weight
    uint32_t[2] words


cdef inline bint precedes(const Choice* a, const Choice* b) noexcept nogil:
    if a.rarest != b.rarest:
        return a.rarest < b.rarest
    if a.weight != b.weight:
        return a.weight < b.weight
    return a.words[0] < b.words[0] if a.words[0] != b.words[0] else a.words[1] < b.words[1]


cdef inline Choice choice_of(
    uint64_t weight, uint64_t next_weight, uint32_t word, uint32_t next
) noexcept nogil:
    cdef Choice choice
    choice.rarest, choice.weight = max(weight, next_weight) >> LENGTH_BITS, weight + next_weight
    choice.words[0], choice.words[1] = word, next
    return choice


cdef inline uint64_t weigh(Planes planes, Preference prefer, uint32_t word) noexcept nogil:
    return weight_of(planes.store, word) if prefer == COMMON else planes.store.length_of[word]


cdef inline bint is_perfect(Planes planes, const uint32_t* pair, int letters) noexcept nogil:
    """Whether two words repeat only the letter that links them, so that no pair is shorter."""
    return planes.store.length_of[pair[0]] + planes.store.length_of[pair[1]] == letters + 1


cdef inline Choice no_choice() noexcept nogil:
    return choice_of(<uint64_t>1 << 63, 0, 0, 0)


cdef inline void consider(Choice* best, Choice choice) noexcept nogil:
    if precedes(&choice, best):
        best[0] = choice
