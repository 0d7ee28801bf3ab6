"""Questions about one word of a box, and long counts, against plain Python in both builds."""

from collections import Counter
from itertools import islice, pairwise

import box_reference as reference
import pytest
from box_games import games
from hypothesis import given
from hypothesis import strategies as st
from samples import BOX, WORDS

import lbfast
from lbfast import Box, Error, Lexicon, Puzzle

pytestmark = [
    pytest.mark.usefixtures("build"),
    pytest.mark.filterwarnings("ignore:max_rank leaves", "ignore:only one side"),
]


@given(games(most_letters=11, most_words=24))
def test_the_lengths_of_a_word_table(game):
    sides, words, options, played, playable, ranks = game
    table = lbfast.word_table(sides, words, played=played, **options)
    assert table[["word", "rank"]].tolist() == [(word, ranks[word]) for word in playable]
    for word, as_next, anywhere in table[["word", "as_next", "anywhere"]].tolist():
        may_be_next = not played or (word[0] == played[-1][-1] and not reference.finished(sides, played))
        assert as_next == (reference.minimal(sides, playable, (*played, word))[0] if may_be_next else 0)
        assert anywhere == reference.fewest_with(sides, playable, word, played)
        if word not in played:
            chain = lbfast.solve(sides, words, played=played, include=word, **options)
            assert len(chain or ()) == anywhere
            assert not chain or (word in chain and reference.is_chain(sides, chain))
    length, count = reference.minimal(sides, playable, played)
    assert table["uses"].sum() == (length - len(played)) * count


@given(games(most_words=10), st.integers(0, 99), st.sampled_from(["short", "common"]))
def test_chains_that_include_a_word(game, nth, prefer):
    sides, words, options, played, playable, ranks = game
    every, options = reference.chains(sides, playable, 5, played), {**options, "played": played}
    if every:
        fewest = [chain[len(played) :] for chain in every if len(chain) == min(map(len, every))]
        uses = Counter(word for chain in fewest for word in chain)
        assert lbfast.word_table(sides, words, **options)["uses"].tolist() == [
            uses[word] for word in playable
        ]
    for word in playable[nth % (len(playable) or 1) :][:2]:
        asked = {**options, "include": word}
        chains = sorted((c for c in every if word in c), key=reference.order(prefer, ranks, len(played)))
        assert list(lbfast.solutions(sides, words, max_words=5, prefer=prefer, **asked)) == chains
        assert lbfast.count(sides, words, max_words=5, **asked) == len(chains)
        lean = [
            chain
            for chain in chains
            if not any(
                word in (rest := chain[:at] + chain[at + 1 :]) and reference.is_chain(sides, rest)
                for at in range(len(played), len(chain))
            )
        ]
        assert list(lbfast.solutions(sides, words, max_words=5, prefer=prefer, lean=True, **asked)) == lean
        if chains:
            assert lbfast.solve(sides, words, prefer=prefer, **asked) == chains[0]
            assert lbfast.count(sides, words, **asked) == sum(len(c) == len(chains[0]) for c in chains)


@given(games(most_letters=10, most_words=30), st.integers(1, 40))
def test_long_counts(game, most):
    sides, words, options, played, playable, _ = game
    counts = islice(reference.counts_by_length(sides, playable, played), most - len(played) + 1)
    assert lbfast.count(sides, words, max_words=most, played=played, **options) == sum(n for n, _ in counts)


def test_a_word_cannot_be_played_once_the_game_is_over():
    words = ["adb", "bec", "cdc"]
    assert lbfast.solve("abc de", words, include="cdc") is None
    assert lbfast.hints("abc de", words, include="cdc") == ["There is no solution: no chain has 'cdc'."]


def test_uses_never_wrap():
    letters = "abcdefghijklmnopqrst"
    words = [(a + b) * times for a, b in pairwise(letters) for times in range(2, 14)]
    table = lbfast.word_table([letters[::2], letters[1::2]], words)
    assert set(table["uses"].tolist()) == {12**18}


@pytest.mark.parametrize(
    ("word", "cause"),
    [("zebra", "box lacks"), ("ima", "not in the word list"), ("crops", "excluded"), (["sail"], "one word")],
)
def test_a_word_that_cannot_be_included(word, cause):
    with pytest.raises(Error, match=cause):
        lbfast.solve(BOX, WORDS, include=word, exclude="crops")


def test_a_puzzle_serves_as_a_box():
    day = Puzzle(Box(BOX), Lexicon(["pilgrimage", "enclose"]))
    assert (lbfast.count(day), lbfast.count(day, Lexicon.default())) == (1, lbfast.count(BOX))
    assert lbfast.survey([day, BOX]).tolist() == [(BOX, 2, 1, 2), *lbfast.survey([BOX]).tolist()]
    assert lbfast.survey([day], WORDS).tolist() == lbfast.survey([BOX], WORDS).tolist()
    assert lbfast.solve_many([day]).table().tolist() == [(BOX, 2, "pilgrimage enclose")]
    assert lbfast.arrangements(day)[0].tolist() == (BOX, 2, 1, 2)
    assert lbfast.check(day, lbfast.solve(day)).minimal


def test_the_commands(cli, write):
    options = BOX, "--words", write("pilgrimage\nenclose\ncrops\nsip\n")
    assert cli("solve", *options, "--include", "sip", "--all")[1] == "sip - pilgrimage - enclose\n"
    assert [line.split() for line in cli("words", *options, "--table")[1].splitlines()] == [
        ["word", "rank", "as_next", "anywhere", "uses"],
        ["pilgrimage", "-", "2", "2", "1"],
        ["enclose", "-", "-", "2", "1"],
        ["sip", "-", "3", "3", "-"],
        ["crops", "-", "4", "4", "-"],
    ]
