"""The kernels against brute force, in both builds and through both kinds of index."""

import random
from collections import Counter
from functools import cache
from itertools import islice, permutations, product
from string import ascii_lowercase

import box_reference as reference
import pytest
from box_games import games
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import filler, random_boxes, shortcut_settings

import lbfast
from lbfast import Lexicon

pytestmark = [
    pytest.mark.usefixtures("build"),
    pytest.mark.filterwarnings("ignore:max_rank leaves", "ignore:only one side"),
]


@given(games(most_letters=11, most_words=40), shortcut_settings())
def test_solve_count_and_playable(configure, game, setting):
    configure(**setting)
    sides, lexicon, options, played, playable, _ = game
    length, number = reference.minimal(sides, playable, played)
    assert lbfast.playable(sides, lexicon, **options) == playable
    assert lbfast.count(sides, lexicon, played=played, **options) == number
    chain = lbfast.solve(sides, lexicon, prefer=None, played=played, **options)
    assert len(chain or ()) == length
    if chain:
        assert reference.is_chain(sides, chain) and chain[: len(played)] == played
        assert set(chain[len(played) :]) <= set(playable)


@given(games(most_letters=8, most_words=120), shortcut_settings())
def test_fewest_letters(configure, game, setting):
    configure(**setting)
    sides, lexicon, options, played, playable, _ = game
    wanted = reference.fewest_letters(sides, playable, played)
    assert lbfast.fewest_letters(sides, lexicon, played=played, **options) == wanted


def test_fewest_letters_among_very_long_words():
    words = ["ab" * 200 + "cd", "ab" * 150 + "c", "ab" * 140 + "c", "cd" * 50]
    assert lbfast.fewest_letters("ac bd", words) == (words[2], words[3])


def test_fewest_letters_with_more_words_than_a_minimal_chain():
    words, longer = Lexicon(list(Lexicon.default())[::7]), 0
    for box in map(lbfast.Box, random_boxes(25)):
        chain = lbfast.fewest_letters(box, words)
        assert chain == reference.fewest_letters(box.sides, lbfast.playable(box, words))
        longer += len(chain or ()) > len(lbfast.solve(box, words) or ())
    assert longer


@settings(max_examples=settings().max_examples // 6)
@given(st.randoms(use_true_random=True), st.integers(9, 13), st.integers(2, 4))
def test_deep_chains_of_words_that_cover_each_other(rng, size, ends):
    """Short words with few different ends, so that many are weak moves and the table has many levels."""
    sides = [ascii_lowercase[:ends], *ascii_lowercase[ends:size]]
    words = {
        rng.choice(sides[0]) + "".join(rng.sample(sides[1:], rng.randint(1, 3))) + rng.choice(sides[0])
        for _ in range(40)
    }
    length, number = reference.minimal(sides, words)
    chain = lbfast.solve(sides, words, prefer=None)
    assert (len(chain or ()), lbfast.count(sides, words)) == (length, number)
    assert chain is None or (reference.is_chain(sides, chain) and set(chain) <= words)


@given(
    games(),
    st.sampled_from([None, "short", "common"]),
    st.none() | st.integers(0, 4),
    st.booleans(),
    shortcut_settings(),
)
def test_solutions(configure, game, prefer, max_words, lean, setting):
    configure(**setting)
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


@given(games(most_letters=9, most_words=150), st.booleans(), shortcut_settings())
def test_the_best_among_many_pairs(configure, game, has_ranks, setting):
    configure(**setting)
    sides, lexicon, *_, ranks = game
    ranks = ranks if has_ranks else dict.fromkeys(ranks, 0)
    words = lbfast.prepare(lexicon if has_ranks else Lexicon(list(lexicon)))
    playable = [word for word in ranks if reference.fits(sides, word)]
    chains = reference.chains(sides, playable, 2)
    for prefer in ("common", "short") if chains else ():
        assert lbfast.solve(sides, words, prefer=prefer) == min(chains, key=reference.order(prefer, ranks, 0))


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


@cache
def english_cases():
    """A lexicon, and the reference's playable words, length and count for some boxes, for both builds."""
    words = list(Lexicon.default())[::2]
    letter_sets, cases = [(word, set(word)) for word in words], []
    for text in [*random_boxes(6, seed=3), "icomregnsapl"]:
        sides, letters = lbfast.Box(text).sides, set(text)
        playable = [word for word, own in letter_sets if own <= letters and reference.fits(sides, word)]
        cases.append((text, playable, reference.minimal(sides, playable)))
    return lbfast.prepare(Lexicon(words)), cases


@pytest.mark.slow
def test_english_boxes():
    """Many blocks in each group, which the small lists above never reach."""
    lexicon, cases = english_cases()
    for text, playable, minimal in cases:
        assert lbfast.playable(text, lexicon) == playable
        assert (len(lbfast.solve(text, lexicon) or ()), lbfast.count(text, lexicon)) == minimal


def crowded_words(count, first, last, seed=0):
    rng = random.Random(seed)
    return {first + "".join(rng.sample("abcdefghijk", 7)) + last for _ in range(count)}


def test_too_many_words_to_compare_in_pairs():
    sides, words = ["abc", "def", "ghi", "jkl"], crowded_words(60_000, "l", "l")
    playable = [word for word in words if reference.fits(sides, word)]
    sets = Counter(map(frozenset, playable))
    assert len(playable) > 5000
    assert lbfast.count(sides, words) == sum(
        sets[a] * sets[b] for a in sets for b in sets if len(a | b) == 12
    )
    first = min(a for a in playable if any(len(b | set(a)) == 12 for b in sets))
    assert lbfast.solve(sides, words, prefer="short") == (
        first,
        min(b for b in playable if len({*first, *b}) == 12),
    )


@pytest.mark.parametrize("ending", [(), ("kal",), ("kad", "dgjbehcfil")])
def test_the_table_takes_over_when_the_pair_budget_runs_out(ending):
    """Millions of pairs cover the box and none links, so comparing them is given up."""
    sides = ["abc", "def", "ghi", "jkl"]
    words = {word for word in crowded_words(40_000, "l", "k") if reference.fits(sides, word)}
    assert len(words) ** 2 > 2**21
    classes = {(frozenset(word), word[0], word[-1]): word for word in [*words, *ending]}
    chain = lbfast.solve(sides, [*words, *ending])
    assert len(chain or ()) == reference.minimal(sides, list(classes.values()))[0]
    assert chain is None or reference.is_chain(sides, chain)


def test_counts_past_sixteen_bits():
    words = ["a" + "".join(middle) + "a" for middle in product("bc", *["de", "bc"] * 8)]
    sides, sets = ["a", "bc", "de"], Counter(map(frozenset, words))
    singles = sets[frozenset("abcde")]
    pairs = sum(sets[a] * sets[b] for a in sets for b in sets if len(a) < 5 and len(a | b) == 5)
    assert len(words) > 2**16
    assert lbfast.count(sides, words, max_words=2) == singles + pairs


@pytest.mark.parametrize("ranks", [1, 9, 10**6])
@pytest.mark.parametrize("played", [(), ("slit",)])
@pytest.mark.slow
def test_the_best_of_many_pairs(ranks, played):
    """A box of common letters, with few ranks and with too many for each to have a grade."""
    sides, rng = ["aes", "inc", "olr", "tdm"], random.Random(ranks)
    words = list(Lexicon.default())[::2]
    lexicon = lbfast.prepare(Lexicon(words, [rng.randrange(ranks) for _ in words]))
    playable = [word for word in words if set(word) <= set("".join(sides)) and reference.fits(sides, word)]
    letters, missing = {word: set(word) for word in playable}, set("".join(sides)) - set("".join(played))
    openers = [word for word in playable if not played or word[0] == played[-1][-1]]
    every = [(*played, a) for a in openers if letters[a] >= missing] or [
        (*played, a, b)
        for a in openers
        for b in playable
        if a[-1] == b[0] and letters[a] | letters[b] >= missing
    ]
    rank_of = {word: lexicon.rank(word) for word in playable}
    assert len(every) > 100 and lbfast.count(sides, lexicon, played=played) == len(every)
    for prefer in ("short", "common"):
        best = min(every, key=reference.order(prefer, rank_of, len(played)))
        assert lbfast.solve(sides, lexicon, prefer=prefer, played=played) == best


@pytest.mark.parametrize(
    ("extra", "best"),
    [
        ([], ("acbde", "ebdfghij")),
        (["jihgfe", "edcba"], ("jihgfe", "edcba")),  # perfect
        (["jihgfe", "edcba", "abababcdefghij"], ("abababcdefghij",)),
        (["efgfhij"], ("acbde", "efgfhij")),  # shorter than any pair of words that repeat no letter
    ],
)
def test_the_shortest_of_many_pairs_may_repeat_a_letter(extra, best):
    openers = ["".join(order) + "e" for order in permutations("abcd")][2:]
    words = [*openers, *("e" + "".join(order) for order in permutations("bdfghij")), *extra]
    sides = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j"]
    assert lbfast.solve(sides, words, prefer="short") == best


def test_a_rare_single_word_beats_a_common_pair():
    ranks = {"abc": 1, "cda": 1, "abcd": 9} | dict.fromkeys(filler("wxyz"), 5)
    assert lbfast.solve("ac bd", lbfast.prepare(Lexicon(ranks, ranks)), prefer="common") == ("abcd",)


@given(st.lists(games(most_letters=11, most_words=40), min_size=1, max_size=3), shortcut_settings())
def test_survey(configure, some, setting):
    configure(**setting)
    (_, lexicon, options, _, _, ranks), boxes = some[0], [game[0] for game in some]
    allowed = [
        w for w in ranks if ranks[w] <= options.get("max_rank", 10**6) and w not in options.get("exclude", ())
    ]
    table = lbfast.survey(boxes, lexicon, workers=1, **options)
    assert table.tolist() == [
        reference.survey(sides, allowed, options.get("min_length", 3)) for sides in boxes
    ]


@pytest.mark.parametrize("prefer", [None, "common"])
def test_lean_chains_come_without_listing_the_others(prefer):
    words = ["foxglove", "equity", "eve", "eye", "exile", "elite"]
    found = lbfast.solutions("vyq fig ote xlu", words, max_words=200, prefer=prefer, lean=True)
    assert list(found) == [("foxglove", "equity")]


@pytest.mark.parametrize("letters", [13, 16, 20])
def test_long_chains_in_large_boxes(letters):
    """Each new letter needs a trip out from the hub, and each but the last a trip back."""
    spokes = ascii_lowercase[2:letters]
    words = [f"b{spoke}a" for spoke in spokes] + ["acb"]
    chain = lbfast.solve(["ab", spokes], words, prefer="short")
    assert len(chain) == 2 * (len(spokes) - 1) - 1
    assert reference.is_chain(["ab", spokes], chain)
