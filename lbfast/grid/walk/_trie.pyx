"""A read-only trie of a lexicon, with 8-byte nodes laid out level by level.

Its edges are *symbols*, of which there are 32. In a larger alphabet each rare letter is written with
several symbols, so the nodes stay this small in every language.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from lbfast._native._runtime cimport spend
from lbfast.lexicon._store cimport Store, span_of
from lbfast.lexicon.text._utf8 cimport Span, next_character

from functools import partial

import numpy as np

from lbfast._threads import SLICE, map_on_threads, map_slices
from lbfast.lexicon import span_order


DTYPES = {"t.nodes": np.uint32, "t.words": np.uint32}


cdef dict symbol_codes(str alphabet):
    """One symbol for each common letter. Past 32 letters, the rare ones get ESCAPE and then a number."""
    cdef int direct = SYMBOLS if len(alphabet) <= SYMBOLS else ESCAPE
    codes = {letter: bytes([symbol]) for symbol, letter in enumerate(sorted(alphabet[:direct]))}
    rare = alphabet[direct:]
    digits = (int(max(len(rare) - 1, 1)).bit_length() + SYMBOL_BITS - 1) // SYMBOL_BITS
    for number, letter in enumerate(rare):
        numbered = [(number >> SYMBOL_BITS * digit) % SYMBOLS for digit in range(digits)]
        codes[letter] = bytes([ESCAPE, *numbered])
    return codes


cdef code_table(dict codes):
    code_of = np.zeros(ord(max(codes, default="a")) + 1, np.uint64)
    for letter, symbols in codes.items():
        code_of[ord(letter)] = int.from_bytes(bytes([symbol + 1 for symbol in symbols]), "little")
    return code_of


@cython.final
cdef class Trie:
    """The trie whose arrays `build_arrays` made."""

    def __init__(self, Store store not None, dict arrays):
        self.store, self.codes = store, symbol_codes(store.alphabet)
        self.code_of, self.digits = code_table(self.codes), max(map(len, self.codes.values()), default=1) - 1
        self.node_room, self.word_at = arrays["t.nodes"], arrays["t.words"]
        if not 0 < self.word_at.shape[0] < 2**31 or self.node_room.shape[0] != 2 * self.word_at.shape[0]:
            raise ValueError("the nodes and their words do not match")
        self.nodes, self.last_node = <const Node*>&self.node_room[0], self.word_at.shape[0] - 1


def build_arrays(Store store not None):
    """A word adds one node to each level below the prefix that it shares with the word before it. Words
    with different first symbols share only the root, so threads take those *branches* apart.
    """
    text, begin, size = in_symbols(store)
    order = span_order(text, begin, size)[0]
    edges = np.searchsorted(text[begin[order]], np.arange(1, SYMBOLS + 2, dtype=np.uint8))
    symbols = np.flatnonzero(np.diff(edges)).tolist()
    longest, workers = int(size.max(initial=0)), 1 if len(order) < SLICE else None
    branches = [Branch(text, begin, size, order[edges[symbol]:edges[symbol + 1]]) for symbol in symbols]

    counts = np.array(map_on_threads(lambda branch: branch.count_nodes(longest), branches, workers), np.int64)
    by_level = counts.reshape(len(branches), longest).T
    firsts = (1 + np.cumsum(by_level) - by_level.ravel()).reshape(by_level.shape).T.copy()
    total = 1 + int(counts.sum())
    if total >= 2**31:
        raise MemoryError("the words are too many for a trie")
    nodes, word_at = np.zeros(2 * total, np.uint32), np.zeros(total, np.uint32)
    nodes[:2] = sum([1 << symbol for symbol in symbols]), 1 << 1
    map_on_threads(lambda task: task[0].fill(task[1], nodes, word_at), [*zip(branches, firsts)], workers)
    return {"t.nodes": nodes, "t.words": word_at}


cdef tuple in_symbols(Store store):
    """The words as spans of bytes, each byte a symbol plus one."""
    size = np.empty(store.count, np.uint32)
    code_of = code_table(symbol_codes(store.alphabet))
    parts = map_slices(partial(write_symbols, store, code_of, size), store.count)
    if size.sum(dtype=np.uint64) >= 2**31:
        raise MemoryError("the words are too many for a trie")
    return np.concatenate([*parts, np.zeros(1, np.uint8)]), np.cumsum(size, dtype=np.uint32) - size, size


def write_symbols(
    Store store, const uint64_t[::1] code_of, uint32_t[::1] size, Py_ssize_t start, Py_ssize_t stop
):
    cdef Py_ssize_t word, before, used = 0, widest = (int(np.max(code_of)).bit_length() + 7) // 8
    cdef Span span
    cdef uint32_t character
    cdef uint64_t code
    for word in range(start, stop):
        span = span_of(store, word)
        used += span.end - span.begin
    part = np.empty(used * widest, np.uint8)
    cdef uint8_t[::1] text = part
    with nogil:
        used = 0
        for word in range(start, stop):
            span, before = span_of(store, word), used
            while span.begin < span.end:
                character = next_character(&span.begin, span.end)
                code = code_of[character] if character < code_of.shape[0] else 0
                while code:
                    text[used] = code & 255
                    used, code = used + 1, code >> 8
            size[word] = used - before
    return part[:used]


@cython.final
cdef class Branch:
    """The words, in `order`, that start with one symbol."""

    cdef const uint8_t[::1] text
    cdef const uint32_t[::1] begin, size, order
    cdef uint32_t[::1] shared  # symbols, with the word before

    def __init__(self, text, begin, size, order):
        self.text, self.begin, self.size, self.order = text, begin, size, order
        self.shared = np.empty(len(order), np.uint32)

    def count_nodes(self, Py_ssize_t longest):
        """How many it has on each level."""
        cdef int64_t[::1] change = np.zeros(longest + 1, np.int64)
        cdef Py_ssize_t i, same, word, previous = 0
        cdef int64_t steps = 0
        with nogil:
            for i in range(self.order.shape[0]):
                word, same = self.order[i], 0
                while i and same < min(self.size[word], self.size[previous]):
                    if self.text[self.begin[word] + same] != self.text[self.begin[previous] + same]:
                        break
                    same += 1
                self.shared[i], previous = same, word
                change[same] += 1
                change[self.size[word]] -= 1
                spend(&steps, 16 + same)
        return np.cumsum(change)[:longest]

    def fill(self, int64_t[::1] unused, uint32_t[::1] node_room, uint32_t[::1] word_at):
        """`unused` is its next free node on each level. The node before that is on the last word's path."""
        cdef Node* nodes = <Node*>&node_room[0]
        cdef Node* parent
        cdef Py_ssize_t i, depth, word, end
        cdef int64_t steps = 0
        with nogil:
            for i in range(self.order.shape[0]):
                word = self.order[i]
                for depth in range(self.shared[i], self.size[word]):
                    if depth:
                        parent = &nodes[unused[depth - 1] - 1]
                        if not parent.children:
                            parent.link |= unused[depth] << 1
                        parent.children |= 1u << (self.text[self.begin[word] + depth] - 1)
                    unused[depth] += 1
                end = unused[self.size[word] - 1] - 1
                nodes[end].link |= 1
                word_at[end] = word
                spend(&steps, 16 + self.size[word])
