"""Which walk takes a board: the fastest that can. A shortcut returns False if it declines.

    word_by_word    the walk for swaps and for one path; as `by_blanks`, a shortcut for many blanks
    by_levels       up to 64 cells, a level of paths at a time
    by_wide_levels  the same for a larger board
    depth_first     the plain walk
"""

from cpython.pyport cimport PY_SSIZE_T_MAX

from lbfast._native._shortcuts cimport helped, note_help, switches
from lbfast.grid.walk._compiled cimport Allowed, Cell, Geometry, ScoreTable
from lbfast.grid.walk._depth_first cimport depth_first
from lbfast.grid.walk._hits cimport forget_counted
from lbfast.grid.walk._levels cimport by_levels
from lbfast.grid.walk._trie cimport Trie
from lbfast.grid.walk._walk cimport TOTAL, WORDS, Walk, Wanted, forget
from lbfast.grid.walk._wide cimport by_wide_levels
from lbfast.grid.walk._word_by_word cimport by_blanks, word_by_word


cdef inline Walk set_up(Walk walk, Trie trie, Geometry geometry, ScoreTable table, Allowed allowed):
    walk.trie, walk.geometry, walk.table = trie, geometry, table
    walk.trace.trie, walk.trace.geometry, walk.trace.table = trie, geometry, table
    walk.allowed, walk.swaps, walk.limit = allowed, 0, PY_SSIZE_T_MAX
    walk.min_length = 1 if geometry.is_one_path else table.min_length  # so that a short word can be named
    return walk


cdef inline int run(Walk walk, const Cell* cells, Wanted wanted) except -1 nogil:
    walk.cells, walk.wanted = cells, wanted
    walk.only_counts = wanted == TOTAL and walk.table.by_length_alone and not walk.allowed.limits_words
    walk.wants_paths = wanted == WORDS and switches.packed_paths
    restart(walk)
    if not walk.trie.store.count:
        return 0
    if walk.swaps or walk.geometry.is_one_path:
        word_by_word(walk)
    elif not (
        note_help(&helped.word_by_word, by_blanks(walk))
        or note_help(&helped.levels, by_levels(walk))
        or note_help(&helped.wide, by_wide_levels(walk))
    ):
        restart(walk)  # in case a shortcut gave up part way
        depth_first(walk)
    walk.words += walk.findings.count
    forget_counted(walk)
    return 0


cdef inline void restart(Walk walk) noexcept nogil:
    forget(walk.findings)
    walk.total = walk.words = walk.longest = 0
