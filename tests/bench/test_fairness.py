"""Judging solvers, and that no slower one passes. Processes and clocks are simulated."""

import math
import random
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest
from samples import BOX, random_boxes

import lbfast
from lbfast import grid
from lbfast.bench import _judging, _rounds, _solver, _turns
from lbfast.bench._boggle_game import BOGGLE
from lbfast.bench._box_game import LETTER_BOXED
from lbfast.bench._inputs import letters_of
from lbfast.bench._judging import SET_UP, Judge
from lbfast.bench._protocol import Program
from lbfast.bench._solver import OUT_OF_TIME, Result, Solver
from lbfast.bench._workload import Setting

OWN = [*(str(lbfast.Box(letters)) for letters in random_boxes(100)), BOX]


def chain_for(box):
    return lbfast.solve(box) or ()


def words_on(board):
    return tuple(grid.solve(grid.Board(map(list, board.split())), rules=grid.BOGGLE))


class Simulated(Solver):
    """It answers by `solve`. An input takes `cost` seconds on the fake clock, or what that function gives.

    `memory` has the letters that its process has seen, and `disk` those that any has.
    """

    def __init__(self, clock, judge, cost=0.002, solve=chain_for, start=0.01):
        super().__init__(Program("mine", [], print, True), judge.warm_up, 1)
        self.clock, self.solve, self.start, self.disk = clock, solve, start, set()
        self.cost = cost if callable(cost) else lambda *_: cost

    def close(self):
        self._family = None

    def _start(self, timeout, end_input):
        self._family, self._seen, self.memory = "running", set(), set()
        self.luck = self.clock.rng.gauss(1, 0.01)
        seconds = self.start * self.clock.rng.uniform(0.95, 1.05) + self.clock.rng.uniform(0, 0.005)
        self.clock.now += seconds
        return seconds

    def _exchange(self, inputs, timeout, seconds, end_input=False):
        self._seen.update(map(letters_of, inputs))
        self.clock.now += self.clock.delay
        results, end = [], self.clock.now + seconds
        for given in inputs:
            busy = 1 + (self.clock.now % 1.2 < 0.7)
            took = self.cost(self, given) * self.luck * busy * self.clock.rng.uniform(0.9, 1.1)
            self.clock.now += took
            if self.clock.now > end:
                return results, Result(OUT_OF_TIME, took)
            self.memory.add(letters_of(given))
            self.disk.add(letters_of(given))
            results.append(Result(self.solve(given), took))
        return results, None


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0, delay=0.0, rng=random.Random(1))
    clock.monotonic = clock.perf_counter = lambda: clock.now
    for module in (_judging, _solver, _turns):
        monkeypatch.setattr(module, "time", clock)
    monkeypatch.setattr(_judging, "random", SimpleNamespace(Random=lambda seed=99: random.Random(seed)))
    monkeypatch.setattr(_rounds, "calibration", lambda: 1)
    return clock


@cache
def setting(has_own=False):
    return Setting(lbfast.prepare(), OWN if has_own else None, True, Path(), ExitStack())


@cache
def hard(game):
    return game.hard(setting(), 3)


def judge_of(game=LETTER_BOXED, has_own=False, most_words=None):
    return Judge(game._replace(hard=lambda *_: hard(game)), setting(has_own), most_words)


def test_the_hard_boxes_are_what_they_claim():
    one, none, long, repeating = (boxes[0] for boxes in hard(LETTER_BOXED).values())
    lengths = [setting().reference.minimal(box)[0] for box in (one, none, long)]
    assert lengths[:2] == [1, 0] and lengths[2] >= 8
    assert all(len(set(chain)) < len(chain) for chain in lbfast.solutions(repeating))


def gives_up(condition):
    return lambda box: () if condition(box, chain_for(box)) else chain_for(box)


@pytest.mark.parametrize(
    ("solve", "most_words", "reason"),
    [
        (chain_for, None, None),
        (gives_up(lambda _, chain: len(chain) > 2), 2, None),
        (gives_up(lambda _, chain: len(chain) > 1), 2, "missed: a chain of 2 exists; a right answer is"),
        (gives_up(lambda _, chain: len(chain) == 1), None, "missed: a chain of 1"),
        (gives_up(lambda _, chain: len(chain) > 7), None, "missed"),
        (gives_up(lambda _, chain: len(set(chain)) < len(chain)), None, "missed"),
        (gives_up(lambda box, _: box == BOX), None, "a right answer is programs - silence"),
        (lambda box: chain_for(box) or ("cat",), None, "it has no solution"),
        (lambda box: ("crops", "sail", "lean", "nope", "enigma") if box == BOX else (), 1, "not minimal"),
    ],
)
def test_every_chain_is_judged(clock, solve, most_words, reason):
    judge = judge_of(has_own=True, most_words=most_words)
    judge.judge_all(Simulated(clock, judge, solve=solve), bool, print)
    assert bool(judge.faults) == bool(reason) and not judge.left_out
    assert not reason or any(reason in fault for fault in judge.faults.values())


@pytest.mark.parametrize(
    ("kind", "keeps"),
    [
        ("q tiles", lambda board, word: "qu" not in word),
        ("12 letters or more", lambda board, word: len(word) < 12),
        ("not square", lambda board, word: len(board.split()) == len(board.split()[0])),
        ("one row", lambda board, word: " " in board),
    ],
)
def test_each_kind_of_hard_board_catches_its_flaw(clock, kind, keeps):
    judge = judge_of(BOGGLE)
    solver = Simulated(clock, judge, solve=lambda board: tuple(w for w in words_on(board) if keeps(board, w)))
    judge.judge_all(solver, kind.__eq__, print)
    assert judge.faults.keys() == set(hard(BOGGLE)[kind]) and all(
        "missing: " in f for f in judge.faults.values()
    )


def test_a_board_is_judged_on_its_exact_words(clock):
    judge = judge_of(BOGGLE)
    judge.judge_all(Simulated(clock, judge, solve=lambda board: words_on(board)[::-1]), bool, print)
    assert not judge.faults and not judge.left_out
    judge.judge_all(Simulated(clock, judge, solve=lambda board: words_on(board) or ("zzz",)), bool, print)
    assert {judge.faults[board] for board in hard(BOGGLE)["no words"]} == {"1 extra: zzz"}


def test_a_slow_solver_is_judged_on_all_the_users_boxes_and_few_others(clock):
    judge = judge_of(has_own=True)
    judge.judge_all(Simulated(clock, judge, cost=2), bool, print)
    assert set(OWN) < judge.judged and len(judge.judged) == len(OWN) + 6
    assert "one word: 2 of 3 boxes were not judged, as the solver is slow" in judge.left_out


def ratio_of(clock, new, old=0.002, kind="deep", time_limit=40, starts=(0.01, 0.01), has_own=False):
    judge = judge_of(has_own=has_own)
    solvers = (Simulated(clock, judge, cost, start=start) for cost, start in zip((new, old), starts))
    return _turns.Match(judge, *solvers, [kind], time_limit).ratios(10, print)[kind]


@pytest.mark.parametrize(("ratio", "verdict"), [(1, "passed"), (1.1, "undecided"), (1.15, "slower")])
def test_turns_on_a_noisy_machine(clock, ratio, verdict):
    found = ratio_of(clock, 0.002 * ratio, time_limit=12)
    assert found.verdict(10) == verdict and found.low < ratio < found.high


def cached(solver, box):
    return 1e-6 if letters_of(box) in solver.memory else 0.02


def cached_on_disk(solver, box):
    return 1e-6 if letters_of(box) in solver.disk else 0.02


def with_a_cliff(_, box):
    return 1 if len(chain_for(box)) >= 6 else 0.002


@pytest.mark.parametrize("cost", [cached, cached_on_disk, with_a_cliff])
def test_neither_a_cache_nor_a_few_slow_boxes_pass(clock, cost):
    assert ratio_of(clock, cost).verdict(10) == "slower"


def test_nor_on_the_users_boxes(clock):
    assert ratio_of(clock, cached, kind="published", has_own=True).verdict(10) == "slower"
    last_is_slow = ratio_of(
        clock, lambda _, box: 0.5 if box == BOX else 0.002, kind="published", has_own=True
    )
    assert last_is_slow.verdict(10) == "slower"


@pytest.mark.parametrize(("new", "verdict"), [(2, "slower"), (0.2, "undecided"), (0.02, "undecided")])
def test_when_the_time_runs_out_it_never_passes(clock, new, verdict):
    ratio = ratio_of(clock, new, old=0.2, time_limit=30)
    assert ratio.verdict(10) == verdict and ratio.high is None


def test_slow_handing_over_hides_no_slowdown(clock):
    clock.delay = 0.01
    ratio = ratio_of(clock, 0.0024)
    assert ratio.low < 1.2 < ratio.high


def test_a_slow_start_takes_none_of_the_time_limit(clock):
    ratio = ratio_of(clock, 0.004, time_limit=5, starts=(6, 6))
    assert (ratio.verdict(10), ratio.trials) == ("slower", _turns.LEAST_TRIALS)


@pytest.mark.parametrize(
    ("new", "old", "verdict"),
    [(1.1, 0.06, "slower"), (0.008, 0.002, "passed"), (6, 6, "passed"), (8, 6, "slower")],
)
def test_the_set_up_has_its_own_verdict(clock, new, old, verdict):
    assert ratio_of(clock, 0.002, kind=SET_UP, starts=(new, old)).verdict(10) == verdict


def test_the_interval():
    ratio = _turns.Ratio.of([(seconds, 1) for seconds in (0.8, 0.9, 1, 1.1, 1.2)])
    assert list(map(math.log, ratio[:3])) == pytest.approx([0, -0.326, 0.326], abs=0.001)


def rounds_of(clock, cost, kind, time_limit=40):
    solver = Simulated(clock, judge := judge_of(), cost)
    timing = _rounds.time_rounds(judge, solver, {kind: judge.usual[kind]}, time_limit)[kind]
    return timing, _rounds.remembers(judge, solver, kind, timing, time_limit)


def test_fixed_boxes_are_timed_in_fresh_processes(clock):
    timing, remembers = rounds_of(clock, cached, "common letters")
    assert len(timing.rounds) == _rounds.ROUNDS and min(map(min, timing.rounds)) > 0.01 and not remembers


def test_a_cache_on_disk_is_found_out(clock):
    assert rounds_of(clock, cached_on_disk, "deep")[1] and not rounds_of(clock, with_a_cliff, "deep")[1]


def test_a_round_that_runs_out_of_time_has_another_name(clock):
    timing, _ = rounds_of(clock, 1, "deep", time_limit=4)
    assert 0 < timing.finished < 10 and timing.least_facts()["seconds_per_item"] >= 0.4
    assert (
        _rounds.workload_of("mine", "deep", timing, 10).name == f"mine on the first {timing.finished}, deep"
    )
