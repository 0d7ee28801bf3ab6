"""The box index: bit planes that say which words fit a box without reading one.

Letters are numbered commonest first. Words with the same rarest letter form a *group*, which is sorted by
falling letter mask, so that neighbours share their rare letters. A group is cut into blocks of 256.

A plane has one bit for each word of a group. Plane (x, x) says "has letter x", and plane (x, y) says "has
x next to y". A word fits a box exactly when its bit is clear in the planes of every absent letter and
every same-side bigram. Planes that would be all zeros are not stored.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from lbfast._native._bits cimport bit, count_bits, highest_bit, prefetch
from lbfast._native._bounds cimport MAX_BOX_LETTERS, MAX_WORD_BYTES
from lbfast._native._runtime cimport spend
from lbfast.lexicon._store cimport Store, span_of
from lbfast.lexicon.text._utf8 cimport Span, next_character

from itertools import pairwise

import numpy as np

from lbfast._threads import SLICE, map_on_threads, map_slices
from lbfast.lexicon import sort_by_key


cdef enum:
    AHEAD = 8             # words fetched from memory before they are read
    RECORD_LANES = 2      # a Record, in 64-bit numbers
    HUGE_PAGE = 2 << 20
    GRADE_SAMPLE = 1 << 14


DTYPES = {
    "groups": np.uint32, "planes": np.uint32, "words": np.uint64, "shared": np.uint64,
    "unfit": np.uint64, "bits": np.uint64, "floors": np.uint64,
}


cdef letter_numbers(str letters):
    if len(letters) > MAX_INDEX_LETTERS:
        raise ValueError("too many letters for one index")
    codes = [ord(letter) for letter in letters]
    letter_of = np.full(max(codes, default=0) + 1, NO_LETTER, np.uint8)
    letter_of[codes] = np.arange(len(letters))
    return letter_of


@cython.final
cdef class Planes:
    """The index whose arrays `build_arrays` made for the same `letters`."""

    def __init__(self, Store store not None, str letters, dict arrays, Planes light=None):
        self.light, self.are_light_by_rank = light, light is not None and store.has_ranks()
        self.store, self.letters, self.letter_of = store, len(letters), letter_numbers(letters)
        first_block, plane_at = arrays["groups"].copy(), arrays["planes"].copy()
        self.first_block, self.plane_at, self.floors = first_block, plane_at, arrays["floors"]
        self.record_room, self.shared = arrays["words"], arrays["shared"]
        self.unusable, self.bits = arrays["unfit"], arrays["bits"]

        cdef Py_ssize_t blocks = self.shared.shape[0]
        sizes = np.diff(first_block.astype(np.int64))
        if len(sizes) != self.letters or len(plane_at) != len(sizes) ** 3 or (sizes < 0).any():
            raise ValueError("the groups do not match the letters")
        last_plane = plane_at.reshape(len(sizes), len(sizes) ** 2).max(axis=1, initial=0)
        if (
            first_block[self.letters] != blocks or (blocks and not store.count) or blocks * BLOCK >> 32
            or self.record_room.shape[0] != blocks * BLOCK * RECORD_LANES
            or self.unusable.shape[0] != 2 * blocks * LANES or self.floors.shape[0] != NO_GRADE + 1
            or (last_plane + sizes * LANES > self.bits.shape[0]).any()
        ):
            raise ValueError("the arrays do not match the groups")
        self.records = <const Record*>&self.record_room[0] if blocks else NULL
        self.ceiling_of = grade_ceilings(self.floors)


cdef grade_ceilings(const uint64_t[::1] floors):
    """For each grade, the highest that may share a rank with it."""
    ceilings = np.empty(NO_GRADE + 1, np.uint8)
    cdef uint8_t[::1] ceiling_of = ceilings
    cdef int grade, ceiling = 0
    cdef uint64_t highest_rank
    for grade in range(NO_GRADE + 1):
        highest_rank = floors[min(grade + 1, <int>NO_GRADE)] - 1 >> LENGTH_BITS
        ceiling = max(ceiling, grade)
        while ceiling < NO_GRADE and floors[ceiling + 1] >> LENGTH_BITS <= highest_rank:
            ceiling += 1
        ceiling_of[grade] = ceiling
    return ceilings


def letter_counts(const uint64_t[::1] masks):
    """The bits set in each mask. (numpy.bitwise_count needs NumPy 2.)"""
    counts = np.empty(masks.shape[0], np.uint8)
    cdef uint8_t[::1] count = counts
    cdef Py_ssize_t word
    with nogil:
        for word in range(masks.shape[0]):
            count[word] = count_bits(masks[word])
    return counts


def words_within(const uint64_t[::1] masks, uint64_t letters):
    """The numbers of the words whose masks have no other letters."""
    numbers = np.empty(masks.shape[0], np.uint32)
    cdef uint32_t[::1] number = numbers
    cdef Py_ssize_t word, count = 0
    with nogil:
        for word in range(masks.shape[0]):
            number[count] = word
            count += not masks[word] & ~letters
    return numbers[:count]


def build_arrays(Store store not None, offered, str letters):
    """The index of those `offered` word numbers that use only `letters` and that some box can play."""
    builder = Builder(store, letters)
    masks, words, needed = builder.usable_words(offered)
    sort_by_key(masks, words)
    return builder.filled(masks, words, needed)


cdef tuple side_by_side(Py_ssize_t first, Py_ssize_t second):
    """Two zeroed arrays in one allocation, which starts on a cache line or, if it is large, on a huge page.

    A search reads them at random, and with small pages it would spend much of its time finding those.
    """
    cdef Py_ssize_t edge = (HUGE_PAGE if 8 * (first + second) > HUGE_PAGE // 2 else 64) // 8
    block = np.zeros(first + second + 2 * edge, np.uint64)
    block = block[-(block.ctypes.data // 8) % edge:]
    return block[:first], block[first:first + second]


cdef grade_floors(Store store, words):
    """The weight at which each grade starts. If a sample of the words has few enough weights, each gets a
    grade, and so do the start and the end of each rank. Otherwise the grades are finest for low weights.
    """
    sample, shift = words[::len(words) // GRADE_SAMPLE + 1], np.uint64(LENGTH_BITS)
    ranks = store.ranks[sample].astype(np.uint64)
    weights = np.sort((ranks << shift) + store.lengths[sample])
    floors = np.sort(np.concatenate([weights, ranks << shift, (ranks + np.uint64(1)) << shift]))
    floors = floors[np.diff(floors, prepend=np.uint64(0)) > 0]
    if len(floors) >= NO_GRADE:
        floors = weights[np.geomspace(1, len(weights), NO_GRADE - 1).astype(int) - 1]
    unused = np.full(NO_GRADE - len(floors), 2**62, np.uint64)
    return np.concatenate([np.zeros(1, np.uint64), floors, unused])


@cython.final
cdef class Builder:
    """Threads work on slices of the words, and never on the same block."""

    cdef Store store
    cdef int letters
    cdef const uint8_t[::1] letter_of
    cdef const uint32_t[::1] first_block
    cdef const uint32_t[:, :, ::1] plane_at
    cdef const uint64_t[::1] floors
    cdef uint64_t[::1] record_room, shared, unusable, bits

    def __init__(self, Store store, str letters):
        self.store, self.letters, self.letter_of = store, len(letters), letter_numbers(letters)

    cdef inline int letters_of(self, uint32_t word, uint8_t* out) noexcept nogil:
        """Write a word's letters and return how many, or 0 if one is doubled or not indexed."""
        cdef Span span = span_of(self.store, word)
        cdef const uint8_t* letter_of = &self.letter_of[0]
        cdef uint32_t code, codes = self.letter_of.shape[0]
        cdef int letter, previous = NO_LETTER, length = 0
        while span.begin < span.end:
            code = next_character(&span.begin, span.end)
            letter = letter_of[code] if code < codes else NO_LETTER
            if letter == NO_LETTER or letter == previous:
                return 0
            out[length] = previous = letter
            length += 1
        return length

    def usable_words(self, offered):
        """Their masks and numbers, and which planes they need."""
        if len(offered) <= SLICE:
            return self.usable_among(offered)
        parts = map_slices(lambda start, stop: self.usable_among(offered[start:stop]), len(offered))
        masks, words, needed = zip(*parts)
        return np.concatenate(masks), np.concatenate(words), np.bitwise_or.reduce(needed)

    def usable_among(self, const uint32_t[::1] offered):
        masks, words = np.empty(offered.shape[0], np.uint64), np.empty(offered.shape[0], np.uint32)
        needed = np.zeros((self.letters, self.letters), np.uint64)  # [x, y]: the groups that need it
        cdef uint64_t[::1] mask_of = masks
        cdef uint32_t[::1] kept = words
        cdef uint64_t[:, ::1] groups = needed
        cdef uint8_t[MAX_WORD_BYTES] word
        cdef Py_ssize_t i, count = 0
        cdef int k, length
        cdef uint64_t mask, group
        cdef int64_t steps = 0
        with nogil:
            for i in range(offered.shape[0]):
                length, mask = self.letters_of(offered[i], word), 0
                spend(&steps, 16 + length)
                for k in range(length):
                    mask |= bit(word[k])
                if not length or count_bits(mask) > MAX_BOX_LETTERS:
                    continue
                mask_of[count], kept[count], group = mask, offered[i], bit(highest_bit(mask))
                count += 1
                groups[word[0], word[0]] |= group
                for k in range(1, length):
                    groups[word[k - 1], word[k]] |= group
        return masks[:count], words[:count], needed

    cdef tuple layout(self, const uint64_t[::1] masks, const uint64_t[:, ::1] needed):
        """Where each group starts in `masks` and in blocks, where each plane is, and the lanes of all."""
        groups, planes = np.zeros(self.letters + 1, np.uint32), np.zeros((self.letters,) * 3, np.uint32)
        cdef uint32_t[::1] first_block = groups
        cdef uint32_t[:, :, ::1] plane_at = planes
        cdef uint64_t[MAX_INDEX_LETTERS] groups_with  # each letter
        cdef uint64_t lanes = 2 * LANES  # lane 0 means "no plane"
        cdef Py_ssize_t group, x, y, blocks, start, stop = 0
        for x in range(self.letters):
            groups_with[x] = 0
            for y in range(self.letters):
                groups_with[x] |= needed[x, y] | needed[y, x]
        edges = [0]
        for group in range(self.letters):
            start = stop
            while stop < masks.shape[0] and masks[stop] >> group == 1:
                stop += 1
            edges.append(stop)
            blocks = (stop - start + BLOCK - 1) // BLOCK
            first_block[group + 1] = first_block[group] + blocks
            for x in range(group + 1):
                for y in range(x + 1):
                    if (groups_with[x] if x == y else needed[x, y] | needed[y, x]) >> group & 1:
                        plane_at[group, x, y] = lanes
                        lanes += blocks * LANES
        if lanes >> 32:
            raise MemoryError("the words are too many for a box index")
        return edges, groups, planes, lanes

    def filled(self, masks, words, needed):
        """The arrays, for words sorted by mask."""
        edges, groups, planes, used = self.layout(masks, needed)
        blocks = int(groups[self.letters])
        records, bits = side_by_side(blocks * BLOCK * RECORD_LANES, used)
        arrays = {
            "groups": groups,
            "planes": planes.ravel(),
            "words": records,
            "shared": ~np.zeros(blocks, np.uint64),
            "unfit": ~np.zeros(2 * blocks * LANES, np.uint64),
            "bits": bits,
            "floors": grade_floors(self.store, words),
        }
        self.first_block, self.floors, self.bits = arrays["groups"], arrays["floors"], arrays["bits"]
        self.plane_at = planes
        self.record_room, self.shared, self.unusable = arrays["words"], arrays["shared"], arrays["unfit"]
        tasks = [
            (group, first, masks, words, start, stop)
            for group, (start, stop) in enumerate(pairwise(edges)) for first in range(0, stop - start, SLICE)
        ]
        map_on_threads(lambda task: self.fill(*task), tasks, 1 if len(words) < SLICE else None)
        return arrays

    def fill(
        self, int group, Py_ssize_t first, const uint64_t[::1] every_mask, const uint32_t[::1] every_word,
        Py_ssize_t start, Py_ssize_t stop,
    ):
        """Enter a slice of a group, from position `first`. Its words are those of start:stop, backward."""
        cdef Py_ssize_t slice_stop = min(stop - start, first + <Py_ssize_t>SLICE)
        cdef const uint64_t[:] masks = every_mask[start:stop][::-1][first:slice_stop]
        cdef const uint32_t[:] words = every_word[start:stop][::-1][first:slice_stop]
        cdef uint8_t[MAX_WORD_BYTES] word
        cdef Py_ssize_t i, place, last = words.shape[0] - 1, plane = self.unusable.shape[0] // 2
        cdef int k, length, width = self.letters
        cdef const uint32_t* plane_at = &self.plane_at[group, 0, 0]
        cdef Record* records = <Record*>&self.record_room[0]
        cdef uint64_t own_bit
        cdef uint64_t* lane
        cdef int64_t steps = 0
        with nogil:
            for i in range(words.shape[0]):
                prefetch(&self.store.start_of[words[min(i + 2 * AHEAD, last)]])
                prefetch(&self.store.rank_of[words[min(i + AHEAD, last)]])
                prefetch(span_of(self.store, words[min(i + AHEAD, last)]).begin)
                place = self.first_block[group] * BLOCK + first + i
                length = self.letters_of(words[i], word)
                spend(&steps, 64 + length)
                records[place] = Record(
                    masks[i], words[i], word[0], word[max(length, 1) - 1], min(length, NO_GRADE - 1),
                    self.grade_of((<uint64_t>self.store.rank_of[words[i]] << LENGTH_BITS) + length),
                )
                self.shared[place // BLOCK] &= masks[i]
                lane, own_bit = &self.bits[(first + i) // 64], bit(place % 64)
                self.unusable[place // 64] ^= own_bit
                if length >= USUAL_LENGTH:
                    self.unusable[plane + place // 64] ^= own_bit
                lane[plane_at[word[0] * (width + 1)]] |= own_bit
                for k in range(1, length):
                    lane[plane_at[word[k] * (width + 1)]] |= own_bit
                    lane[plane_at[max(word[k], word[k - 1]) * width + min(word[k], word[k - 1])]] |= own_bit

    cdef inline int grade_of(self, uint64_t weight) noexcept nogil:
        cdef int step, grade = 0
        for step in range(7, -1, -1):
            grade += (self.floors[grade + (1 << step)] <= weight) << step
        return grade
