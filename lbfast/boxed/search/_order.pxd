"""The order of chains of one length, for `prefer`.

Chains are compared by their rarest word, then by the sum of their words' weights, then word by word in the
alphabet. A word's weight is its rank and then its length, so one sum compares ranks first and letters next.
For the shortest chain every rank counts as 0, which leaves the letters and the alphabet.

A word's *heaviness* says how well a pair with that word could do. For the commonest chain it is the word's
grade. For the shortest it is how often the word repeats a letter, since a pair has at least those repeats,
the letters of the box, and the link again. So a pair that is in hand sets a *ceiling*, and no heavier word
is in one as good.
"""

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from lbfast._native._bits cimport count_bits
from lbfast.boxed.index._planes cimport LENGTH_BITS, NO_GRADE, Planes, Record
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


cdef struct Ceiling:
    Preference prefer
    int most  # heaviness; NO_GRADE rules no word out


cdef inline int heaviness(const Record* word, Preference prefer) noexcept nogil:
    cdef int repeats = word.length - count_bits(word.mask)
    return word.grade if prefer == COMMON else repeats


cdef inline uint8_t most_for_partner(Ceiling ceiling, const Record* word, uint64_t letters) noexcept nogil:
    """The highest grade, or for the shortest pair the greatest length, that can go with `word`."""
    if ceiling.prefer != SHORT:
        return ceiling.most
    return min(max(count_bits(letters) + 1 + ceiling.most - word.length, 0), <int>NO_GRADE)


cdef inline bint tighten(
    Ceiling* ceiling, Planes planes, Preference prefer, const Record* first, const Record* second
) noexcept nogil:
    """Lower the ceiling to that of a pair. False if the pair's own is higher, so that it is not the best."""
    cdef int most = first.length + second.length - count_bits(first.mask | second.mask) - 1
    if prefer == COMMON:
        most = planes.ceiling_of[max(first.grade, second.grade)]
    elif max(first.length, second.length) >= NO_GRADE - 1:  # a Record holds no greater length
        return True
    if most > ceiling.most:
        return False
    ceiling[0] = Ceiling(prefer, most)
    return True
