"""The words of a lexicon that an `exclude` argument names, in a form that kernels can test."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t

from lbfast._native._bits cimport highest_bit
from lbfast.lexicon._store cimport Store, store_of

from weakref import WeakKeyDictionary

from lbfast._errors import Error
from lbfast._messages import shown
from lbfast.lexicon._access import indexes_of, spelled
from lbfast.lexicon._lexicon import Lexicon
from lbfast.lexicon._objects import given_words, is_file_name


cdef enum:
    MARKS_PER_WORD = 64

# Lexicons do not change, so the Ban of one in another is kept while both live. Their Indexes stand for
# them here, since those compare by identity.
cdef object known = WeakKeyDictionary()


@cython.final
@cython.no_gc
cdef class Ban:
    """`words` has those of `exclude` that the lexicon has, as it spells them."""

    def __init__(self, lexicon, exclude):
        cdef Store store = store_of(lexicon)
        cdef dict found = {}
        cdef Py_ssize_t i, number, count, marks
        is_plain = type(exclude) is list and all([type(word) is str for word in <list>exclude])
        for word in exclude if is_plain else given_words("exclude", exclude):
            number = store.find(word)
            if number < 0:
                if not word.isalpha() and is_file_name(word):
                    raise Error(f"exclude takes words, and {shown(word)} is a file; pass Lexicon.load of it")
                if (respelled := spelled(lexicon, word.strip())) != word:
                    word, number = respelled, store.find(respelled)
            if number >= 0:
                found[number] = word
        self.words, count = tuple(found.values()), len(found)
        marks = <Py_ssize_t>2 << highest_bit(min(MARKS_PER_WORD * count, store.count) | 7)
        self.memory = bytearray(count * sizeof(uint32_t) + marks // 8)
        self.banned.numbers = <uint32_t*><char*>self.memory
        self.banned.marks = <uint8_t*>(self.banned.numbers + count)
        self.banned.count, self.banned.low_bits = count, marks - 1
        for i, number in enumerate(sorted(found)):
            self.banned.numbers[i] = number
            self.banned.marks[(number & (marks - 1)) >> 3] |= 1 << (number & 7)


cdef Ban ban_of(lexicon, exclude):
    if not isinstance(exclude, Lexicon):
        return Ban(lexicon, exclude)
    try:
        return known[indexes_of(exclude)][indexes_of(lexicon)]
    except KeyError:
        bans = known.setdefault(indexes_of(exclude), WeakKeyDictionary())
        return bans.setdefault(indexes_of(lexicon), Ban(lexicon, exclude))
