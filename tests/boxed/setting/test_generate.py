import pytest
from samples import WORDS

import lbfast
from lbfast import Error, Lexicon

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("length", [1, 2, 3, 5, 7])
def test_length_and_number_of_solutions(length):
    puzzle = lbfast.generate(length=length, max_solutions=4, seed=length)
    assert len(puzzle.solution) == length and lbfast.check(puzzle.box, puzzle.solution).minimal
    assert lbfast.count(puzzle.box) <= 4


def test_the_seed_decides():
    assert lbfast.generate(seed=1) == lbfast.generate(seed=1) != lbfast.generate(seed=2)


def test_common_words_only():
    puzzle = lbfast.generate(max_rank=20, seed=0)
    assert lbfast.check(puzzle.box, puzzle.solution, max_rank=20) and len(lbfast.solve(puzzle.box)) == 2


@pytest.mark.parametrize("include", [["cat"], ["enclose", "pilgrimage"], ["jukebox"]])
def test_around_the_setters_words(include):
    puzzle = lbfast.generate(include=include, seed=0)
    assert set(include) <= set(puzzle.solution) and lbfast.check(puzzle.box, puzzle.solution).minimal


def test_other_shapes_and_lists():
    assert list(map(len, lbfast.generate(shape=(2, 3, 4), seed=0).box.sides)) == [2, 3, 4]
    assert lbfast.generate(WORDS, length=1, seed=0).solution == ("questionably",)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"include": "puzzle"}, "double letter"),
        ({"include": "zzyzzyx"}, "not in the word list"),
        ({"include": ["cat", "tan", "nap"]}, "cannot fit"),
        ({"include": ["questionably", "charm"]}, "16 letters"),
        ({"include": ["galaxy", "orbit"]}, "can never link"),
        ({"include": ["cat", "tan"]}, "only 4 of 12 letters"),
        ({"include": "cat", "exclude": "cat"}, "is excluded"),
        ({"playable": (9, 3)}, r"must give the least first"),
        ({"length": 40, "attempts": 50}, "in 50 attempts"),
        ({"length": 0}, "at least 1"),
        ({"max_rank": 0}, "no word of the list"),
        ({"shape": (12,)}, "no box has the shape"),
        ({"words": Lexicon(["cat"])}, "use 3 letters"),
    ],
)
def test_requests_that_cannot_be_met(options, cause):
    with pytest.raises(Error, match=cause):
        lbfast.generate(**options)


@pytest.mark.parametrize("word", ["rocket", "orange"])  # the one draft that suits "orange" looks hopeless
def test_a_themed_puzzle_with_one_answer(word):
    puzzle = lbfast.generate(include=word, max_solutions=1, max_rank=35, seed=1)
    assert list(lbfast.solutions(puzzle.box)) == [puzzle.solution] and word in puzzle.solution


def test_words_that_need_another_between_them():
    puzzle = lbfast.generate(include=["fox", "jaw"], length=3, seed=1)
    assert {"fox", "jaw"} <= set(puzzle.solution) and lbfast.check(puzzle.box, puzzle.solution).minimal


@pytest.mark.parametrize("shape", [(3, 3, 3, 3), (4, 4, 4)])
def test_difficulty_exclusions_and_word_length(shape):
    banned = lbfast.playable("ico mre gns apl")
    puzzle = lbfast.generate(playable=(300, 500), exclude=banned, min_length=4, shape=shape, seed=2)
    fitting = lbfast.playable(puzzle.box, exclude=banned, min_length=4)
    assert 300 <= len(fitting) <= 500 and lbfast.playable(puzzle.box, puzzle.words) == fitting
    assert lbfast.check(puzzle.box, puzzle.solution, puzzle.words).minimal


def test_par_rises_with_difficulty_and_is_above_the_minimum():
    puzzles = [lbfast.generate(seed=seed) for seed in range(20)]
    pars = [one.par for one in sorted(puzzles, key=lambda one: -lbfast.count(one.box, max_words=3))]
    assert pars == sorted(pars) and set(pars) == {4, 5, 6}
    assert lbfast.generate(length=6, seed=1).par == 7
