"""Other packages on the same work, if the `peers` extra is installed. They take a few inputs, being slow."""

from string import ascii_lowercase

import pytest

import lbfast
from bench import inputs
from lbfast import grid

FEW = 3


@pytest.fixture(scope="module")
def english(source):
    if not set(source.alphabet) <= set(ascii_lowercase):
        pytest.skip("the peers take only a to z")
    return [word for word in source if len(word) >= 3]


@pytest.fixture(scope="module")
def usual(boxes, source):
    """A few 4 x 3 boxes that take two words, which all the peers can solve."""
    parsed = (box for box in map(lbfast.Box, boxes["puzzles"]) if list(map(len, box.sides)) == [3] * 4)
    return [box for box in parsed if len(lbfast.solve(box, source) or ()) == 2][:FEW] or pytest.skip(
        "no such boxes"
    )


@pytest.mark.parametrize("engine", ["letterboxed", "lbfast"])
def test_all_pairs(timed, english, usual, source, engine):
    peer = pytest.importorskip("letterboxed")
    job = "peer: all two-word chains"

    def run():
        if engine == "lbfast":
            return [list(lbfast.solutions(box, source)) for box in usual]
        return [peer.Letterbox(box.sides, english).solve() for box in usual]

    lists = timed(job, run, len(usual), engine=engine, against=(job, "letterboxed"), rounds=2)
    assert all(
        chains and all(lbfast.check(box, c, source) for c in chains[:50]) for box, chains in zip(usual, lists)
    )


@pytest.mark.parametrize("engine", ["lbsolver", "lbfast"])
def test_one_chain(timed, english, usual, source, engine):
    peer = pytest.importorskip("lbsolver.lbsolver")
    job = "peer: one chain"

    def run():
        if engine == "lbfast":
            return [lbfast.solve(box, source) for box in usual]
        return [peer.LBSolver(peer.Gameboard(list(box.letters)), english).solve()[0] for box in usual]

    chains = timed(job, run, len(usual), engine=engine, against=(job, "lbsolver"), rounds=2)
    assert all(lbfast.check(box, chain, source) for box, chain in zip(usual, chains))


@pytest.mark.parametrize("engine", ["pyggle", "lbfast"])
def test_words_on_a_board(timed, english, source, engine):
    peer = pytest.importorskip("pyggle")
    job, rows = (
        "peer: words of the best board",
        [list(inputs.BEST_BOARD[at : at + 4]) for at in range(0, 16, 4)],
    )
    solver = peer.Boggle(rows, english) if engine == "pyggle" else None  # its trie is built here, untimed

    def run():
        return list(solver.solve() if solver else grid.solve(grid.Board(rows), source, grid.BOGGLE))

    assert sorted(timed(job, run, 1, engine=engine, against=(job, "pyggle"))) == list(
        grid.solve(rows, source)
    )
