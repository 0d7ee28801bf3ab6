"""Each shortcut against the plain route, on boxes of 12 letters that have thousands of words."""

import random
from functools import cache
from itertools import islice

import box_reference as reference
import pytest
from samples import each_shortcut, random_boxes

import lbfast
from lbfast import Lexicon
from lbfast._native._shortcuts import DEFAULT_THRESHOLDS, SHORTCUTS, configure

RICH = ["ico mre gns apl", "aes inc olr tdm", "aei rst lno cdp", "aqt lui boe nsy", "lme iuf wcb oas"]
BOXES = [*RICH, *(str(lbfast.Box(letters)) for letters in random_boxes(12, seed=5))]
SETTINGS = each_shortcut(
    "pairs finishers perfect_pairs light_words count_of_three".split(),
    [
        name
        for name in DEFAULT_THRESHOLDS
        if name.endswith(("pair_budget", "pairs_budget", "_pairs", "_words", "_leads", "_work", "_letters"))
    ],
)


@cache
def lexicons():
    """The bundled words with their few ranks, with too many ranks for each to have a grade, and with none."""
    english, rng = lbfast.prepare(), random.Random(1)
    ranks = [rng.randrange(10**6) for _ in range(len(english))]
    return english, lbfast.prepare(Lexicon(english, ranks)), lbfast.prepare(Lexicon(list(english)[::2]))


def answers():
    found = []
    for words in lexicons():
        for box in BOXES:
            chain = lbfast.solve(box, words, prefer=None)
            assert chain is None or reference.is_chain(box.split(), chain)
            found.append(len(chain or ()))
            for played in [(), *((word,) for word in lbfast.playable(box, words)[40:41])]:
                found += [
                    lbfast.solve(box, words, prefer=order, played=played) for order in ("short", "common")
                ]
                found += [lbfast.count(box, words, max_words=most, played=played) for most in (None, 1, 2, 3)]
            found.append(list(islice(lbfast.solutions(box, words, prefer="common"), 5)))
        found.append(lbfast.survey(BOXES, words, workers=1).tolist())
    return found


@pytest.fixture(scope="module")
def plain():
    configure(off=SHORTCUTS)
    try:
        return answers()
    finally:
        configure()


def test_the_boxes_have_thousands_of_words():
    assert lbfast.survey(RICH)["playable"].min() > 1000


@pytest.mark.parametrize("setting", SETTINGS, ids=str)
def test_no_shortcut_changes_an_answer(plain, build, configure, setting):
    configure(**setting)
    assert answers() == plain
