"""Grids. Totals are checked against the baseline, or by scoring each word's path in Python."""

import pytest

from bench import inputs
from lbfast import grid

KINDS = ["dice", "dense", "5x5"]


@pytest.fixture
def boards(source, sized):
    return lambda kind: inputs.boards(kind, source.alphabet, sized(5000))


@pytest.mark.parametrize("kind", KINDS)
def test_baseline(timed, baseline, boards, source, kind):
    some = boards(kind)
    totals = timed(f"score_many, {kind}", baseline.totals(some), len(some), engine="plain C")
    assert totals == grid.score_many(some, source).tolist()


@pytest.mark.parametrize("kind", KINDS)
def test_score_many(timed, baseline, boards, words, kind):
    some, job = boards(kind), f"score_many, {kind}"
    totals = timed(job, lambda: grid.score_many(some, words, workers=1), len(some), against=(job, "plain C"))
    assert totals.tolist() == baseline.totals(some)()


def test_wordament(timed, boards, words):
    some = [grid.Board.parse(text) for text in boards("dice")[:500]]
    job, against = "grid.solve().total, Wordament", ("score_many, dice", "plain C")
    totals = timed(
        job, lambda: [grid.solve(board, words).total for board in some], len(some), against=against
    )
    for board, total in zip(some, totals):
        found = grid.solve(board, words)
        assert total == sum(
            found.rules.scoring(w, [found.tiles[cell] for cell in found[w].path]) for w in found
        )


def test_tour(timed, boards, source):
    pytest.importorskip("scipy.optimize")
    some = [grid.solve(board, source) for board in boards("dice")[:10]]
    tours = timed("tour, dice", lambda: [found.tour() for found in some], len(some), rounds=2)
    for found, tour in zip(some, tours):
        assert sorted(word for step in tour.steps for word in step.words) == list(found)
        assert tour.length <= found.tour(time_limit=0).length
