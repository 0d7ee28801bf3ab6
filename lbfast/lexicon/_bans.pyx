"""The words of a lexicon that an `exclude` argument names, in a form that kernels can test."""

cimport cython
from libc.stdint cimport uint32_t

from lbfast._native._bits cimport highest_bit
from lbfast.lexicon._store cimport Store, store_of

from array import array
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
cdef class Ban:
    """Some `numbers` of words, in rising order. As `exclude`, it serves the same lexicon in any process."""

    def __init__(self, numbers, Py_ssize_t word_count):
        self.numbers, self.word_count = array("I", numbers), word_count
        cdef const uint32_t[::1] each = self.numbers
        cdef Py_ssize_t i, count = each.shape[0]
        cdef Py_ssize_t marks = <Py_ssize_t>2 << highest_bit(min(MARKS_PER_WORD * count, word_count) | 7)
        self.marks = bytearray(marks // 8)
        self.banned.marks, self.banned.marks_suffice = self.marks, marks >= word_count
        self.banned.count, self.banned.low_bits = count, marks - 1
        if count:
            self.banned.numbers = &each[0]
        for i in range(count):
            self.banned.marks[(each[i] & (marks - 1)) >> 3] |= 1 << (each[i] & 7)

    def words(self, Store store not None):
        return store.words(self.banned.numbers, self.banned.count)

    def __reduce__(self):
        return Ban, (self.numbers, self.word_count)


cdef Ban new_ban(lexicon, exclude):
    cdef Store store = store_of(lexicon)
    cdef set found = set()
    cdef Py_ssize_t number
    is_plain = type(exclude) is list and all([type(word) is str for word in <list>exclude])
    for word in exclude if is_plain else given_words("exclude", exclude):
        number = store.find(word)
        if number < 0:
            if not word.isalpha() and is_file_name(word):
                raise Error(f"exclude takes words, and {shown(word)} is a file; pass Lexicon.load of it")
            if (respelled := spelled(lexicon, word.strip())) != word:
                number = store.find(respelled)
        if number >= 0:
            found.add(number)
    return Ban(sorted(found), store.count)


cdef Ban ban_of(lexicon, exclude):
    if type(exclude) is Ban:
        return exclude
    if not isinstance(exclude, Lexicon):
        return new_ban(lexicon, exclude)
    try:
        return known[indexes_of(exclude)][indexes_of(lexicon)]
    except KeyError:
        bans = known.setdefault(indexes_of(exclude), WeakKeyDictionary())
        return bans.setdefault(indexes_of(lexicon), new_ban(lexicon, exclude))
