"""One word on a board."""

cimport cython
from cpython.object cimport PyTypeObject

from lbfast._native._members cimport Member, add_member

from lbfast.grid.board import distance
from lbfast.grid.walk._tracer import Tracer
from lbfast.lexicon import Lexicon


cdef extern from *:  # Cython has no offsetof. This macro is in _members.pxd, and takes a field's name in C
    Py_ssize_t offset_of "lb_offset_of"(Found, int field)
    const int WORD "word", POINTS "points", KNOWN_PATH "known_path"


@cython.no_gc  # only a scoring function that kept its own results could lead back to one
@cython.freelist(1024)
cdef class Found:
    """Found(tracer, word, points)\n--\n\nA word on a board: its `word`, best `points`, paths and `swaps`."""

    def __init__(self, tracer, str word not None, points):
        self._tracer, self.word, self.points = tracer, word, points
        self.known_path = tracer.best_way(word, points)[0]

    @property
    def swaps(self):
        """The letter that each swapped cell of `path` is read as, by cell."""
        return dict(self._tracer.best_way(self.word, self.points)[1] if self._tracer.swaps else ())

    @property
    def paths(self):
        """Every path that spells the word, in order."""
        return self._tracer.all_paths(self.word)

    @property
    def distance(self):
        """How far a finger moves along `path`, in cell widths."""
        return distance(self.path, self._tracer.board.width)

    def __eq__(self, other):
        return identity(self) == identity(other) if isinstance(other, Found) else NotImplemented

    def __hash__(self):
        return hash((self.word, self.points))

    def __reduce__(self):
        return Found._restored, identity(self)

    @classmethod
    def _restored(cls, board, rules, word, points, swaps=0):
        """Pickles name this method, so it must stay. A word's paths need no lexicon but itself."""
        return new_found(Tracer(board, Lexicon([word]), rules, swaps), word, points, None)

    def __repr__(self):
        return f"<Found {self.word!r} for {self.points}>"


(<PyTypeObject*>Found).tp_name = b"lbfast.grid.Found"  # its public name, which pickles keep

cdef Member[3] members
cdef Found sample = Found.__new__(Found)
add_member(Found, &members[0], "word", offset_of(sample, WORD), NULL)
add_member(Found, &members[1], "points", offset_of(sample, POINTS), NULL)
add_member(
    Found, &members[2], "path", offset_of(sample, KNOWN_PATH),
    "The highest-scoring path. Among equals: the fewest swaps, the shortest, then the lowest.",
)


@cython.final
@cython.no_gc
cdef class UntracedFound(Found):
    """One whose path takes a full search, which waits until the path is asked for."""

    @property
    def path(self):
        return self._tracer.best_way(self.word, self.points)[0]


cdef Found new_found(tracer, str word, points, tuple path):
    """`path` is None if it is not known."""
    cdef Found found = UntracedFound.__new__(UntracedFound) if path is None else Found.__new__(Found)
    found._tracer, found.word, found.points, found.known_path = tracer, word, points, path
    return found


cdef tuple identity(Found found):
    return found._tracer.board, found._tracer.rules, found.word, found.points, found._tracer.swaps
