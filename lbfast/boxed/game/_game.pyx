"""A checked request: which words may be played, in which box, after which words.

Every question reaches the search as a Game. A solve takes microseconds, so making one is compiled too.
"""

cimport cython
from cpython.unicode cimport PyUnicode_4BYTE_KIND, PyUnicode_FromKindAndData
from libc.stdint cimport UINT32_MAX, uint32_t

from lbfast._native._bits cimport bit
from lbfast._native._bounds cimport MAX_BOX_LETTERS, MAX_WORD_LETTERS
from lbfast._native._runtime cimport room
from lbfast.boxed.index._planes cimport USUAL_LENGTH
from lbfast.boxed.index._sides cimport Sides, letter_number, read_plain, read_sides
from lbfast.lexicon._bans cimport ban_of, is_banned
from lbfast.lexicon._store cimport store_of

from lbfast._arguments import whole_number
from lbfast._errors import Error, Problem
from lbfast._messages import shown, warn
from lbfast.boxed.game._box import as_box
from lbfast.boxed.game._words import load_words_for
from lbfast.boxed.index import BOX_INDEX, planes_for
from lbfast.boxed.game._rules import broken_rules, unused
from lbfast.lexicon import Lexicon, as_lexicon, checked_max_rank, indexes_of, missing_accents, typed_words


cdef enum:
    MAX_NAME = 2 * MAX_BOX_LETTERS  # a space or a newline may follow each letter


cdef inline bint is_none_given(object words):
    return type(words) is tuple and not <tuple>words


@cython.final
cdef class Vocabulary:
    """A lexicon, and which of its words may be played. The limits apply after the filter, so none of them
    rebuilds an index.
    """

    def __init__(self, words, exclude=(), min_length=USUAL_LENGTH, max_rank=None):
        self.set_up(words, exclude, min_length, max_rank)

    cdef int set_up(self, words, exclude, min_length, max_rank) except -1:
        self.limits.min_length, self.limits.max_rank = USUAL_LENGTH, UINT32_MAX
        if type(min_length) is not int or min_length != <int>USUAL_LENGTH:
            self.limits.min_length = whole_number("min_length", min_length, 1, MAX_WORD_LETTERS)
        self.lexicon = words if type(words) is Lexicon else as_lexicon(words)
        self.store = store_of(self.lexicon)
        if max_rank is not None:
            self.limits.max_rank = checked_max_rank(self.lexicon, max_rank)
        if not is_none_given(exclude):
            self.ban = ban_of(self.lexicon, exclude)
            self.limits.banned = self.ban.banned
        self.limits.needs_test = (
            self.limits.min_length not in (1, USUAL_LENGTH) or max_rank is not None
            or self.limits.banned.count
        )
        return 0

    @property
    def exclude(self):
        """The excluded words that the lexicon has."""
        return () if self.ban is None else self.ban.words(self.store)

    @property
    def min_length(self):
        return self.limits.min_length

    @property
    def max_rank(self):
        return None if self.limits.max_rank == UINT32_MAX else self.limits.max_rank

    @property
    def options(self):
        """The arguments that make the same vocabulary of a copy of the lexicon, with no warning repeated."""
        return self.ban or (), self.min_length, self.max_rank if self.store.has_ranks() else None

    def vet(self, str word not None):
        """Why `word` may not be played in any box, or None."""
        cdef Py_ssize_t number = self.store.find(word)
        if number < 0:
            return Problem("unknown", f"{word!r} is not in the word list", word)
        if is_banned(&self.limits.banned, number):
            return Problem("excluded", f"{word!r} is excluded", word)
        if (rank := self.store.rank_of[number]) > self.limits.max_rank:
            return Problem("rare", f"{word!r} has rank {rank}, over the limit of {self.max_rank}", word)
        return None


cdef object read_box(Planes planes, box, Position* position):
    """Set the opening position, or one with no letters if `planes` lacks some. Returns the box, which
    becomes a Box unless it is in one of the plainest forms.
    """
    position.start = -1
    if planes is not None and read_plain(planes, box, &position.box):
        return box
    box = as_box(box)
    if planes is None or not read_sides(planes, box.sides, &position.box, False):
        position.box.count = 0
    return box


@cython.final
cdef class Game:
    """One box, with the words played so far. It does not change, so any number of questions can share it."""

    def __init__(self, box, Vocabulary vocabulary not None, played=(), must_have=None):
        self.set_up(box, vocabulary, played, must_have)

    cdef int set_up(self, box, Vocabulary vocabulary, played, must_have) except -1:
        self.vocabulary, self.played = vocabulary, ()
        self.planes = (<dict?>indexes_of(vocabulary.lexicon).ready).get(BOX_INDEX)
        self.given = read_box(self.planes, box, &self.position)
        if not self.position.box.count:
            self.planes = planes_for(vocabulary.lexicon, self.given.letters)
            if not read_sides(self.planes, self.given.sides, &self.position.box, False):
                raise Error(f"{box!r} is not a box")
        if vocabulary.store.is_accented() and (doubt := missing_accents(vocabulary.lexicon, self.box.sides)):
            warn(doubt)
        if not is_none_given(played):
            self.play(played)
        if must_have is not None:
            self.require(must_have)
        return 0

    cdef int require(self, object must_have) except -1:
        if not isinstance(must_have, str):
            raise Error(f"include must be one word, not {shown(must_have)}")
        (self.must_have,) = typed_words("include", must_have, self.vocabulary.lexicon)
        if self.must_have in self.played:
            return 0
        cdef Vocabulary allowed = self.vocabulary
        for problem in broken_rules(self.box, (self.must_have,), allowed.limits.min_length, allowed.vet):
            raise Error(f"the included word {problem}")
        self.position.has_included, self.position.included = True, allowed.store.find(self.must_have)
        return 0

    cdef int play(self, object played) except -1:
        cdef Py_UCS4 code
        self.played = typed_words("played", played, self.vocabulary.lexicon)
        for problem in broken_rules(self.box, self.played, self.vocabulary.limits.min_length):
            raise Error(f"the played word {problem}")
        self.finished = not unused(self.box, self.played)
        for code in <str>"".join(self.played):
            self.position.start = letter_number(self.planes, code) & 63
            self.position.covered |= bit(self.position.start)
        return 0

    @property
    def box(self):
        self.given = as_box(self.given)
        return self.given


@cython.final
cdef class Games:
    """Many boxes with no words played, and no object for each. In messages the first is box `first`."""

    def __init__(self, list boxes not None, Vocabulary vocabulary not None, Py_ssize_t first=0):
        cdef Py_ssize_t i
        self.vocabulary, self.planes = vocabulary, indexes_of(vocabulary.lexicon).get(BOX_INDEX)
        self.boxes, self.count, self.position_room = list(boxes), len(boxes), Buffer()
        self.positions = <Position*>room(self.position_room, self.count * sizeof(Position))
        for i in range(self.count):
            try:
                self.boxes[i] = read_box(self.planes, self.boxes[i], &self.positions[i])
            except Error as error:
                raise Error(f"boxes[{first + i}]: {error}") from None

    def names(self):
        """Each box on a line of its own, as `str(Box(box))` gives it."""
        cdef Buffer buffer = Buffer()
        cdef uint32_t[64] code_of
        cdef uint32_t* text = <uint32_t*>room(buffer, (self.count + 1) * MAX_NAME * sizeof(uint32_t))
        cdef const Sides* box
        cdef Py_UCS4 code
        cdef Py_ssize_t i, at, size = 0
        for i, code in enumerate(<str>self.vocabulary.store.alphabet[:64]):
            code_of[i] = code
        for i in range(self.count):
            box = &self.positions[i].box
            for at in range(box.count):
                text[size] = ord(" ")
                size += at and box.side[at] != box.side[at - 1]
                text[size] = code_of[box.letter[at]]
                size += 1
            if not box.count:
                for code in <str>str(self.boxes[i]):
                    text[size] = code
                    size += 1
            text[size] = ord("\n")
            size += 1
        return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, text, size)

    cdef Game game(self, Py_ssize_t nth):
        return Game(self.boxes[nth], self.vocabulary)

    cdef bint has_words_for_each_letter(self, Py_ssize_t nth) except -1:
        return not self.boxes[nth].letters.strip(self.vocabulary.store.alphabet)


def load_game(box, words, exclude, min_length, max_rank, played=(), must_have=None, typed=()):
    """Load the words if they are not a Lexicon, and set up the Game. It can look up the words in `typed`."""
    if type(words) is not Lexicon and (words is not None or type(box) is not str):
        box, words = load_words_for(box, words, (*typed, must_have) if isinstance(must_have, str) else typed)
    cdef Vocabulary vocabulary = Vocabulary.__new__(Vocabulary)
    cdef Game game = Game.__new__(Game)
    vocabulary.set_up(words, exclude, min_length, max_rank)
    game.set_up(box, vocabulary, played, must_have)
    return game
