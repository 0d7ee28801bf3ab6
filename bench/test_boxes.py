"""Letter Boxed. Each answer is checked against the baseline, the rules, or a second way of finding it."""

from itertools import pairwise

import pytest
from lbfast._parallel import usable_cores

import lbfast

KINDS = ["puzzles", "random"]


def assert_minimal(boxes, chains, baseline, lexicon):
    assert [len(chain or ()) for chain in chains] == baseline.lengths(boxes)()
    for box, chain in zip(map(lbfast.Box, boxes), chains):
        if chain:
            side = {letter: letters for letters in box.sides for letter in letters}
            assert set("".join(chain)) == set(side) and all(a[-1] == b[0] for a, b in pairwise(chain))
            assert all(
                word in lexicon and all(side[a] != side[b] for a, b in pairwise(word)) for word in chain
            )


def against(kind):
    return f"solve_many, {kind}", "plain C"


@pytest.mark.parametrize("kind", KINDS)
def test_baseline(timed, baseline, boxes, source, kind):
    lengths = timed(against(kind)[0], baseline.lengths(boxes[kind]), len(boxes[kind]), engine="plain C")
    assert lengths == lbfast.solve_many(boxes[kind], source).lengths.tolist()


@pytest.mark.parametrize("kind", KINDS)
def test_solve_many(timed, baseline, boxes, words, kind):
    some = boxes[kind]
    batch = timed(
        f"solve_many, {kind}",
        lambda: lbfast.solve_many(some, words, workers=1),
        len(some),
        against=against(kind),
    )
    assert_minimal(some, list(batch), baseline, words)


@pytest.mark.parametrize("prefer", [None, "short", "common"])
def test_solve(timed, baseline, boxes, words, prefer):
    some, job = boxes["puzzles"], f"solve, prefer {prefer}" if prefer else "solve"
    chains = timed(
        job,
        lambda: [lbfast.solve(b, words, prefer=prefer) for b in some],
        len(some),
        against=against("puzzles"),
    )
    assert_minimal(some, chains, baseline, words)

    def key(chain):
        ranks = [words.rank(word) for word in chain] if prefer == "common" else [0]
        return max(ranks), sum(ranks), len("".join(chain)), chain

    if prefer:
        assert chains == [min(lbfast.solutions(box, words), key=key, default=None) for box in some]


def test_solutions(timed, baseline, boxes, words):
    some = boxes["puzzles"]
    job, run = "solutions, all minimal", lambda: [list(lbfast.solutions(box, words)) for box in some]
    lists = timed(job, run, len(some), against=against("puzzles"))
    assert [len(set(chains)) for chains in lists] == [lbfast.count(box, words) for box in some]
    assert_minimal(some, [chains[-1] if chains else None for chains in lists], baseline, words)


def test_count(timed, boxes, words):
    some = boxes["puzzles"]
    counts = timed(
        "count", lambda: [lbfast.count(box, words) for box in some], len(some), against=against("puzzles")
    )
    assert counts == [sum(1 for _ in lbfast.solutions(box, words)) for box in some]


def test_count_longer(timed, boxes, words):
    some = boxes["puzzles"][:10]
    counts = timed(
        "count, up to 3 words", lambda: [lbfast.count(box, words, max_words=3) for box in some], len(some)
    )
    assert counts == [sum(1 for _ in lbfast.solutions(box, words, max_words=3)) for box in some]


@pytest.mark.parametrize("workers", sorted({1, 2, usable_cores()}))
def test_threads(timed, baseline, boxes, source, workers):
    many = boxes["random"] * 10
    labels = {"engine": f"{workers} at once", "against": ("threads", "1 at once")}
    batch = timed("threads", lambda: lbfast.solve_many(many, source, workers=workers), len(many), **labels)
    assert batch.lengths.tolist() == baseline.lengths(boxes["random"])() * 10
