"""`lbfast bench`: what it checks, reports and refuses. Nothing here depends on how long anything takes."""

import json
import os
import subprocess
import sys
from itertools import islice

import box_reference
import grid_reference
import pytest
from samples import BOX, WORDS, random_boards, random_boxes

from lbfast import Lexicon
from lbfast.bench._reference import Reference

SOLVER = """
import os, time, lbfast

def make(words):
    lexicon = lbfast.Lexicon(words)
    def solve(sides):
        if sides[0] == "ico":
            {}
        return lbfast.solve(sides, lexicon)
    return solve
"""


@pytest.fixture
def bench(tmp_path, write):
    """Run it on a small list, in a folder whose own pytest settings would break it."""
    pytest.importorskip("pytest_benchmark")
    (
        write("\n".join(WORDS), "words"),
        write(f"{BOX}\nqgn zur ahk ite", "boxes"),
        write("raise Exception", "conftest.py"),
    )

    def run(*args):
        command = [
            sys.executable,
            "-m",
            "lbfast",
            "bench",
            "--quick",
            "--words",
            "words",
            "--boxes",
            "boxes",
            *args,
        ]
        env = os.environ | {"GITHUB_STEP_SUMMARY": "summary.md", "PYTEST_ADDOPTS": "--no-such-option"}
        return subprocess.run(
            command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8", timeout=200
        )

    return run


def test_the_reference_agrees_with_brute_force():
    words = list(Lexicon.default())[::30]
    reference = Reference(Lexicon(words))
    for letters in [*random_boxes(8), "icomregnsapl"]:
        sides = [letters[at : at + 3] for at in range(0, 12, 3)]
        box, playable = " ".join(sides), [word for word in words if box_reference.fits(sides, word)]
        assert (reference.playable(box), reference.minimal(box)) == (
            playable,
            box_reference.minimal(sides, playable),
        )
        assert sum(islice(reference.chains_by_length(box), 3)) == len(
            box_reference.chains(sides, playable, 3)
        )
    (board,) = random_boards(1)
    rows = [board[at : at + 4] for at in range(0, 16, 4)]
    assert reference.on_board(board) == sorted(
        grid_reference.paths_by_word(rows, words, readings={"q": "qu"})
    )


def test_the_output_says_what_was_run(bench, tmp_path):
    result = bench("-k", "published", "--output", "run.json")
    run = json.loads((tmp_path / "run.json").read_text())
    assert result.returncode == 0 and "1/4 solve, published" in result.stderr
    assert run["lbfast"]["quick"] and run["lbfast"]["words"] == len(WORDS) and len(run["benchmarks"]) == 4
    first = run["benchmarks"][0]
    assert (first["fullname"], first["extra_info"]["items"]) == ("solve, published", 2) and first["stats"][
        "ops"
    ] > 0
    assert "| solve, published | 2 |" in (tmp_path / "summary.md").read_text("utf-8")
    compare = [sys.executable, "-m", "pytest_benchmark", "compare", "run.json"]
    (tmp_path / "conftest.py").unlink()
    assert "count, published" in subprocess.check_output(compare, cwd=tmp_path, text=True)
    assert (
        bench("-k", "nothing", "--output", "run.json").returncode,
        json.loads((tmp_path / "run.json").read_text()),
    ) == (2, run)


def test_comparing(bench, tmp_path):
    bench("-k", "count, pub", "--output", "run.json")
    run = json.loads((tmp_path / "run.json").read_text())

    def against(relative, *args, **described):
        run["benchmarks"][0]["extra_info"]["relative"] = relative
        (tmp_path / "old.json").write_text(json.dumps(run | {"lbfast": run["lbfast"] | described}))
        return bench("-k", "count, pub", "--compare", "old.json", *args)

    slower = against(1e-9)
    assert slower.returncode == 1 and "slower" in slower.stdout and "again, 1/1" in slower.stderr
    assert against(1e9).returncode == 0
    assert against(1e9, quick=False).returncode == against(1e9, "-k", "solve, pub").returncode == 2
    assert bench("--compare", "words").returncode == 2


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("return ['PILGRIMAGE', 'ENCLOSE']", None),
        ("return ['enclose', 'pilgrimage']", "invalid: in enclose - pilgrimage"),
        ("return 'crops sail lean nope enigma'.split()", "not minimal"),
        ("return None", "missed"),
        ("raise KeyError(1)", "raised KeyError"),
        ("os._exit(3)", "ended its process"),
        ("time.sleep(999)", "did not return"),
    ],
)
def test_another_solver_is_judged(bench, write, line, reason):
    write(SOLVER.format(line), "mine.py")
    result = bench("--solver", "mine:make", "--timeout", "3", "-k", "published")
    assert result.returncode == bool(reason) and "set-up" in result.stdout
    assert (f"{BOX}: {reason}" in result.stdout) == bool(reason) and "qgn zur" not in result.stdout
