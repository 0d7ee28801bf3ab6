"""Shortcut: looks for the shortest chain among only the words that repeat no letter.

A *perfect* pair repeats just the letter that links its words, so no pair is shorter. A box with thousands of
words nearly always has one.
"""

from libc.stdint cimport uint16_t, uint32_t, uint64_t

from lbfast._native._bits cimport count_bits
from lbfast._native._shortcuts cimport switches, thresholds
from lbfast.boxed.index._planes cimport Record
from lbfast.boxed.search._finishers cimport best_of_moves, suits_finishers
from lbfast.boxed.search._leads cimport filter_for_pairs
from lbfast.boxed.search._order cimport SHORT
from lbfast.boxed.search._search cimport DECLINED, Search, as_numbers, put_moves


cdef inline int best_perfect_pair(Search search) except -1 nogil:
    if not (switches.perfect_pairs and suits_finishers(search)) or search.position.covered:
        return DECLINED
    filter_for_pairs(search)
    if search.fitting < thresholds.perfect_pair_words:
        return DECLINED
    cdef uint32_t* kept = as_numbers(search.spare_room, search.fitting)
    cdef uint64_t letters = search.position.box.letters
    cdef const uint16_t* length_of = search.planes.store.length_of
    cdef Py_ssize_t i, count = 0
    cdef const Record* record
    for i in range(search.fitting):  # a word that covers the box alone is kept too, as it beats any pair
        record, kept[count] = &search.planes.records[search.places[i]], search.places[i]
        count += (record.length == count_bits(record.mask)) | (record.mask == letters)
    put_moves(search, 0, kept, count)
    cdef int length = best_of_moves(search, SHORT, count)
    if length == 2 and length_of[search.chain[0]] + length_of[search.chain[1]] > search.goal.letters + 1:
        return DECLINED
    return length or DECLINED
