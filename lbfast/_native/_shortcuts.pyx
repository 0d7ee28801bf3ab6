"""Which fast paths run: what the processor has, each shortcut's switch, and the sizes at which shortcuts
start and stop. No setting changes an answer.
"""

from lbfast._native._bits cimport cpu_has_avx2

import os

DEFAULT_THRESHOLDS = {
    # Comparing masks is quadratic, so it gets a budget of comparisons. The search for any one pair may end
    # early, so it gets most. Finishers count the pairs sooner than the table lists them.
    "any_pair_budget": 1 << 21, "all_pairs_budget": 1 << 17, "best_pair_budget": 1 << 17,
    "count_pairs_budget": 1 << 15, "listed_pairs": 1024,
    "finisher_letters": 14,           # for a larger box, their table would cost more than it saves
    "finisher_words": 500,            # and so it would for fewer words
    "narrow_count_words": 1 << 16,    # with fewer words, a count of finishers fits 16 bits
    "perfect_pair_leads": 160,        # with fewer, a perfect pair is unlikely, and all pairs are soon found
    "count_of_three_work": 1800,      # words squared, for each set of letters; past it, subsets are faster
    "graph_edges": 6000,              # a larger graph costs more than a sample and a search
    "sampled_arrangements": 700,      # fewer are searched as soon as a sample would be
    "sample_states": 600, "sample_edges": 1 << 15,  # past these, little more is solved
    "exit_budget": 100_000,           # real words need under a tenth of this
    "pairs_for_a_word": 300,          # past this, counting them costs more than surveying each arrangement
    "links_at_once": 16,              # for each word; fewer would repeat the work on the words too often
    "level_prefixes": 2048,           # with their branches and hits, this many stay in the nearer caches
    "wide_prefixes": 1 << 15,         # a board with more paths from a few cells is walked depth first
    "percent_blank": 200,             # of a square board's side: with fewer blanks, walking paths is faster
    "easy_trace_steps": 80,           # a word that takes more is sooner found by pinning
}
SHORTCUTS = tuple(<dict>switches)


def has_avx2():
    return cpu_has_avx2()


def is_on(str name):
    return (<dict>switches)[name]


def has_helped(str name):
    return (<dict>helped)[name]


def configure(off=(), **lowered):
    """Switch off just these shortcuts, and lower just these thresholds. No search may be running."""
    global switches, helped, thresholds
    if not set(off) <= set(SHORTCUTS) or not all([0 < lowered[n] <= DEFAULT_THRESHOLDS[n] for n in lowered]):
        raise ValueError("there is no such shortcut, or a threshold is out of range")
    switches, thresholds = {name: name not in off for name in SHORTCUTS}, DEFAULT_THRESHOLDS | lowered
    helped = dict.fromkeys(SHORTCUTS, False)


configure(SHORTCUTS if os.environ.get("LBFAST_SHORTCUTS", "").lower() == "off" else ())
