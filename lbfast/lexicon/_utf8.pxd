from libc.stdint cimport uint8_t, uint32_t


cdef enum:
    LAST_CODE_POINT = 0x10FFFF
    MAX_WORD_BYTES = 4000  # four for each of _limits.MAX_WORD_LETTERS; every Lexicon keeps to it


cdef inline uint32_t next_character(const uint8_t** cursor, const uint8_t* end) noexcept nogil:
    """Decode one code point and step past it. Any bytes are safe: it never reads `end` or beyond."""
    cdef const uint8_t* at = cursor[0]
    cdef uint32_t code = at[0]
    cdef int more
    at += 1
    if code >= 0x80:
        more = 1 + (code >= 0xE0) + (code >= 0xF0)
        code &= 0x3F >> more
        while more and at < end:
            code = code << 6 | at[0] & 0x3F
            at += 1
            more -= 1
        code = min(code, <uint32_t>LAST_CODE_POINT)
    cursor[0] = at
    return code
