cdef struct Switches:  # one for each shortcut, named as its file is
    bint sieve
    bint pairs, finishers, perfect_pairs, light_words, count_of_three
    bint whole_graph, sample_words, dead_ends, one_length, rare_letters, sliced_counts
    bint levels, wide, word_by_word, pinning, packed_paths
    bint forecast, known_boards


cdef struct Thresholds:
    Py_ssize_t any_pair_budget, all_pairs_budget, best_pair_budget, count_pairs_budget, listed_pairs
    Py_ssize_t finisher_letters, finisher_words, narrow_count_words
    Py_ssize_t perfect_pair_leads, count_of_three_work
    Py_ssize_t graph_edges, sampled_arrangements, sample_states, sample_edges
    Py_ssize_t exit_budget, pairs_for_a_word, links_at_once
    Py_ssize_t level_prefixes, wide_prefixes, percent_blank, easy_trace_steps


cdef Switches switches
cdef Switches helped  # those that have settled something since `configure`, so that tests can tell
cdef Thresholds thresholds


cdef inline bint note_help(bint* flag, bint has_helped) noexcept nogil:
    """It writes only once, so that threads do not fight over the cache line."""
    if has_helped and not flag[0]:
        flag[0] = True
    return has_helped
