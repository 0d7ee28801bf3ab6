"""Running other people's solvers, in real processes."""

import json
import os
import re
import shlex
import socket
import sys
from contextlib import closing
from itertools import combinations
from pathlib import Path

import pytest
from samples import BOX, WORDS

from lbfast import Error
from lbfast.bench._protocol import command_program, function_program
from lbfast.bench._solver import OUT_OF_TIME, Solver

THIRD = "abc def ghi jkl"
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

    def make(line, flush=True, timeout=2):
        command = shlex.join([sys.executable, str(write(PROGRAM.format(line, flush), "my program.py"))])
        solvers.append(Solver(command_program(command, Path("words")), [OTHER], timeout))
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
    with closing(Solver(function_program("mine:make", write("cat")), [OTHER], 2)) as solver:
        before, failure, after = map(solver.answer, [OTHER, BOX, OTHER])
    assert before == after == () and reason in failure.reason


def test_a_program_answers_many_boxes(program):
    solver = program("sys.stdout.buffer.write(b'ENCLOSE  epigram\\r\\n'); sys.stdout.flush()")
    letters = map("".join, combinations("abdefghjklmnpqrstuv", 4))
    results = solver.timed([f"ico {four}" for four in letters]).values()
    assert [result.answer for result in results] == [("enclose", "epigram")] * 3876
    assert all(result.seconds > 0 for result in results)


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
    before, failure, after = map(program(line).answer, [OTHER, BOX, OTHER])
    assert before == after == () and reason in failure.reason


def test_a_program_that_never_flushes(program, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    solver = program("pass", flush=False)
    assert solver.answer(BOX) is None and "must flush" in solver.set_up.reason


def test_a_program_is_stopped_with_its_children(program):
    with socket.create_server(("127.0.0.1", 0)) as server:
        link = f"socket.create_connection({server.getsockname()})"
        child = f"import socket; link = {link}; print(flush=True); link.recv(1)"  # it gives the answer
        solver = program(f"subprocess.Popen([sys.executable, '-c', {child!r}])")
        solver.answer(BOX)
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
        closing(Solver(command_program(command, Path()), [BOX], 1)) as solver,
    ):
        solver.restart()


def test_no_process_is_timed_on_letters_that_it_has_seen(program):
    solver = program("print(os.getpid(), flush=True)")
    again = "ico mrg ens apl"
    results = solver.timed([BOX, "ico bdf hjk tuv", again]) | {3: solver.timed([BOX])[0]}
    first, other, second, third = (results[at].answer for at in range(4))
    assert first == other and len({first, second, third}) == 3


def test_timing_stops_when_its_time_is_up(program):
    solver = program("time.sleep(999)", timeout=60)
    results = solver.timed([THIRD, BOX, "bcd fgh jkl mnp"], 2)
    assert [result.answer for result in results.values()] == [(), OUT_OF_TIME] and not solver.lost


def test_a_function_cannot_stop_its_clock(write, monkeypatch):
    monkeypatch.chdir(write(FUNCTION.format("pass") + "time.perf_counter = lambda: 0", "mine.py").parent)
    with closing(Solver(function_program("mine:make", write("cat")), [OTHER], 2)) as solver:
        assert solver.timed([BOX])[0].seconds > 0


@pytest.mark.skipif(not hasattr(os, "waitid"), reason="only POSIX can pause a process, and say so")
def test_a_solver_is_paused_between_questions(program):
    (pid,) = program("print(os.getpid(), flush=True)").answer(BOX)
    assert os.waitid(os.P_PID, int(pid), os.WSTOPPED | os.WNOWAIT).si_code == os.CLD_STOPPED


@pytest.mark.parametrize(("source", "status"), [("import no_such_module", 2), ("def make(words): 1 / 0", 1)])
def test_a_function_that_cannot_be_made(bench, write, source, status):
    write(source, "mine.py")
    assert bench("--solver", "mine:make").returncode == status


@pytest.mark.slow
def test_the_manuals_program_against_itself_and_a_wrong_one(bench, write, tmp_path):
    page = (Path(__file__).parents[2] / "docs/benchmarking.md").read_text("utf-8")
    text = re.search(r"(?s)```python\n(# pairs.py.*?)```", page)[1]
    right, wrong = (
        shlex.join([sys.executable, str(write(code, name))])
        for code, name in ((text, "right.py"), (text.replace("== every", "!= every"), "wrong.py"))
    )
    options = "--max-words", "2", "-k", "published", "--fail-over", "1e99"
    result = bench("--command", right, "--against", right, *options, "--output", "run.json")
    assert (
        result.returncode == 0 and "99% interval" in result.stdout and "deep: left out by -k" in result.stdout
    )
    assert json.loads((tmp_path / "run.json").read_text())["lbfast"]["against"]["published"]["trials"] == 5
    assert bench("--command", wrong, "--against", right, *options).returncode == 1
    assert f"### Failed: 2 WRONG.\n\n- ` {BOX}: " in (tmp_path / "summary.md").read_text("utf-8")


@pytest.mark.slow
def test_a_boggle_solver_on_the_users_boards(cli, write):
    pytest.importorskip("pytest_benchmark")
    page = (Path(__file__).parents[2] / "docs/benchmarking.md").read_text("utf-8")
    text = re.search(r"(?s)```python\n(# boggle.py.*?)```", page)[1]
    write(text, "right.py")
    write(text.replace('"qu"', '"q"'), "wrong.py")
    options = "--game", "boggle", "--quick", "--words", write("\n".join(WORDS)), "-k", "dice"
    options += "--boards", write("QAR XZT\n", "boards")
    assert cli("bench", "--solver", "right:make", *options)[0] == 0
    status, out, _ = cli("bench", "--solver", "wrong:make", *options)
    assert status == 1 and "qar xzt: 1 missing: quartz" in out
    assert "add --game boggle" in cli("bench", "--quick", "--solver", "right:make", "-k", "dice")[2]
