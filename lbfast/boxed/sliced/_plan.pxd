"""How the length of every arrangement of 12 letters is found.

Which words link, and what they cover, does not depend on the sides. Only whether a word fits does. So the
words are read once, and each step of a search is taken for 256 arrangements at once (_slices.pxd). The
plain search (_breadth_first.pxd) can decide them all. Shortcuts decide them first, a length at a time:

    whole_graph   tries every chain of the length, while they are few; they usually are at the first length
    sample_words  tries only the words that solve a sample, which leaves few arrangements to search
    dead_ends     rules out those with no solution, once, since they would be searched at every length
    one_length    searches the rest for this length alone
    rare_letters  prunes that search, and the sample's, by where the words with rare letters fit

`arrangements` also wants each one's pairs and playable words. The plain way is a survey of each box in turn:

    sliced_counts  counts them for 256 at once, from a list of the pairs that ignores sides (_counts.pxd)
"""

from lbfast._native._bits cimport any_set
from lbfast._native._shortcuts cimport helped, note_help
from lbfast.boxed.sliced._breadth_first cimport search_slice
from lbfast.boxed.sliced._dead_ends cimport rule_out_dead_ends
from lbfast.boxed.sliced._front cimport list_keys
from lbfast.boxed.sliced._one_length cimport by_one_length
from lbfast.boxed.sliced._sample_words cimport by_sample_words
from lbfast.boxed.sliced._sliced cimport Sliced, repack
from lbfast.boxed.sliced._slices cimport LENGTHS, count_pending, slice_count
from lbfast.boxed.sliced._whole_graph cimport by_whole_graph


cdef inline int decide_arrangements(Sliced sliced, int length) except -1 nogil:
    """Decide every pending arrangement. None has a chain of fewer than `length` words."""
    cdef Py_ssize_t nth, before = -1, graph_edges = 0
    cdef bint stalled, all_solvable = False
    list_keys(sliced)
    while repack(sliced) and length < LENGTHS:
        stalled = not all_solvable and count_pending(&sliced.slices) == before  # perhaps none has a solution
        before = count_pending(&sliced.slices)
        if stalled or not note_help(&helped.whole_graph, by_whole_graph(sliced, length, &graph_edges)):
            note_help(&helped.sample_words, by_sample_words(sliced, length))
            repack(sliced)
            all_solvable = all_solvable or rule_out_dead_ends(sliced)
            repack(sliced)
            if not (all_solvable and note_help(&helped.one_length, by_one_length(sliced, length))):
                break
        length += 1
    for nth in range(slice_count(&sliced.slices)):
        if any_set(sliced.slices.pending[nth]):
            search_slice(sliced, nth)
    return 0
