"""With no options, puzzles are as hard as the game's, and their answers are plain and unrelated."""

import statistics
from collections import Counter
from functools import cache
from itertools import combinations

import pytest
from samples import WORDS

import lbfast
from lbfast import Error, Lexicon
from lbfast.boxed import Vocabulary
from lbfast.boxed.setting import Setter
from lbfast.boxed.setting._answers import Answers
from lbfast.boxed.setting._stems import Stems
from lbfast.lexicon import common_rank

USUAL = {"length": 2, "max_solutions": None, "playable": None, "shape": (3, 3, 3, 3), "max_rank": None}


@cache
def season():
    setter = Setter(Vocabulary(None), seed=1, include=(), avoid=(), **USUAL)
    return [setter.make() for _ in range(120)]


def test_a_season_is_as_hard_as_the_game():
    assert 6 <= statistics.median(lbfast.count(day.box) for day in season()) <= 40
    assert 950 <= statistics.median(len(lbfast.playable(day.box)) for day in season()) <= 1500
    pars = Counter(day.par for day in season())
    assert pars.keys() == {4, 5, 6} and min(pars.values()) > 0.18 * len(season())


def test_its_answers_are_right_common_plain_and_unrelated():
    english, words = Lexicon.default(), [word for day in season() for word in day.solution]
    assert all(lbfast.check(day.box, day.solution).minimal for day in season())
    assert (
        statistics.median(map(english.rank, words))
        <= 20
        < common_rank(english)
        >= max(map(english.rank, words))
    )
    assert sum(word.endswith(("ed", "ing", "ies")) for word in words) < 0.1 * len(words)
    assert not any(a[:7] == b[:7] for a, b in combinations(words, 2))


def test_stems_are_learned_from_the_list():
    english = Stems(Lexicon.default())
    assert [english.of(word)[:1] for word in ("anythings", "tidies", "paradigm")] == [
        ["anything"],
        ["tidy"],
        [],
    ]
    assert english.family("baking") & english.family("bakes") and not english.family("bake") & english.family(
        "bank"
    )
    assert english.family("alumna") & english.family("alumni")
    roots = [a + b + c for a in "кмнпс" for b in "ао" for c in "лрт"]
    made_up = Stems(Lexicon([root + end for root in roots for end in ("а", "ами", "ою")]))
    assert [made_up.of(word) for word in ("калами", "калою", "кала")] == [["кала"], ["кала"], []]


def test_an_answer_is_never_a_word_and_its_relative():
    answers = Answers(Vocabulary(None), 2, (), (), None)
    assert answers.allows(("explode", "enigma")) and not answers.allows(("explode", "exploding"))
    answers.use(["enigmas"])
    assert not answers.allows(("explode", "enigma"))


@pytest.mark.parametrize("par", [4, 5, 6])
def test_a_par_can_be_asked_for(par):
    assert (
        lbfast.generate(par=par, seed=2).par
        == lbfast.generate(par=par, playable=(600, 1900), seed=2).par
        == par
    )


def test_a_small_list_gets_the_nearest_par_unless_one_is_asked_for():
    assert {lbfast.generate(WORDS, seed=seed).par for seed in range(4)} == {6}
    for wish, cause in (
        ({"par": 4, "attempts": 300}, "another par"),
        ({"par": 7}, "par"),
        ({"par": 4, "length": 4}, "above"),
    ):
        with pytest.raises(Error, match=cause):
            lbfast.generate(WORDS, **wish)


def test_a_par_for_each_weekday(cli):
    week = "generate", "--count", 8, "--par", "4,4,5,5,6,6,5", "--output", "week.jsonl"
    assert cli(*week, "--first-date", "2027-01-03")[0] == 0
    assert [day.par for day in lbfast.Puzzle.load_all("week.jsonl")] == [5, 4, 4, 5, 5, 6, 6, 5]
    assert "--first-date" in cli(*week)[2] and "seven" in cli("generate", "--par", "4,5")[2]
