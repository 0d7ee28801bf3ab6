cdef struct Switches:  # one for each shortcut, named as its file is
    bint pairs, finishers, perfect_pairs, common_words, count_of_three
    bint levels, eights


cdef struct Thresholds:
    Py_ssize_t any_pair_budget, all_pairs_budget, best_pair_budget, listed_pairs
    Py_ssize_t finisher_letters, narrow_count_words, perfect_pair_words, count_of_three_words
    Py_ssize_t level_stems, eights_stems


cdef Switches switches
cdef Thresholds thresholds
