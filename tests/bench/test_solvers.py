"""Other people's solvers: running them, judging them and timing them in pairs. Clocks are simulated."""

import json
import math
import random
import re
import shlex
import socket
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from samples import BOX, random_boxes

import lbfast
from lbfast import Error, Lexicon
from lbfast.bench import _judging, _pairs
from lbfast.bench._hard_boxes import hard_boxes
from lbfast.bench._protocol import Program, command_program, function_program
from lbfast.bench._reference import Reference
from lbfast.bench._solver import NOT_TRIED, Solver
from lbfast.bench._workload import Setting

OTHER = "qgn zur ahk ite"
FUNCTION = """
import os, time

def make(words):
    def solve(sides):
        if sides[0] == "ico":
            {}
    return solve
"""
PROGRAM = """
import os, subprocess, sys, time
for line in sys.stdin:
    if line.startswith("ico"):
        {}
    else:
        print(flush={})
"""


@pytest.fixture
def program(write):
    solvers = []

    def make(line, flush=True):
        command = shlex.join([sys.executable, str(write(PROGRAM.format(line, flush), "my program.py"))])
        solvers.append(Solver(command_program(command, Path("words")), OTHER, 2))
        return solvers[-1]

    yield make
    for solver in solvers:
        solver.close()


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("return 'crops'", "not a sequence of words"),
        ("raise KeyError(1)", "raised KeyError"),
        ("os._exit(3)", "exited with status 3"),
        ("time.sleep(999)", "hung"),
    ],
)
def test_a_function_that_fails(write, monkeypatch, line, reason):
    monkeypatch.chdir(write(FUNCTION.format(line), "mine.py").parent)
    with closing(Solver(function_program("mine:make", write("cat")), OTHER, 2)) as solver:
        before, failure, after = solver.solve_all([OTHER, BOX, OTHER])
    assert before is after is None and reason in failure.reason


def test_a_program_answers_many_boxes(program):
    solver = program("sys.stdout.buffer.write(b'ENCLOSE  epigram\\r\\n'); sys.stdout.flush()")
    assert solver.solve_all([BOX, OTHER] * 3000) == [("enclose", "epigram"), None] * 3000
    assert solver.answering > 0


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("sys.exit(3)", "exited with status 3"),
        ("time.sleep(999)", "hung"),
        ("os.close(1); time.sleep(999)", "closed its output"),
        ("os.write(1, b'caf\\xe9\\n')", "not UTF-8 text"),
        ("os.write(1, b'a\\0\\n')", "not UTF-8 text"),
        ("while True: os.write(1, b'a' * 999)", "does not end"),
    ],
)
def test_a_program_that_fails(program, line, reason):
    before, failure, after = program(line).solve_all([OTHER, BOX, OTHER])
    assert before is after is None and reason in failure.reason


def test_a_program_that_never_flushes(program, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    solver = program("pass", flush=False)
    assert solver.solve_all([BOX]) == [NOT_TRIED] and "must flush" in solver.set_up.reason


def test_a_program_is_stopped_with_its_children(program):
    with socket.create_server(("127.0.0.1", 0)) as server:
        child = f"import socket; socket.create_connection({server.getsockname()}).recv(1)"
        solver = program(f"subprocess.Popen([sys.executable, '-c', {child!r}]); print(flush=True)")
        solver.solve_all([BOX])
        with server.accept()[0] as link:
            solver.close()
            link.settimeout(60)
            assert link.recv(1) == b""


@pytest.mark.parametrize(
    ("command", "cause"), [("no-such-program", "not be run"), ("'a", "split"), (" ", "empty")]
)
def test_a_bad_command(command, cause):
    with (
        pytest.raises(Error, match=cause),
        closing(Solver(command_program(command, Path()), BOX, 1)) as solver,
    ):
        solver.restart()


def test_the_hard_boxes_are_what_they_claim():
    words = Lexicon.default()
    one, none, long, repeating = hard_boxes(words, list(words), 1).values()
    lengths = [length for length, _ in map(Reference(words).minimal, one + none + long)]
    assert lengths[:2] == [1, 0] and lengths[2] >= 8
    assert all(len(set(chain)) < len(chain) for chain in lbfast.solutions(*repeating))


class Simulated(Solver):
    """It answers as lbfast does, but for `flaw`, and takes about `cost` seconds a box on the fake `clock`."""

    is_running = True

    def __init__(self, clock, cost=0.001, flaw=lambda _, chain: chain, start=0.01):
        super().__init__(Program("mine", [], print, True), BOX, 1)
        self.clock, self.cost, self.flaw, self.start, self.luck = clock, cost, flaw, start, 1

    def _start(self, timeout, end_input):
        self.luck = self.clock.rng.gauss(1, 0.01)
        seconds = self.start * self.clock.rng.uniform(0.95, 1.05) + self.clock.rng.uniform(0, 0.005)
        self.clock.now += seconds
        return seconds

    def _exchange(self, boxes, timeout, end_input):
        busy = 1 + (self.clock.now % 1.2 < 0.7)
        seconds = len(boxes) * self.cost * self.luck * busy * self.clock.rng.uniform(0.9, 1.1)
        self.answering += seconds
        self.clock.now += seconds + self.clock.delay
        return [self.flaw(box, lbfast.solve(box)) for box in boxes], None


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0, delay=0.0, rng=random.Random(1))
    clock.monotonic = clock.perf_counter = lambda: clock.now
    for module in (_judging, _pairs):
        monkeypatch.setattr(module, "time", clock)
    return clock


@pytest.fixture(scope="module")
def setting():
    boxes = [str(lbfast.Box(letters)) for letters in random_boxes(100)]
    return Setting(lbfast.prepare(), [*boxes, BOX], True, Path(), ExitStack())


@pytest.fixture(scope="module")
def hard(setting):
    return hard_boxes(setting.lexicon, setting.reference.words, 3)


@pytest.fixture
def judged(setting, hard, monkeypatch):
    monkeypatch.setattr(_judging, "hard_boxes", lambda *_: hard)

    def judge(solver, most_words=None):
        judge = _judging.Judge(setting, solver, most_words)
        judge.judge_all(bool, print)
        return judge

    return judge


def gives_up(condition):
    return lambda box, chain: None if condition(box, chain or ()) else chain


@pytest.mark.parametrize(
    ("flaw", "most_words", "reason"),
    [
        (gives_up(lambda *_: False), None, None),
        (gives_up(lambda _, chain: len(chain) > 2), 2, None),
        (gives_up(lambda _, chain: len(chain) > 1), 2, "missed: a chain of 2 exists; a right answer is"),
        (gives_up(lambda _, chain: len(chain) == 1), None, "missed: a chain of 1"),
        (gives_up(lambda _, chain: len(chain) > 7), None, "missed"),
        (gives_up(lambda _, chain: len(set(chain)) < len(chain)), None, "missed"),
        (gives_up(lambda box, _: box == BOX), None, "a right answer is programs - silence"),
        (lambda _, chain: chain or ("cat",), None, "it has no solution"),
        (
            lambda box, chain: ("crops", "sail", "lean", "nope", "enigma") if box == BOX else chain,
            2,
            "not minimal",
        ),
    ],
)
def test_every_answer_is_judged(judged, clock, flaw, most_words, reason):
    judge = judged(Simulated(clock, flaw=flaw), most_words)
    assert bool(judge.faults) == bool(reason) and all(reason in fault for fault in judge.faults.values())
    assert not judge.left_out


def test_a_slow_solver_gets_all_the_users_boxes_and_few_others(judged, clock, setting):
    judge = judged(Simulated(clock, cost=2))
    assert {*setting.own_boxes, *(boxes[0] for boxes in judge.kinds.values())} == judge.seconds.keys()
    assert {len(workload.inputs) for workload in judge.workloads({})} == {1}
    assert "mine on the first 1, deep" in {workload.name for workload in judge.workloads({})}
    assert "one word: 2 of 3 boxes were not judged, as the solver is slow" in judge.left_out
    assert "deep: only 1 of the usual 10 boxes were timed" in judge.left_out


@pytest.mark.parametrize(("ratio", "verdict"), [(1, "passed"), (1.15, "slower")])
def test_pairs_on_a_noisy_machine(judged, clock, ratio, verdict):
    judge, old = judged(Simulated(clock, 0.002 * ratio)), Simulated(clock, 0.002)
    start, ratios = clock.now, _pairs.paired_ratios(judge, old, 10, 30, print)
    assert ratios.pop("set-up").verdict(10) == "passed"
    assert clock.now - start < 35 and ratios["deep"].trials >= _pairs.LEAST_TRIALS
    assert verdict in {one.verdict(10) for one in ratios.values()} <= {verdict, "undecided"}
    assert all(one.low < ratio < one.high for one in ratios.values())


def test_a_slowdown_at_the_limit_is_not_passed(judged, clock):
    ratios = _pairs.paired_ratios(judged(Simulated(clock, 0.0022)), Simulated(clock, 0.002), 10, 30, print)
    assert "undecided" in {one.verdict(10) for one in ratios.values()}


def test_slow_handing_over_hides_no_slowdown(judged, clock):
    judge, old = judged(Simulated(clock, 0.0024)), Simulated(clock, 0.002)
    clock.delay = 0.01
    ratios = _pairs.paired_ratios(judge, old, 10, 30, print)
    assert all(one.low < 1.2 < one.high for kind, one in ratios.items() if kind != "set-up")


def test_a_slow_start_takes_none_of_the_time_limit(judged, clock):
    judge, old = judged(Simulated(clock, 0.004, start=6)), Simulated(clock, 0.002, start=6)
    ratio = _pairs.paired_ratios(judge, old, 10, 1, print)["deep"]
    assert (ratio.verdict(10), ratio.trials) == ("slower", _pairs.LEAST_TRIALS)


@pytest.mark.parametrize(
    ("new", "old", "verdict"),
    [(1.1, 0.06, "slower"), (0.008, 0.002, "passed"), (6, 6, "passed"), (8, 6, "slower")],
)
def test_the_set_up_has_its_own_verdict(judged, clock, new, old, verdict):
    judge = judged(Simulated(clock, start=new))
    assert (
        _pairs.paired_ratios(judge, Simulated(clock, start=old), 10, 30, print)["set-up"].verdict(10)
        == verdict
    )


@pytest.mark.parametrize(("source", "status"), [("import no_such_module", 2), ("def make(words): 1 / 0", 1)])
def test_a_function_that_cannot_be_made(bench, write, source, status):
    write(source, "mine.py")
    assert bench("--solver", "mine:make").returncode == status


def test_the_interval():
    ratio = _pairs.Ratio.of([math.exp(log / 10) for log in range(5)])
    assert list(map(math.log, ratio[:3])) == pytest.approx([0.2, -0.126, 0.526], abs=0.001)


@pytest.mark.slow
def test_the_manuals_program_against_itself_and_a_wrong_one(bench, write, tmp_path):
    page = (Path(__file__).parents[2] / "docs/benchmarking.md").read_text("utf-8")
    text = re.search(r"(?s)```python\n(# pairs.py.*?)```", page)[1]
    right, wrong = (
        shlex.join([sys.executable, str(write(code, name))])
        for code, name in ((text, "right.py"), (text.replace("== every", "!= every"), "wrong.py"))
    )
    options = "--max-words", "2", "-k", "published", "--time-limit", "1", "--fail-over", "1e99"
    result = bench("--command", right, "--against", right, *options, "--output", "run.json")
    assert (
        result.returncode == 0 and "99% interval" in result.stdout and "deep: left out by -k" in result.stdout
    )
    assert json.loads((tmp_path / "run.json").read_text())["lbfast"]["against"]["published"]["trials"] == 5
    assert bench("--command", wrong, "--against", right, *options).returncode == 1
    assert f"### Failed: 2 WRONG.\n\n- ` {BOX}: " in (tmp_path / "summary.md").read_text("utf-8")
