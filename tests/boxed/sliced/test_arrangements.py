"""The sliced search against the plain reference and the search of one box, in both builds."""

import random
from functools import cache
from string import ascii_lowercase

import box_reference as reference
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import KANA, each_shortcut, filler, random_boxes, shortcut_settings

import lbfast
from lbfast import Lexicon

pytestmark = pytest.mark.usefixtures("build")

SETTINGS = each_shortcut(
    "whole_graph sample_words dead_ends one_length rare_letters sliced_counts".split(),
    """graph_edges sampled_arrangements sample_states sample_edges exit_budget pairs_for_a_word
    links_at_once""".split(),
)


def assert_right(letters, words, rng, allowed=None, **options):
    table = lbfast.arrangements(letters, words, **options)
    some = table[[*rng.sample(range(15_400), 1500), 15_399, table["length"].argmax()]]
    assert (some == lbfast.survey(some["box"], words, workers=1, **options)).all()
    for row in some[-2:].tolist():
        assert row == reference.survey(row[0].split(), allowed or words, options.get("min_length", 3))
    return table["length"]


@settings(max_examples=settings().max_examples // 6)
@given(
    st.randoms(use_true_random=True),
    st.sampled_from([4, 7, 12]),
    st.sampled_from([12, 25, 40]),
    shortcut_settings(),
)
def test_random_words(configure, rng, longest, count, setting):
    configure(**setting)
    letters = "".join(rng.sample(ascii_lowercase + "ßя", 12))
    words = {"".join(rng.sample(letters, rng.randint(2, longest))) for _ in range(count)}
    words = sorted(words | {letters[:2] * 2, letters[:5] * 5})
    assert_right(letters, words, rng, words[1:], exclude=words[0])


@settings(max_examples=settings().max_examples // 12)
@given(st.randoms(use_true_random=True), st.integers(20, 45), shortcut_settings())
def test_words_of_two_letters_force_long_chains(configure, rng, count, setting):
    configure(**setting)
    letters = "".join(rng.sample(ascii_lowercase, 12))
    words = [
        *{"".join(rng.sample(letters, 2)) for _ in range(count)},
        *map(str.__add__, letters, letters[1:]),
    ]
    lengths = assert_right(letters, sorted(set(words)), rng, min_length=2)
    assert lengths[lengths > 0].min() == 11


@pytest.mark.parametrize("off", [(), ["dead_ends"], ["whole_graph"]], ids=str)
def test_a_chain_that_goes_back_to_its_start_for_each_letter(configure, off):
    configure(off)
    words = ["ab", "bc", "cd", "de", *(f"e{spoke}a" for spoke in "fghijkl")]
    assert set(assert_right("abcdefghijkl", words, random.Random(0), min_length=2)) <= {0, 31}
    words = ["ab", "bc", "cd", "de", *(f"e{x}{y}a" for x in "fghijkl" for y in "bcd")]
    assert assert_right("abcdefghijkl", words, random.Random(0), min_length=2).max() == 31


@cache
def one_by_one(letters):
    return lbfast.survey(lbfast.arrangements(letters, ["x"])["box"][::7])


@pytest.mark.parametrize("setting", SETTINGS, ids=str)
def test_no_shortcut_changes_an_answer(configure, setting):
    configure(**setting)
    for letters in ["qhlxzucrivyj", "bdefhklmnpsx", "befkmnorstuz", *random_boxes(2, seed=7)]:
        assert (lbfast.arrangements(letters)[::7] == one_by_one(letters)).all(), letters


def test_every_arrangement_comes_once_and_in_order():
    boxes = lbfast.arrangements("abcdefghijkl", [])["box"].tolist()
    assert len({frozenset(map(frozenset, box.split())) for box in boxes}) == 15_400 and boxes == sorted(boxes)


@pytest.mark.slow
def test_too_many_pairs_to_list():
    rng = random.Random(0)
    words = {"l" + "".join(rng.sample("abcdefghijk", 7)) + "l" for _ in range(3000)}
    table = lbfast.arrangements("abcdefghijkl", words)[::997]
    assert table["pairs"].any() and (table == lbfast.survey(table["box"], words)).all()


def test_letters_outside_the_index():
    words = Lexicon([KANA[70:77], KANA[76:82], *filler(KANA[:70])])
    lengths = assert_right(KANA[70:82], words, random.Random(0))
    assert lbfast.census(words, letters=KANA[70:82]).counts.tolist() == np.bincount(lengths).tolist()
    assert lengths.max() == 2
