"""The limits of _limits.py that size a kernel's arrays. A test holds the two files together."""

cdef enum:
    MAX_WORD_LETTERS = 1000
    MAX_WORD_BYTES = 4 * MAX_WORD_LETTERS  # in UTF-8
    MAX_BOX_LETTERS = 20
    MAX_CHAIN_WORDS = 1000                 # a minimal chain of 20 letters has under 250 words
    MAX_CELLS = 1024
    POINT_BITS = 40                        # a word scores at most 2 to this power
