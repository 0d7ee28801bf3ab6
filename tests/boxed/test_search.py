"""The kernels against brute force, in both builds and through both kinds of index."""

import random
from itertools import islice, pairwise
from string import ascii_lowercase

import box_reference as reference
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import KANA, filler, random_boxes

import lbfast
from lbfast import Lexicon

pytestmark = pytest.mark.usefixtures("build")


def indexed(lexicon):
    """The same lexicon, once it has its whole index."""
    lbfast.solve_many([], lexicon)
    return lexicon


@st.composite
def games(draw, most_letters=7, most_words=14):
    """Sides, ranked words that mostly fit them, the keywords for which may be played, and those words."""
    rng = draw(st.randoms(use_true_random=True))
    alphabet = draw(st.sampled_from([ascii_lowercase, "aßé𐐨жλñzя" + KANA[:17]]))
    size = draw(st.integers(2, most_letters))
    letters = rng.sample(alphabet, size + 1)
    cuts = sorted(rng.sample(range(1, size), rng.randint(1, min(size - 1, 5))))
    sides = ["".join(letters[a:b]) for a, b in pairwise([0, *cuts, size])]

    def word():
        text = rng.choice(letters[:size])
        for _ in range(rng.randint(0, size + 1)):
            fitting = [letter for letter in letters if reference.fits(sides, text[-1] + letter, 1)]
            text += rng.choice(fitting if fitting and rng.random() < 0.97 else letters)
        return text

    ranks = {word(): rng.randint(0, 3) for _ in range(rng.randint(0, most_words))}
    options = draw(
        st.fixed_dictionaries(
            {},
            optional={
                "min_length": st.integers(1, 4),
                "max_rank": st.integers(1, 3),
                "exclude": st.just([*rng.sample(sorted(ranks), len(ranks) // 5), "absent"]),
            },
        )
    )
    playable = sorted(
        word
        for word, rank in ranks.items()
        if reference.fits(sides, word, options.get("min_length", 3))
        and rank <= options.get("max_rank", rank)
        and word not in options.get("exclude", ())
    )
    played = ()
    if draw(st.integers(0, 3)) == 0 and reference.fits(
        sides, opening := word(), options.get("min_length", 3)
    ):
        played = (opening,)
    lexicon = Lexicon(ranks, ranks)
    if draw(st.booleans()):
        lexicon = lexicon | filler(draw(st.sampled_from([KANA[20:60], KANA[20:]])))
    return sides, indexed(lexicon) if draw(st.booleans()) else lexicon, options, played, playable, ranks


@given(games(most_letters=11, most_words=40))
def test_solve_count_and_playable(game):
    sides, lexicon, options, played, playable, _ = game
    length, number = reference.minimal(sides, playable, played)
    assert lbfast.playable(sides, lexicon, **options) == playable
    assert lbfast.count(sides, lexicon, played=played, **options) == number
    chain = lbfast.solve(sides, lexicon, played=played, **options)
    assert len(chain or ()) == length
    if chain:
        assert reference.is_chain(sides, chain) and chain[: len(played)] == played
        assert set(chain[len(played) :]) <= set(playable)


@given(games(), st.sampled_from([None, "short", "common"]), st.none() | st.integers(0, 4), st.booleans())
def test_solutions(game, prefer, max_words, lean):
    sides, lexicon, options, played, playable, ranks = game
    most = reference.minimal(sides, playable, played)[0] if max_words is None else max_words
    every = sorted(
        reference.chains(sides, playable, most, played), key=reference.order(prefer, ranks, len(played))
    )
    options |= {"played": played}
    assert lbfast.count(sides, lexicon, max_words=max_words, **options) == len(every)
    found = list(lbfast.solutions(sides, lexicon, max_words=max_words, prefer=prefer, lean=lean, **options))
    wanted = [chain for chain in every if not lean or reference.is_lean(sides, chain, len(played))]
    assert [len(chain) for chain in found] == [len(chain) for chain in wanted]
    assert found == wanted if prefer else sorted(found) == sorted(wanted)
    if prefer and every:
        assert lbfast.solve(sides, lexicon, prefer=prefer, **options) == every[0]


@given(games(most_letters=5), st.integers(20, 60))
def test_long_counts_are_exact(game, most):
    sides, lexicon, options, _, playable, _ = game
    wanted = sum(count for count, _ in islice(reference.counts_by_length(sides, playable), most + 1))
    assert lbfast.count(sides, lexicon, max_words=most, **options) == wanted


@given(games(most_letters=5), st.data())
def test_check(game, data):
    sides, lexicon, options, _, playable, ranks = game
    any_words = st.lists(st.sampled_from([*ranks, "zz"]), max_size=4).map(tuple)
    chain = data.draw(any_words | st.sampled_from(reference.chains(sides, playable, 3) or [()]))
    valid = set(chain) <= set(playable) and reference.is_chain(sides, chain)
    verdict = lbfast.check(sides, chain, lexicon, **options)
    assert (bool(verdict), not verdict.problems) == (valid, valid)
    assert verdict.minimal == (valid and len(chain) == reference.minimal(sides, playable)[0])


@given(games(most_letters=11, most_words=40), st.sampled_from([None, "short", "common"]))
def test_every_route_gives_the_same_chain(game, prefer):
    sides, lexicon, options, *_ = game
    fresh = Lexicon(list(lexicon)[::-1], lexicon.ranks[::-1])
    chain = lbfast.solve(sides, fresh, prefer=prefer, **options)
    boxes = [sides, lbfast.Box(sides), sides]
    assert list(lbfast.solve_many(boxes, lexicon, prefer=prefer, workers=1, **options)) == [chain] * 3
    if len(sides) <= 8:
        assert lbfast.solve("-".join(sides), lexicon, prefer=prefer, **options) == chain


def test_english_boxes():
    """Many blocks in each group, which the small lists above never reach."""
    words = list(Lexicon.default())[::2]
    lexicon = indexed(Lexicon(words))
    letter_sets = [(word, set(word)) for word in words]
    for text in [*random_boxes(6, seed=3), "icomregnsapl"]:
        sides, letters = lbfast.Box(text).sides, set(text)
        playable = [word for word, own in letter_sets if own <= letters and reference.fits(sides, word)]
        assert lbfast.playable(text, lexicon) == playable
        assert (len(lbfast.solve(text, lexicon) or ()), lbfast.count(text, lexicon)) == reference.minimal(
            sides, playable
        )


def test_too_many_words_to_compare_in_pairs():
    rng, sides = random.Random(0), ["abc", "def", "ghi", "jkl"]
    words = {"l" + "".join(rng.sample("abcdefghijk", 7)) + "l" for _ in range(60_000)}
    playable = [word for word in words if reference.fits(sides, word)]
    letter_sets = {}
    for word in playable:
        letter_sets.setdefault(frozenset(word), []).append(word)
    pairs = sum(
        len(x) * len(y) for a, x in letter_sets.items() for b, y in letter_sets.items() if len(a | b) == 12
    )
    assert len(playable) > 5000
    assert lbfast.count(sides, words) == pairs
    assert len(lbfast.solve(sides, words, prefer="short")) == 2


@pytest.mark.parametrize("letters", [13, 16, 20])
def test_long_chains_in_large_boxes(letters):
    """Each new letter needs a trip out from the hub, and each but the last a trip back."""
    spokes = ascii_lowercase[2:letters]
    words = [f"b{spoke}a" for spoke in spokes] + ["acb"]
    chain = lbfast.solve(["ab", spokes], words, prefer="short")
    assert len(chain) == 2 * (len(spokes) - 1) - 1
    assert reference.is_chain(["ab", spokes], chain)
