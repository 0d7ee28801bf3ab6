"""Reading and writing one character of UTF-8."""

from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memcmp


cdef enum:
    LAST_CODE_POINT = 0x10FFFF
    NEWLINE = 10
    REPLACEMENT = 0xFFFD


cdef struct Span:
    const uint8_t* begin
    const uint8_t* end


cdef inline uint32_t next_character(const uint8_t** cursor, const uint8_t* end) noexcept nogil:
    """Decode one code point and step past it. Any bytes are safe: it never reads `end` or beyond."""
    cdef const uint8_t* at = cursor[0]
    cdef uint32_t code = at[0]
    cdef int more
    at += 1
    if code >= 0x80:
        if code < 0xE0 and at < end:
            code = (code & 0x1F) << 6 | at[0] & 0x3F
            at += 1
        else:
            more = 2 + (code >= 0xF0)
            code &= 0x3F >> more
            while more and at < end:
                code = code << 6 | at[0] & 0x3F
                at += 1
                more -= 1
            code = min(code, <uint32_t>LAST_CODE_POINT)
    cursor[0] = at
    return code


cdef inline uint32_t next_valid_character(const uint8_t** cursor, const uint8_t* end) noexcept nogil:
    """The same for text that nothing has checked. Bytes that `put_character` would not write give U+FFFD."""
    cdef const uint8_t* at = cursor[0]
    cdef uint8_t[4] again
    cdef uint32_t code = next_character(cursor, end)
    cdef Py_ssize_t size = cursor[0] - at
    if at[0] < 0x80 or (size == 2 and 0xC2 <= at[0] < 0xE0 and at[1] & 0xC0 == 0x80):
        return code
    return code if put_character(again, code) - again == size and not memcmp(again, at, size) else REPLACEMENT


cdef inline uint8_t* put_character(uint8_t* out, uint32_t code) noexcept nogil:
    """Encode one code point, and return the place after it."""
    cdef int i, more
    if code < 0x80:
        out[0] = code
        return out + 1
    more = 1 + (code >= 0x800) + (code >= 0x10000)
    out[0] = <uint8_t>(0xFF80 >> more | code >> 6 * more)
    for i in range(1, more + 1):
        out[i] = 0x80 | code >> 6 * (more - i) & 0x3F
    return out + more + 1
