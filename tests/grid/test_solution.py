import pickle
import sys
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
    tour = found.tour()
    assert (tour.length, tour.optimal) == (pytest.approx(22), True)
    assert found.sorted("tour") == [word for step in tour.steps for word in step.words]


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
    monkeypatch.setattr("lbfast.grid._tour.SMALL_PROGRAM", 0)
    assert found.tour(time_limit=float("inf")) == here


def test_a_tour_without_scipy_says_what_to_install(found, monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy", None)
    with pytest.raises(ImportError, match="pip install scipy"):
        found.tour()
