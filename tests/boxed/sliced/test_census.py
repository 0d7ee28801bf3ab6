import errno
import hashlib
import json
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from itertools import combinations
from pathlib import Path
from string import ascii_lowercase

import box_reference
import numpy as np
import pytest
from samples import ELSEWHERE, KANA, WORDS, wait_until

import lbfast
from lbfast import Error, Lexicon
from lbfast.boxed import Vocabulary
from lbfast.boxed.sliced import _census, _checkpoint
from lbfast.boxed.sliced._sets import sets_of

SMALL = {"max_rank": 10, "letters": "aeiolnrstdcpmhu"}  # 455 quick sets


def facts(result):
    return result.counts.tolist(), result.hardest, result.complete


@pytest.fixture(scope="module")
def whole():
    return facts(lbfast.census(workers=1, **SMALL))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "letters", "options"),
    [(None, "aoubgjkmrvwyz", {"max_rank": 20}), (WORDS, "ICOMREGNSAPL ß", {"exclude": "enclose"})],
)
def test_a_small_alphabet_against_each_box(build, words, letters, options):
    sets = combinations(sorted(letters.lower().replace(" ", "")), 12)
    boxes = np.concatenate([lbfast.arrangements("".join(some), ["x"])["box"] for some in sets])
    lengths = lbfast.solve_many(boxes, words, **options).lengths
    hardest = tuple(sorted(boxes[lengths == lengths.max()].tolist())[:1000])
    result = lbfast.census(words, letters=letters, **options)
    assert facts(result) == facts(pickle.loads(pickle.dumps(result)))
    assert facts(result) == (np.bincount(lengths).tolist(), hardest, True) and hardest


def test_with_no_solution_no_box_is_hardest():
    assert facts(lbfast.census(["cat"], letters="abcdefghijkt")) == ([15_400], (), True)
    assert facts(lbfast.census(limit=0)) == ([], (), False)


@pytest.mark.parametrize("size", [12, 13, 14, 17])
def test_every_set_comes_once(size):
    every = list(map("".join, combinations(ascii_lowercase[:size], 12)))
    assert sorted(sets_of(ascii_lowercase[:size], range(len(every)))) == every


def test_the_order_of_the_sets_is_fixed_and_fair():
    assert sets_of(ascii_lowercase, range(3)) == ["abcdefghijkl", "adehjlmpqswz", "bcdfgjlqruwx"]
    shares = [
        sum(letter in some for some in sets_of(ascii_lowercase, range(2000))) / 2000 for letter in "aeqz"
    ]
    assert shares == pytest.approx([12 / 26] * 4, abs=0.04)


@pytest.mark.slow
def test_the_workers_change_nothing(whole):
    assert facts(lbfast.census(workers=3, **SMALL)) == whole
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert facts(lbfast.census(executor=pool, **SMALL)) == whole


def test_only_a_few_tasks_are_in_flight(monkeypatch):
    monkeypatch.setattr(_census, "SETS_IN_A_TASK", 1)
    with ThreadPoolExecutor(1) as pool:
        submit, futures, in_flight = pool.submit, [], []

        def counted(*task):
            futures.append(submit(*task))
            in_flight.append(sum(not future.done() for future in futures))
            return futures[-1]

        monkeypatch.setattr(pool, "submit", counted)
        lbfast.census(limit=40, workers=1, executor=pool)
    assert len(futures) == 40 and max(in_flight) <= _census.TASKS_FOR_A_WORKER


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
def test_a_dask_cluster_that_loses_a_worker(whole, cli, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(_census, "SETS_IN_A_TASK", 8)
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**options) as cluster, distributed.Client(cluster) as client:
        victim, joined = min(client.run(os.getpid).values()), _checkpoint.Tally.joined

        def fatal(tally, part):
            if tally.sets == 80:
                os.kill(victim, getattr(signal, "SIGKILL", signal.SIGTERM))
            return joined(tally, part)

        monkeypatch.setattr(_checkpoint.Tally, "joined", fatal)
        arguments = "--letters", SMALL["letters"], "--max-rank", 10, "--scheduler", cluster.scheduler_address
        status, out, _ = cli("census", *arguments, "--json")
        assert victim not in client.run(os.getpid).values()
    assert (status, json.loads(out)) == (0, {"counts": whole[0], "hardest": list(whole[1]), "complete": True})


def test_a_census_goes_on_from_its_checkpoint(whole, tmp_path):
    path = tmp_path / "census.json"
    for limit, done in [(3, 3), (200, 200), (100, 200)]:
        assert lbfast.census(limit=limit, checkpoint=path, **SMALL).counts.sum() == done * 15_400
    path.write_bytes(
        json.dumps(json.loads(path.read_bytes()), indent=4).replace("\n", "\r\n").encode("utf-8-sig")
    )
    assert facts(lbfast.census(checkpoint=path, **SMALL | {"letters": SMALL["letters"][::-1]})) == whole
    path.chmod(0o444)
    assert facts(lbfast.census(checkpoint=path, **SMALL)) == whole


def test_ctrl_c_saves_what_is_done(tmp_path, monkeypatch):
    joined = _checkpoint.Tally.joined
    monkeypatch.setattr(
        _checkpoint.Tally,
        "joined",
        lambda a, b: signal.default_int_handler(0, None) if a.sets else joined(a, b),
    )
    with pytest.raises(KeyboardInterrupt):
        lbfast.census(checkpoint=tmp_path / "census.json", **SMALL)
    assert json.loads((tmp_path / "census.json").read_bytes())["sets"] == _census.SETS_IN_A_TASK


@pytest.mark.slow
def test_a_killed_run_has_saved_its_progress(tmp_path):
    path = tmp_path / "census.json"
    code = "import sys, lbfast; from lbfast.boxed.sliced import _census; _census.SAVE_SECONDS = 0\n"
    code += "lbfast.census(max_rank=10, checkpoint=sys.argv[1])"
    with subprocess.Popen([sys.executable, "-c", code, path], cwd=ELSEWHERE) as run:
        try:
            wait_until(lambda: run.poll() is not None or (path.exists() and path.stat().st_size > 450))
        finally:
            run.kill()
    done = json.loads(path.read_bytes())["sets"]
    assert done > 0
    assert facts(lbfast.census(max_rank=10, limit=done + 9, checkpoint=path)) == facts(
        lbfast.census(max_rank=10, limit=done + 9)
    )


def forged(fields, **changes):
    fields = {name: value for name, value in (fields | changes).items() if name != "checksum"}
    return json.dumps(fields | {"checksum": _checkpoint._digest(fields)})


@pytest.mark.parametrize(
    ("spoil", "options", "cause"),
    [
        (json.dumps, {"words": Lexicon.default() - "cat"}, "other words;"),
        (json.dumps, {"letters": "abcdefghijkl"}, "other letters"),
        (json.dumps, {"max_rank": 20}, r"another max_rank \(10\)"),
        (json.dumps, {"min_length": 4}, "another min_length"),
        (json.dumps, {"exclude": "cat"}, "other words excluded"),
        (lambda fields: json.dumps(fields)[:-9], {}, "broken JSON"),
        (lambda fields: "", {}, "not a census checkpoint"),
        (lambda fields: "[]", {}, "not a census checkpoint"),
        (lambda fields: json.dumps(fields | {"counts": fields["counts"][::-1]}), {}, "checksum"),
        (lambda fields: forged(fields, version=2), {}, "newer lbfast"),
        (lambda fields: forged(fields, sets=3), {}, "do not add up"),
        (lambda fields: forged(fields, counts=[None]), {}, "do not add up"),
    ],
)
def test_a_checkpoint_that_cannot_be_used_is_left_as_it_is(tmp_path, spoil, options, cause):
    lbfast.census(limit=2, checkpoint=(path := tmp_path / "census.json"), **SMALL)
    path.write_text(text := spoil(json.loads(path.read_bytes())))
    with pytest.raises(Error, match=f"census.json: .*{cause}"):
        lbfast.census(checkpoint=path, **SMALL | options)
    assert path.read_text() == text


def test_a_second_run_on_a_checkpoint_is_refused(tmp_path):
    path, words = tmp_path / "census.json", Vocabulary(WORDS)
    with closing(_census.census_steps(words, "icomregnsaplbu", None, path, 1, None)) as first:
        next(first)
        with pytest.raises(Error, match=r"census\.json: another census is using it"):
            lbfast.census(WORDS, letters="icomregnsaplbu", checkpoint=path)
    assert lbfast.census(WORDS, letters="icomregnsaplbu", checkpoint=path).complete


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"letters": "abc"}, "needs 12 letters or more, and it was given 3"),
        ({"words": ["cat"]}, "the words use 3"),
        ({"letters": "abcdefghijkla"}, "'a' more than once"),
        ({"letters": "abcdefghijkl1"}, "'1', which is not a letter"),
        ({"letters": KANA + ascii_lowercase}, "64-bit"),
        ({"letters": 12}, "must be text"),
        ({"limit": -1}, "at least 0"),
        ({"checkpoint": "-"}, "must be a file"),
    ],
)
def test_bad_requests(options, cause):
    with pytest.raises(Error, match=cause):
        lbfast.census(**options)


def test_the_command_shows_bars_and_chains(cli):
    status, out, _ = cli("census", "--letters", "blowhardtive")
    assert status == 0 and "2 words  14,519  94.28%  " + "█" * 36 in out
    box, chain = out.splitlines()[-1].strip().split("  ")
    assert lbfast.check(box, chain.split(" - ")).minimal and chain.count("-") == 2


@pytest.mark.slow
def test_the_manuals_census_is_whole_is_of_the_bundled_words_and_has_a_true_hardest_box(write):
    stored = (Path(__file__).parents[3] / "docs/census.json").read_bytes()
    words = list(Lexicon.default())
    assert json.loads(stored)["words"] == hashlib.sha256("\n".join([*words, ""]).encode()).hexdigest()
    result = lbfast.census(checkpoint=write(stored), limit=0)
    assert result.complete and result.counts.sum() == 148_728_580_000
    sides = result.hardest[0].split()
    playable = [word for word in words if box_reference.fits(sides, word)]
    assert box_reference.minimal(sides, playable)[0] == len(result.counts) - 1


@pytest.mark.parametrize("number", [errno.ENOLCK, errno.ENOTSUP])
def test_a_file_system_with_no_locks_is_named(monkeypatch, tmp_path, number):
    def refuse(*_):
        raise OSError(number, "no locks")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", refuse)
    with pytest.raises(lbfast.Error, match="file system has no locks"):
        lbfast.census(checkpoint=tmp_path / "census.json", limit=1)
    assert not list(tmp_path.glob(".lbfast-*"))
