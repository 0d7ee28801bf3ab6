"""Sorts 64 bytes of UTF-8 at a time into line ends and kinds of letter, with a bit for each byte.

ASCII is sorted by vector comparisons. Every other character is looked up in a LetterTable.
"""

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from lbfast._native._bits cimport (
    Vector, bit, equal8, highest_bit, load, min8, repeated, shift_up, store, take_lowest, top_bits,
    vector_and, vector_or,
)
from lbfast.lexicon.text._letters cimport NO_WORD, LetterTable, look_up
from lbfast.lexicon.text._utf8 cimport NEWLINE, next_valid_character


cdef enum:
    BLOCK = 64
    RETURN = 13
    CASE_BIT = 32


cdef struct Block:
    const uint8_t* bytes
    const uint8_t* limit     # that a character which starts in the block may be read up to
    uint8_t[BLOCK] padded    # stands in for the last bytes of a text, with newlines after them
    uint64_t newlines, ends  # a return ends a line too, but only newlines number them
    uint64_t filled_ends     # of lines that are not empty
    uint64_t ordinary, listed, odd  # at the first byte of each character; `listed` are the other letters

    # What each block leaves for the next:
    uint64_t after_end       # 1 if its last byte ends a line
    uint64_t spilled         # the later bytes of its last character


cdef inline Vector each_byte(uint8_t value) noexcept nogil:
    return repeated(value * <uint64_t>0x0101010101010101)


cdef inline void start_blocks(Block* block) noexcept nogil:
    block.after_end, block.spilled = 1, 0


cdef inline void find_ends(Block* block, const uint8_t* at, const uint8_t* end) noexcept nogil:
    """Move to the block at `at`. The last one of a text is short, or empty, so every line has an end."""
    cdef int half
    cdef Vector some
    block.bytes, block.limit = at, end
    if end - at < BLOCK:
        memset(block.padded, NEWLINE, BLOCK)
        memcpy(block.padded, at, end - at)
        block.bytes, block.limit = block.padded, &block.padded[0] + BLOCK
    block.newlines = block.ends = 0
    for half in range(0, BLOCK, 32):
        some = load(block.bytes + half)
        block.newlines |= <uint64_t>top_bits(equal8(some, each_byte(NEWLINE))) << half
        block.ends |= <uint64_t>top_bits(equal8(some, each_byte(RETURN))) << half
    block.ends |= block.newlines
    block.filled_ends = block.ends & ~(block.ends << 1 | block.after_end)
    block.after_end = block.ends >> (BLOCK - 1)


cdef inline int find_letters(Block* block, LetterTable table, uint8_t* lowered) except -1 nogil:
    """Sort the block's other bytes. `lowered`, if it is not NULL, gets them with ASCII in lower case."""
    cdef uint64_t letters = 0, listed = 0, high = 0, leads = 0
    cdef int half, nth
    cdef Vector some, lower, is_letter, is_listed
    for half in range(0, BLOCK, 32):
        some = load(block.bytes + half)
        lower, is_listed = vector_or(some, each_byte(CASE_BIT)), repeated(0)
        is_letter = vector_and(
            equal8(min8(lower, each_byte(c"a")), each_byte(c"a")), equal8(min8(lower, each_byte(c"z")), lower)
        )
        for nth in range(table.listed_count):
            is_listed = vector_or(is_listed, equal8(lower, load(table.listed[nth])))
        if lowered:
            store(lowered + half, vector_or(some, vector_and(is_letter, each_byte(CASE_BIT))))
        letters |= <uint64_t>top_bits(is_letter) << half
        listed |= <uint64_t>top_bits(is_listed) << half
        high |= <uint64_t>top_bits(some) << half
        leads |= <uint64_t>top_bits(vector_and(some, shift_up(some, 1))) << half
    block.ordinary, block.listed, block.odd = letters & ~listed, listed, ~(letters | block.ends)
    if high:
        look_up_others(block, table, leads)
    return 0


cdef inline int look_up_others(Block* block, LetterTable table, uint64_t leads) except -1 nogil:
    """The characters outside ASCII, whose bytes are odd until they are found to be letters."""
    cdef uint64_t own, letters = block.spilled, ordinary = 0, firsts = leads
    cdef uint32_t place, code, entry
    cdef const uint8_t* at
    block.spilled = 0
    while leads:
        place = take_lowest(&leads)
        at = block.bytes + place
        code = next_valid_character(&at, block.limit)
        entry = look_up(table, code)
        if entry > NO_WORD:
            own = bit(at - block.bytes - place) - 1
            letters |= own << place
            ordinary |= <uint64_t>(entry == code) << place
            block.spilled = own >> 1 >> (BLOCK - 1 - place)
    block.ordinary |= ordinary
    block.listed |= letters & firsts & ~ordinary
    block.odd &= ~letters
    return 0


cdef inline uint64_t ends_after(const Block* block, uint64_t marks, uint64_t* carry) noexcept nogil:
    """The ends of the lines that have a mark. Added to a line's run of ones, a mark carries into its end."""
    cdef uint64_t inside = ~block.ends, total = inside + (marks | carry[0])
    carry[0] = total < inside
    return total & block.ends


cdef inline Py_ssize_t line_start(
    const Block* block, uint32_t place, Py_ssize_t at, Py_ssize_t open_line
) noexcept nogil:
    """Where the line that ends at `place` starts. `open_line` is the start of one from an earlier block."""
    cdef uint64_t earlier = block.ends & (bit(place) - 1)
    return at + highest_bit(earlier | 1) + 1 if earlier else open_line
