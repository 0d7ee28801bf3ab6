"""Loading, starting up, memory, and growth with the size of the list."""

import gc
import json
import subprocess
import sys
import tracemalloc

import pytest

import lbfast
from bench import inputs

SIZES = [170_000, 500_000, 1_500_000, 4_000_000]
SET = "set(text.split())"


def read_set(path):
    return set(path.read_text("utf-8").split())


def traced(make):
    """What `make` returns, the bytes that stay allocated, and the most that were at once."""
    gc.collect()
    tracemalloc.start()
    made = make()
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return made, kept, peak


@pytest.fixture(scope="module")
def text(source, tmp_path_factory):
    path = tmp_path_factory.mktemp("words") / "words.txt"
    path.write_text("\n".join(source), "utf-8")
    return path


def test_set(timed, text, source):
    assert timed("load text and solve once", lambda: read_set(text), 1, engine=SET) == set(source)


@pytest.mark.parametrize("form", ["text", "saved"])
def test_load(timed, text, source, boxes, form):
    path, box = text if form == "text" else text.with_suffix(".lex"), boxes["puzzles"][0]
    source.save(text.with_suffix(".lex"))
    job, against = f"load {form} and solve once", ("load text and solve once", SET)
    chain = timed(job, lambda: lbfast.solve(box, lbfast.Lexicon.load(path)), 1, against=against)
    assert chain == lbfast.solve(box, source)


@pytest.mark.parametrize("game", ["box", "grid"])
def test_index(timed, benchmark, text, source, boxes, game):
    board = inputs.boards("dice", source.alphabet, 1)

    def use(lexicon):
        if game == "box":
            return lexicon, lbfast.solve_many(boxes["puzzles"][:1], lexicon).lengths.tolist()
        return lexicon, lbfast.grid.score_many(board, lexicon).tolist()

    job, against = f"load text and build the {game} index", ("load text and solve once", SET)
    assert timed(job, lambda: use(lbfast.Lexicon.load(text)), 1, against=against)[1] == use(source)[1]
    if game == "box":
        benchmark.extra_info["memory"] = {
            "kept": traced(lambda: use(lbfast.Lexicon.load(text)))[1] / len(source)
        }
    else:
        fresh = source - []
        benchmark.extra_info["memory"] = {
            "trie": traced(lambda: lbfast.grid.score_many([], fresh))[1] / len(source)
        }


def test_import_numpy(timed):
    command = [sys.executable, "-c", "import numpy"]
    assert timed("whole process", lambda: subprocess.run(command), 1, engine="import numpy").returncode == 0


def test_whole_process(timed, tmp_path):
    command = [sys.executable, "-m", "lbfast", "solve", "ico mre gns apl", "--json"]
    against = "whole process", "import numpy"
    output = timed(
        "whole process", lambda: subprocess.check_output(command, cwd=tmp_path), 1, against=against
    )
    assert lbfast.check("ico mre gns apl", json.loads(output)["chain"]).minimal


@pytest.fixture(scope="module", params=SIZES)
def generated(request, sized, tmp_path_factory):
    """A list's path, its number of lines, and its number of words."""
    path = tmp_path_factory.mktemp("generated") / "words.txt"
    path.write_text(inputs.generated_words(sized(request.param)), "utf-8")
    yield path, sized(request.param), len(read_set(path))
    path.unlink()


@pytest.mark.parametrize("engine", [SET, "load and solve once", "load and build the box index"])
def test_growth(timed, benchmark, generated, engine):
    path, lines, distinct = generated

    def run():
        if engine == SET:
            return len(read_set(path))
        lexicon, box = lbfast.Lexicon.load(path), "aio enz wry mcs"
        chain = lbfast.solve_many([box], lexicon)[0] if "index" in engine else lbfast.solve(box, lexicon)
        assert lbfast.check(box, chain, lexicon)
        return len(lexicon)

    job = f"growth, {lines:,} words"
    assert (
        timed(job, run, lines, engine=engine, against=(job, SET), rounds=2 if lines < 10**6 else 1)
        == distinct
    )
    if "index" in engine:
        benchmark.extra_info["memory"] = {"peak": traced(run)[2] / lines}
