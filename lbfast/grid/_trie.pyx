"""A read-only trie of a lexicon, with 8-byte nodes laid out level by level.

Its edges are *symbols*, of which there are 32. In a larger alphabet each rare letter is spelled with
several symbols (see _symbols.py), so the nodes stay this small in every language.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from lbfast._runtime cimport spend
from lbfast.lexicon._utf8 cimport next_character
from lbfast.lexicon._words cimport Words

import numpy as np

from lbfast.lexicon._sort import span_order


cdef tuple in_symbols(Words words, const uint64_t[::1] code_of):
    """The words as spans of bytes, each byte a symbol plus one."""
    cdef Py_ssize_t word, used = 0, count = words.ranks.shape[0]
    cdef Py_ssize_t widest = max((int(np.max(code_of)).bit_length() + 7) // 8, 1)
    cdef uint8_t[::1] text = np.empty(words.text.shape[0] * widest + 1, np.uint8)
    cdef uint32_t[::1] begin = np.empty(count, np.uint32), size = np.empty(count, np.uint32)
    cdef const uint8_t* at
    cdef const uint8_t* end
    cdef uint32_t character
    cdef uint64_t code
    cdef int64_t steps = 0
    with nogil:
        for word in range(count):
            at, end = &words.text[words.starts[word]], &words.text[words.starts[word + 1] - 1]
            begin[word] = used
            while at < end:
                character = next_character(&at, end)
                code = code_of[character] if character < code_of.shape[0] else 0
                while code:
                    text[used] = code & 255
                    used, code = used + 1, code >> 8
            size[word] = used - begin[word]
            spend(&steps, size[word])
    if used >= 0x7FFFFFFF:
        raise MemoryError("the words are too many for a trie")
    return text, begin, size


@cython.final
cdef class Trie:
    """`code_of` gives each code point's symbols, plus one, a byte each from the lowest."""

    def __init__(self, Words words not None, const uint64_t[::1] code_of):
        cdef const uint8_t[::1] text
        cdef const uint32_t[::1] begin, size
        text, begin, size = in_symbols(words, code_of)
        cdef const uint32_t[::1] order = span_order(text, begin, size)
        cdef Py_ssize_t i, depth, same, word, previous = 0, longest = np.max(size, initial=0)
        cdef uint32_t[::1] shared = np.empty(order.shape[0], np.uint32)  # symbols, with the word before
        cdef int64_t[::1] unused = np.zeros(longest + 2, np.int64)       # the next free node of each level
        cdef int64_t[::1] path = np.zeros(longest + 1, np.int64)
        cdef Node* parent
        cdef int64_t steps = 0

        # A word adds one node to each level below the prefix that it shares with the word before it.
        with nogil:
            for i in range(order.shape[0]):
                word, same = order[i], 0
                while i and same < min(size[word], size[previous]):
                    if text[begin[word] + same] != text[begin[previous] + same]:
                        break
                    same += 1
                shared[i], previous = same, word
                unused[same + 1] += 1
                unused[size[word] + 1] -= 1
                spend(&steps, 16 + same)
        unused = 1 + np.cumsum(np.cumsum(unused))

        self.words = words
        self.node_room = np.zeros((unused[longest], 2), np.uint32)
        self.word_at = np.zeros(unused[longest], np.uint32)
        self.nodes = <Node*>&self.node_room[0, 0]
        with nogil:
            for i in range(order.shape[0]):
                word = order[i]
                for depth in range(shared[i], size[word]):
                    parent = &self.nodes[path[depth]]
                    path[depth + 1] = unused[depth]
                    unused[depth] += 1
                    if not parent.children:
                        parent.link |= path[depth + 1] << 1
                    parent.children |= 1u << (text[begin[word] + depth] - 1)
                self.nodes[path[size[word]]].link |= 1
                self.word_at[path[size[word]]] = word
                spend(&steps, 16 + size[word])
