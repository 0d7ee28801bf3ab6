"""The order of chains of one length, for `prefer`.

Chains are compared by their rarest word, then by the sum of their words' weights, then word by word in the
alphabet. A word's weight is its rank and then its length, so one sum compares ranks first and letters next.
For the shortest chain every rank counts as 0, which leaves the letters and the alphabet.
"""

from libc.stdint cimport uint32_t, uint64_t

from lbfast.boxed.index._planes cimport LENGTH_BITS
from lbfast.lexicon._store cimport Store


cdef enum Preference:
    FIRST_FOUND = 0
    SHORT = 1
    COMMON = 2


cdef extern from *:
    const uint64_t NO_WAY "((uint64_t)1 << 63)"  # a rank or a weight above any


cdef struct Standing:  # where a chain comes in the order
    uint64_t rarest, weight
    uint32_t[2] words  # its first two, by number; a lower number is earlier in the alphabet


cdef inline uint64_t rarity(Store store, Preference prefer, uint32_t word) noexcept nogil:
    return store.rank_of[word] if prefer == COMMON else 0


cdef inline uint64_t weigh(Store store, Preference prefer, uint32_t word) noexcept nogil:
    return (rarity(store, prefer, word) << LENGTH_BITS) + store.length_of[word]


cdef inline bint precedes(const Standing* a, const Standing* b) noexcept nogil:
    if a.rarest != b.rarest:
        return a.rarest < b.rarest
    if a.weight != b.weight:
        return a.weight < b.weight
    return a.words[0] < b.words[0] if a.words[0] != b.words[0] else a.words[1] < b.words[1]


cdef inline Standing standing_of(
    uint32_t word, uint64_t weight, uint32_t next_word, uint64_t next_weight
) noexcept nogil:
    cdef Standing standing
    standing.rarest, standing.weight = max(weight, next_weight) >> LENGTH_BITS, weight + next_weight
    standing.words[0], standing.words[1] = word, next_word
    return standing


cdef inline Standing last_standing() noexcept nogil:
    return standing_of(0, NO_WAY, 0, 0)


cdef inline void consider(
    Standing* best, Store store, Preference prefer, uint32_t first, uint32_t second
) noexcept nogil:
    """Keep a pair if it precedes `best`. Chains of one word are compared as pairs of that word twice."""
    cdef Standing pair = standing_of(first, weigh(store, prefer, first), second, weigh(store, prefer, second))
    if precedes(&pair, best):
        best[0] = pair
