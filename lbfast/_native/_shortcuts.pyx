"""The switch of each shortcut, and the sizes at which they start and stop. No setting changes an answer."""

import os

DEFAULT_THRESHOLDS = {
    "byte_pair_words": 20_000,        # fewer are decoded sooner than its tables are set up
    # Comparing masks is quadratic, so it gets a budget of comparisons. The search for any one pair may end
    # early, so it gets most. Finishers count the pairs sooner than the table lists them.
    "any_pair_budget": 1 << 21, "all_pairs_budget": 1 << 17, "best_pair_budget": 1 << 17,
    "count_pairs_budget": 1 << 15, "listed_pairs": 1024,
    "finisher_letters": 14,           # for a larger box, their table would cost more than it saves
    "narrow_count_words": 1 << 16,    # with fewer words, a count of finishers fits 16 bits
    "perfect_pair_leads": 120,        # with fewer, a perfect pair is unlikely, and all pairs are soon found
    "count_of_three_words": 1 << 21,  # with fewer, the number of chains of three fits 63 bits
    "graph_edges": 6000,              # a larger graph costs more than a sample and a search
    "sampled_arrangements": 700,      # fewer are searched as soon as a sample would be
    "sample_states": 600, "sample_edges": 1 << 15,  # past these, little more is solved
    "exit_budget": 100_000,           # real words need under a tenth of this
    "pairs_for_a_word": 300,          # past this, counting them costs more than surveying each arrangement
    "links_at_once": 16,              # for each word; fewer would repeat the work on the words too often
    "level_stems": 2048,              # with their forks and hits, this many stay in the nearer caches
    "eights_stems": 8192,             # a board with a larger level is left to the walk by levels
    "wide_stems": 1 << 15,            # a board with more paths from a few cells is walked depth first
    "percent_blank": 200,             # of a square board's side: with fewer blanks, walking paths is faster
    "easy_trace_steps": 80,           # a word that takes more is sooner found by pinning
    "unshared_words": 20_000,         # listing fewer from one lexicon would not repay making the shared ones
}
SHORTCUTS = tuple(<dict>switches)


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
