"""The lexicons, inputs and timer that the benchmarks share."""

import importlib
import importlib.util
from pathlib import Path

import pytest

import lbfast
from bench import inputs
from bench.baseline import Baseline, compile_baseline
from bench.own_boxes import read_boxes
from lbfast._runtime import has_avx2
from lbfast.boxed import _index
from lbfast.grid import _engine

BUILDS = {"portable": ""}
if has_avx2() and importlib.util.find_spec("lbfast.boxed._search_avx2"):
    BUILDS["avx2"] = "_avx2"


def pytest_addoption(parser):
    parser.addoption("--words")
    parser.addoption("--boxes")
    parser.addoption("--quick", action="store_true")


@pytest.fixture(scope="session")
def sized(request):
    """How many inputs to use, where a full run uses `count`."""
    return lambda count: count // 20 if request.config.getoption("quick") else count


@pytest.fixture(scope="session")
def source(request):
    path = request.config.getoption("words")
    lexicon = lbfast.Lexicon.load(path) if path else lbfast.Lexicon.default()
    if len(lexicon.alphabet) < 12:
        pytest.exit("the word list needs at least 12 letters", 2)
    return lexicon


@pytest.fixture(scope="session", params=BUILDS)
def words(request, source):
    """The lexicon, with its indexes made for one build of the kernels."""
    lexicon, suffix = source - [], BUILDS[request.param]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_index, "kernel", importlib.import_module(f"lbfast.boxed._search{suffix}"))
        patch.setattr(_engine, "kernel", importlib.import_module(f"lbfast.grid._walk{suffix}"))
        lbfast.solve_many([], lexicon)
        lbfast.grid.score_many([], lexicon)
    return lexicon


@pytest.fixture(scope="session")
def baseline(source, tmp_path_factory):
    return Baseline(compile_baseline(tmp_path_factory.mktemp("baseline")), source)


@pytest.fixture(scope="session")
def boxes(request, source, sized):
    """Boxes by kind. "puzzles" are the user's own, or else made from the commonest quarter of the words."""
    random = inputs.random_boxes(source.alphabet, sized(2000))
    if path := request.config.getoption("boxes"):
        puzzles = read_boxes(Path(path))
    else:
        most, rarer = sorted(source.ranks.tolist())[len(source) // 4], set(source.alphabet[64:])
        common = [
            w for w, rank in zip(source, source.ranks) if rank <= most and len(w) > 2 and rarer.isdisjoint(w)
        ]
        puzzles = inputs.puzzle_boxes(common, sized(500))
    return {"puzzles": puzzles or random, "random": random}


@pytest.fixture
def timed(benchmark, request):
    """Time `run`, which does `items` things, and return its answer. bench/report.py reads the labels."""

    def measure(job, run, items, *, engine=None, against=None, rounds=7):
        build = getattr(request.node, "callspec", None) and request.node.callspec.params.get("words")
        benchmark.group = job
        benchmark.extra_info |= {"engine": engine or build or "lbfast", "items": items, "against": against}
        quick = request.config.getoption("quick")
        return benchmark.pedantic(run, rounds=1 if quick else rounds, warmup_rounds=not quick and rounds > 1)

    return measure
