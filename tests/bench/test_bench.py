"""`lbfast bench`: what it checks, reports and refuses. Nothing here depends on how long anything takes."""

import dataclasses
import json
import re
import subprocess
import sys
from itertools import islice
from pathlib import Path

import box_reference
import grid_reference
import pytest
from samples import BOX, WORDS, random_boards, random_boxes, run_python

import lbfast
from lbfast import Error, Lexicon
from lbfast.bench._comparing import EarlierRun
from lbfast.bench._outcome import Outcome
from lbfast.bench._reference import Reference
from lbfast.bench._report import as_markdown
from lbfast.bench._turns import Ratio
from lbfast.bench._workload import Workload

WORKLOAD = Workload("new:make, deep", [BOX], list, print, notes={"set_up_seconds": 1})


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
    assert reference.in_rows(rows[:2]) == sorted(
        grid_reference.paths_by_word(rows[:2], words, readings={"q": "qu"})
    )
    assert reference.on_board(board) == sorted(
        grid_reference.paths_by_word(rows, words, readings={"q": "qu"})
    )


def test_the_output_says_what_was_run(bench, tmp_path):
    result = bench("-k", "published", "--output", "run.json")
    run = json.loads((tmp_path / "run.json").read_text())
    assert result.returncode == 0 and "1/4 solve prefer=None, published" in result.stderr
    assert run["lbfast"]["quick"] and run["lbfast"]["words"] == len(WORDS) and len(run["benchmarks"]) == 4
    first = run["benchmarks"][0]
    assert (first["fullname"], first["extra_info"]["items"]) == ("solve prefer=None, published", 2)
    assert first["stats"]["min"] == first["extra_info"]["seconds_per_item"] > 0
    assert "| solve prefer=None, published | 2 |" in (tmp_path / "summary.md").read_text("utf-8")
    compare = [sys.executable, "-m", "pytest_benchmark", "compare", "run.json"]
    (tmp_path / "conftest.py").unlink()
    assert "count, published" in subprocess.check_output(compare, cwd=tmp_path, text=True)
    assert (
        bench("-k", "nothing", "--output", "run.json").returncode,
        json.loads((tmp_path / "run.json").read_text()),
    ) == (2, run)


@pytest.mark.slow
def test_comparing(bench, tmp_path):
    bench("-k", "count, pub", "--output", "run.json")
    run = json.loads((tmp_path / "run.json").read_text())

    def against(seconds, *args, **described):
        run["benchmarks"][0]["extra_info"] |= {"relative": seconds, "seconds_per_item": seconds}
        (tmp_path / "old.json").write_text(json.dumps(run | {"lbfast": run["lbfast"] | described}))
        return bench("-k", "count, pub", "--compare", "old.json", *args)

    slower = against(1e-9)
    assert (
        slower.returncode == 1 and slower.stdout.startswith("Failed: count") and "again, 1/1" in slower.stderr
    )
    stored = (tmp_path / "old.json").read_bytes()
    assert against(1e-9, "--output", "old.json").returncode == 1
    assert (tmp_path / "old.json").read_bytes() == stored
    other = "-k", "solve prefer=None, pub"
    assert [against(1, *other, *flag).returncode for flag in ([], ["--allow-undecided"])] == [3, 0]
    more = against(1e9, "-k", "published")
    assert more.returncode == 0 and more.stdout.count(" new\n") == 3 and "-100%" in more.stdout
    assert against(1e9, quick=False).returncode == bench("--compare", "words").returncode == 2


def stored(name, relative, seconds, processor="A"):
    facts = {"relative": relative, "seconds_per_item": seconds, "digest": WORKLOAD.digest, "items": 1}
    return {
        "lbfast": {"quick": True, "words_digest": "", "game": "letter-boxed"},
        "machine_info": {"cpu": {"brand_raw": processor}},
        "benchmarks": [{"name": name, "extra_info": facts | WORKLOAD.notes}],
    }


@pytest.mark.parametrize(
    ("relative", "seconds", "processor", "change"),
    [(0.93, 6, "A", 500), (0.93, 6, "B", 200), (1, 1.5, "B", 0), (2, 1, "A", 100), (0.5, 0.5, "A", -50)],
)
def test_a_slow_calibration_hides_no_slowdown_of_a_renamed_solver(
    write, relative, seconds, processor, change
):
    old = stored("old:make, deep", 1, 1)
    earlier = EarlierRun(write(json.dumps(old)), old["lbfast"])
    earlier.match([WORKLOAD])
    assert earlier.changes(stored(WORKLOAD.name, relative, seconds, processor)) == {WORKLOAD.name: change}
    assert earlier.remark(WORKLOAD.name) == "new name for old:make"
    with pytest.raises(Error, match="other inputs"):
        earlier.match([dataclasses.replace(WORKLOAD, inputs=[])])


@pytest.mark.parametrize(
    ("found", "verdict"),
    [
        ({}, "passed"),
        ({"ratios": {}}, "undecided"),
        ({"changes": {}}, "undecided"),
        ({"unfinished": ["deep"]}, "undecided"),
        ({"ratios": {"deep": Ratio(0.5, 0.4, None, 1)}}, "undecided"),
        ({"ratios": {"deep": Ratio(1, 0.9, 1.05, 5), "set-up": Ratio(1, 0.8, 1.2, 5)}}, "undecided"),
        ({"ratios": {"deep": Ratio(1.3, 1.2, 1.4, 5), "set-up": Ratio(1, 0.8, 1.2, 5)}}, "failed"),
        ({"changes": {"count": 36}, "ratios": {"deep": Ratio(1, 0.9, 1.05, 5)}}, "failed"),
    ],
)
def test_only_what_was_shown_passes(found, verdict):
    assert Outcome(allowed_change=35, allowed_in_turns=10, **found).verdict == verdict


@pytest.mark.parametrize(
    "text", ["<img src=x>", "[a](b) |\n# \x1b", "www.a.org", ":tada:", "a@b.org", "`#1``"]
)
def test_the_summary_keeps_text_as_text(text):
    summary = as_markdown(Outcome(wrong=[text] * 7, changes={text: 99}, left_out=[text]))
    outside_code = re.sub(r"(`+) .*? \1(?!`)", "", summary)
    assert outside_code.split() == "### Failed: 7 WRONG; . - - - - - - -".split()
    assert "\x1b" not in summary


def test_a_run_lists_no_folder_above_the_package():
    """On Windows, a file that came and went in one of those would end the run."""
    code = """
import sys, lbfast.cli
sys.addaudithook(lambda event, args: event == "os.scandir" and print("listed", args[0], file=sys.stderr))
lbfast.cli.main(["bench", "--quick", "-k", "count, pub"])
"""
    lines = run_python("-c", code).stderr.splitlines()
    listed = {Path(line.removeprefix("listed ")) for line in lines if line.startswith("listed ")}
    assert listed and not listed & set(Path(lbfast.__file__).parents)


@pytest.mark.parametrize("kind", ["published", "common letters", "deep"])
def test_seeded_boxes(kind):
    boxes = lbfast.bench.boxes(kind, 120, seed=7)
    assert len(set(boxes)) == 120 and boxes[:5] == lbfast.bench.boxes(kind, 5, seed=7) != lbfast.bench.boxes(
        kind, 5
    )
    assert (lbfast.solve_many(boxes).lengths.max() <= 2) == (kind != "deep")


def test_seeded_boards_and_what_cannot_be_made():
    assert {tuple(map(len, board.split())) for board in lbfast.bench.boards("5x5", 9)} == {(5,) * 5}
    with pytest.raises(Error, match="kind must be one of"):
        lbfast.bench.boards("deep", 1)
    with pytest.raises(Error, match="only 0 different"):
        lbfast.bench.boxes("published", 1, ["abcdefghijkl" * 2 + "ll"])


def test_the_manuals_own_test(write, tmp_path):
    pytest.importorskip("pytest_benchmark")
    page = (Path(__file__).parents[2] / "docs/benchmarking.md").read_text("utf-8")
    write(re.search(r"(?s)```python\n(# test_speed.py.*?)```", page)[1], "test_speed.py")
    for answer, status in (("lbfast.solve(box)", 0), ("lbfast.solve(box)[::-1]", 1)):
        write(f"import lbfast\nsolve = lambda box: {answer}", "my_solver.py")
        command = [sys.executable, "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider", "test_speed.py"]
        assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == status
