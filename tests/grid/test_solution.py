import copy
import gc
import pickle
import sys
import weakref
from collections.abc import ValuesView
from dataclasses import replace

import numpy as np
import pytest

from lbfast import Error, grid
from lbfast.grid import Board, Rules, Scoring, Tile

WORDS = ["tax", "sat", "cats", "scat", "act"]


@pytest.fixture
def found():
    return grid.solve(Board(["cat", "s.x"]), [*WORDS, "cat"])


def test_guessed_values():
    board = Board([["e", "ch", "de-", "-y", "q/qu", "?", "é", Tile("e", value=9)]])
    assert [tile.value for tile in grid.solve(board, []).tiles] == [1, 12, 12, 12, 20, 0, 1, 9]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "tax scat cat sat"),
        ({"reverse": True}, "sat cat scat tax"),
        ({"by": "alphabet"}, "cat sat scat tax"),
        ({"by": "length"}, "scat cat sat tax"),
        ({"by": "shortest"}, "cat sat tax scat"),
        ({"by": lambda found: found.word[::-1]}, "cat scat sat tax"),
        ({"by": "distance"}, "scat sat tax cat"),
        ({"by": "points_per_letter"}, "tax cat scat sat"),
        ({"by": "points_per_distance"}, "tax cat scat sat"),
        ({"group": "start"}, "cat tax scat sat"),
        ({"group": "letter", "reverse": True}, "cat sat scat tax"),
    ],
)
def test_orders(found, options, words):
    assert found.sorted(**options) == words.split()


def test_a_solution_is_a_mapping(found):
    assert "CAT" in found and "cats" not in found and 3 not in found
    assert pickle.loads(pickle.dumps(found)) == found
    assert found.get("dog") is None and found["cat"].points == 7


@pytest.mark.parametrize("path", [(0, 2, 1), (0, 1, 0), (), (0, 4, 2)])
def test_a_broken_path_spells_nothing(found, path):
    assert found.words_on(path) == []


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda found: found.words_on([6]), "at most 5"),
        (lambda found: found.sorted("size"), "by must be one of"),
        (lambda found: found.tour(time_limit=float("nan")), "time_limit"),
        (lambda _: grid.solve("cats", WORDS, "boggle"), "must be a Rules"),
        (lambda _: grid.solve("cats", WORDS, Rules(scoring=lambda *_: 0.5)), "whole number"),
        (lambda _: grid.score_many(["cats", "dog"]), r"boards\[1\]: 3 tiles"),
        (lambda _: grid.score_many("cats"), "iterable"),
        (lambda _: grid.score_many(np.zeros((1, 4))), "must hold letters"),
        (lambda _: grid.score_many(np.arange(16, dtype=np.uint8)[None]), "letter numbers"),
        (lambda _: grid.solve("cats", grid.BOGGLE), "in place of words"),
        (lambda _: grid.score_many(["cats"], grid.BOGGLE), "in place of words"),
        (lambda _: Board(["ab"], premiums=[["DL", "QW"]]), "DL, TL, DW, TW"),
        (lambda _: grid.solve(Board(["a" * 40], premiums=[["TW"] * 40]), ["a" * 40]), "over the limit"),
        (lambda _: grid.generate(shape=(2, 2), include="python"), "need 6 tiles"),
        (lambda _: grid.generate(include="qat"), "read 'q' as 'qu'"),
        (lambda _: grid.generate(include="zzyzzyx"), "not in the word list"),
        (lambda _: grid.generate(WORDS, word_count=(9, 99)), "only 5 words"),
        (
            lambda _: grid.generate(WORDS, shape=(1, 3), word_count=(3, 3), time_limit=0.1),
            "the closest had 1",
        ),
        (lambda _: Rules(moves=[(0, 0)]), "go somewhere"),
        (lambda _: Rules(letter_values={"a": -1}), "at least 0"),
        (lambda _: Scoring(multipliers={3: float("inf")}), "from 0 to"),
        (lambda _: Tile("a1"), "letters"),
        (lambda _: Board("cats"), "Board.parse"),
        (lambda _: Board(["ab"], [[1, 2**70]]), "at most"),
    ],
)
def test_bad_arguments(found, call, cause):
    with pytest.raises(Error, match=cause):
        call(found)


def test_rules_are_frozen_values():
    assert {grid.BOGGLE: 1}[pickle.loads(pickle.dumps(replace(grid.BOGGLE)))] == 1
    with pytest.raises(TypeError):
        grid.WORDAMENT.letter_values["a"] = 1


def test_far_apart_loops_are_joined():
    pytest.importorskip("scipy")
    found = grid.solve(Board(["top...gum...saw"]), ["top", "pot", "gum", "mug", "saw", "was"])
    tour = found.tour(time_limit=300)
    assert (tour.length, tour.optimal) == (pytest.approx(22), True)


def test_words_can_be_sorted_in_tour_order():
    pytest.importorskip("scipy")
    found = grid.solve("ca ts", ["cat", "sat", "act", "cast"])
    assert found.sorted("tour") == [word for step in found.tour().steps for word in step.words]


@pytest.mark.parametrize(
    ("row", "words", "length"), [("qabqba", "qa", 1), (["u", "a", "b", ".", ".", "a/b"], "abu", 5)]
)
def test_loops_cannot_stand_in_for_a_visit(row, words, length):
    pytest.importorskip("scipy")
    tour = grid.solve(Board([row]), list(words), Rules(min_length=1)).tour()
    assert (tour.length, tour.optimal) == (length, True)


def test_a_tour_out_of_time_is_still_whole():
    pytest.importorskip("scipy")
    found = grid.solve("pers latg sine ters")
    rushed, best = found.tour(time_limit=0), found.tour(time_limit=60)
    assert sorted(word for step in rushed.steps for word in step.words) == list(found)
    assert all(word in found.words_on(step.path) for step in rushed.steps for word in step.words)
    assert not rushed.optimal and best.optimal and best.length < rushed.length


def test_a_large_program_is_solved_in_a_process(monkeypatch):
    pytest.importorskip("scipy")
    found = grid.solve("pers latg sine ters")
    here = found.tour(time_limit=float("inf"))
    monkeypatch.setattr("lbfast.grid.tour._tour.SMALL_PROGRAM", 0)
    assert found.tour(time_limit=float("inf")) == here


def test_a_tour_without_scipy_says_what_to_install(found, monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy", None)
    with pytest.raises(ImportError, match="pip install scipy"):
        found.tour()


def test_the_values_are_a_view(found):
    values = found.values()
    assert isinstance(values, ValuesView) and len(values) == 4
    assert list(values) == list(values) == [found[word] for word in found]
    assert found["cat"] in values and "cat" not in values


def test_an_object_that_scores_its_own_solution_is_freed():
    words = grid.prepare(["cat", "cats"])

    class Round:
        def __init__(self):
            self.solution = grid.solve("ca ts", words, grid.Rules(scoring=self.score))
            self.best, self.loop = self.solution["cats"], iter(self.solution.values())

        def score(self, word, tiles):
            return len(word)

    rounds = [weakref.ref(Round()) for _ in range(3)]
    gc.collect()
    assert [one() for one in rounds] == [None] * 3


@pytest.mark.parametrize("board", ["ca st", "?? ??"])
@pytest.mark.parametrize("name", ["word", "points", "path", "other"])
def test_a_found_cannot_be_changed(board, name):
    one = grid.solve(board, ["cat"])["cat"]
    for change in (lambda: setattr(one, name, 1), lambda: delattr(one, name)):
        with pytest.raises(AttributeError):
            change()
    assert isinstance(one, grid.Found) and (one.word, one.path, one.swaps) == ("cat", (0, 1, 3), {})


def test_a_found_is_an_ordinary_value(found):
    one = found["cat"]
    for twin in (
        pickle.loads(pickle.dumps(one)),
        copy.deepcopy(one),
        grid.solve(found.board, ["cat"])["cat"],
    ):
        assert (twin, hash(twin), twin.path, twin.paths) == (one, hash(one), one.path, one.paths)
    assert one != found["sat"] and one != grid.solve("ca ts", ["cat"])["cat"]


@pytest.mark.parametrize(
    ("rules", "points"),
    [
        (grid.WORD_HUNT, [0, 100, 400, 800, 1400, 1800, 2200, 2600, 3000]),
        (grid.BIG_BOGGLE, [0, 0, 1, 2, 3, 5, 11, 11, 11]),
        (grid.SUPER_BIG_BOGGLE, [0, 0, 1, 2, 3, 5, 11, 18, 20]),
        (grid.RUZZLE, [2, 3, 4, 10, 16, 22, 28, 34, 40]),
    ],
)
def test_more_games(rules, points):
    words = ["a" * length for length in range(2, 11)]
    assert [grid.solve(Board([word]), [word], rules).total for word in words] == points
    assert [
        sum(grid.check([word], range(len(word)), [word], rules).words.values()) for word in words
    ] == points


@pytest.mark.parametrize(
    ("path", "codes"),
    [
        ((0, 1, 2, 5), []),
        ((0, 2, 1), ["move"]),
        ((0, 1, 0), ["reused"]),
        ((0, 1, 4), ["hole"]),
        ((0, 3), ["place"]),
        ((0, 1), ["short"]),
        ((), ["short"]),
        ((2, 1, 0), ["unknown"]),
    ],
)
def test_check_names_what_is_wrong(path, codes):
    verdict = grid.check("c a t\nun- . s", path, ["cats"])
    assert [problem.code for problem in verdict.problems] == codes
    assert (bool(verdict), verdict.words) == (not codes, {} if codes else {"cats": 9})


def test_arrays_of_rows_turkish_capitals_and_invalid_tiles():
    assert (
        grid.score_many(np.array([["ca", "ts"]]), WORDS).tolist() == grid.score_many(["cats"], WORDS).tolist()
    )
    assert grid.score_many(["İLIK"], ["ilık"]).tolist() == [1] and "ilık" in grid.solve(
        ["İL", "IK"], ["ilık"]
    )
    with pytest.warns(UserWarning, match=r"boards\[1\]: '3' is not a tile"):
        assert grid.score_many(np.array([[*"cats"], [*"ca3t"]]), ["cat"]).tolist() == [1, 1]


def test_the_lowest_path_wins_a_tie_between_two_readings_of_a_tile():
    assert grid.solve([["c", "a/ab", "bc"]], ["abc"], grid.BOGGLE)["abc"].path == (1, 0)


def test_the_lowest_path_wins_a_tie_between_paths_of_different_sizes():
    rules = replace(grid.BOGGLE, moves=[(0, 1), (0, 2)])
    assert grid.solve(Board([["a", "b", "c", "ab", ".", "c"]]), ["abc"], rules)["abc"].path == (0, 1, 2)
    assert grid.solve(Board([["ab", ".", "c", "a", "b", "c"]]), ["abc"], rules)["abc"].path == (0, 2)


def test_text_may_be_of_a_subclass_of_str():
    rows = np.array([["c", "a"], ["t", "s"]])
    for board in (np.str_("cats"), np.str_("c a\nt s"), rows, [[Tile(tile) for tile in row] for row in rows]):
        assert grid.solve(board, ["cat"])["cat"].path == (0, 1, 2)
    assert grid.check("cats", np.arange(3), ["cat"]).words == {"cat": 7}
