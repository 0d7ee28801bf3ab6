"""A lexicon as kernels see it. A word is its number in sorted order."""

cimport cython
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from cpython.unicode cimport PyUnicode_DecodeUTF8
from libc.stdint cimport uint32_t
from libc.string cimport memcmp


@cython.final
cdef class Words:
    def __init__(self, text, starts, ranks, lengths):
        self.text, self.starts, self.ranks, self.lengths = text, starts, ranks, lengths

    cdef str spell(self, Py_ssize_t word):
        cdef uint32_t start = self.starts[word]
        return PyUnicode_DecodeUTF8(<char*>&self.text[start], self.starts[word + 1] - start - 1, "replace")

    cdef tuple spell_all(self, const uint32_t* words, Py_ssize_t count):
        cdef tuple result = PyTuple_New(count)
        cdef Py_ssize_t i
        for i in range(count):
            word = self.spell(words[i])
            Py_INCREF(word)
            PyTuple_SET_ITEM(result, i, word)
        return result

    def take(self, const uint32_t[::1] words):
        """The spellings of some words."""
        cdef Py_ssize_t i
        for i in range(words.shape[0]):
            if words[i] >= self.ranks.shape[0]:
                raise IndexError(f"there is no word {words[i]}")
        return self.spell_all(&words[0], words.shape[0]) if words.shape[0] else ()

    def find(self, str spelling):
        """The number of a word, or None."""
        cdef bytes wanted = spelling.encode("utf-8", "replace")
        cdef Py_ssize_t middle, size, difference, low = 0, high = self.ranks.shape[0]
        while low < high:
            middle = (low + high) // 2
            size = self.starts[middle + 1] - self.starts[middle] - 1
            difference = memcmp(&self.text[self.starts[middle]], <char*>wanted, min(size, len(wanted)))
            difference = difference or size - len(wanted)
            if not difference:
                return middle
            if difference < 0:
                low = middle + 1
            else:
                high = middle
        return None
