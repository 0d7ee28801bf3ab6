"""Each shortcut settles some case. One that always declined would pass every test of answers."""

import pytest
from samples import BOX

import lbfast
from lbfast import Box, grid
from lbfast._native._shortcuts import SHORTCUTS, has_helped
from lbfast.boxed import need_of
from lbfast.lexicon import as_lexicon

RICH = "aes inc olr tdm"
CASES = {
    "pairs": lambda: lbfast.solve(BOX),
    "finishers": lambda: lbfast.solve(RICH, prefer="common", played=["sod"]),
    "perfect_pairs": lambda: lbfast.solve(RICH, prefer="short"),
    "light_words": lambda: lbfast.solve(RICH, prefer="common"),
    "count_of_three": lambda: lbfast.count(BOX, max_words=3),
    "sliced_counts": lambda: lbfast.arrangements(BOX),
    **dict.fromkeys(
        ["whole_graph", "sample_words", "dead_ends", "one_length", "rare_letters"],
        lambda: lbfast.census(limit=60, workers=1),
    ),
    "levels": lambda: grid.solve("persl atgsi neter sabcd efghi"),
    "wide": lambda: grid.solve(" ".join(["perslatgs"] * 9)),
    "word_by_word": lambda: grid.solve("??? ??a"),
    "pinning": lambda: grid.solve("???e ???s ???t rain", ["unrestrained"]),
    "packed_paths": lambda: list(grid.solve("cats")),
    **dict.fromkeys(["forecast", "known_boards"], lambda: grid.best_board(target=3000, seed=1, workers=1)),
}


@pytest.mark.parametrize("name", sorted(set(SHORTCUTS) - {"sieve"}))
def test_it_helps_when_on_and_not_when_off(configure, name):
    lbfast.prepare()
    for is_on in (True, False):
        configure([] if is_on else [name])
        CASES[name]()
        assert has_helped(name) == is_on


def test_the_sieve_leaves_words_out(configure):
    words, need = ["programs", "zebra"], need_of(Box(BOX), ())
    assert list(as_lexicon(words, need)) == words[:1]
    configure(["sieve"])
    assert list(as_lexicon(words, need)) == words


def test_counting_three_words_is_left_to_the_subsets_where_those_are_faster(configure):
    configure()
    total = lbfast.count(RICH, max_words=3)
    assert not has_helped("count_of_three") and total > lbfast.count(RICH) > 0
