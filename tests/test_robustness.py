"""Ctrl-C and memory. Each case runs in a process of its own."""

import sys

import pytest
from samples import run_python

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux signals and memory limits")

PRELUDE = """
import collections, itertools, os, resource, signal, lbfast
from lbfast import grid
LARGE = "abcde fghij klmno prstu"
def pages(): return int(open("/proc/self/statm").read().split()[0])
def still_works(): print(len(lbfast.solve("ico mre gns apl")), grid.solve("ca ts")["cat"].points)
"""


@pytest.mark.parametrize(
    "endless",
    [
        "lbfast.count(LARGE, max_words=1000)",
        "collections.deque(lbfast.solutions('ico mre gns apl', max_words=9), 0)",
        "lbfast.solve_many([LARGE] * 100_000, workers=1)",
        "lbfast.solve_many([LARGE] * 100_000, workers=2)",
        "lbfast.generate(length=50, attempts=10**12)",
        "grid.solve(grid.Board(['?' * 32] * 32))",
        "grid.score_many([grid.Board(['?' * 32] * 32)] * 4, workers=2)",
        "lbfast.Lexicon(itertools.repeat(''))",
    ],
)
def test_ctrl_c_stops_work_that_would_not_end(endless):
    code = f"""{PRELUDE}
still_works()
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.3)
try:
    {endless}
except KeyboardInterrupt:
    still_works()
"""
    assert run_python("-c", code).stdout == "2 7\n" * 2


@pytest.mark.parametrize(
    "greedy",
    [
        "lbfast.count(LARGE, max_words=1000)",
        "grid.solve('a' * 16, ['a' * 12])['a' * 12].paths",
        "lbfast.Lexicon(itertools.repeat('word'))",
    ],
)
def test_running_out_of_memory_raises(greedy):
    code = f"""{PRELUDE}
still_works()
resource.setrlimit(resource.RLIMIT_AS, (pages() * resource.getpagesize() + (40 << 20), -1))
try:
    {greedy}
except MemoryError:
    resource.setrlimit(resource.RLIMIT_AS, (-1, -1))
    still_works()
"""
    assert run_python("-c", code).stdout == "2 7\n" * 2


def test_a_million_solves_do_not_grow_memory():
    code = f"""{PRELUDE}
def work(rounds):
    for _ in range(rounds):
        for box in ["ico mre gns apl", "bcd fgh jkl mnp", "osa fvk wel ctr", "aqt lui boe nsy"] * 25:
            lbfast.solve(box)
        lbfast.solve("qgn zur ahk ite", prefer="common", exclude="quartz")
        next(lbfast.solutions("osa fvk wel ctr"))
        lbfast.count("osa fvk wel ctr")
        grid.solve("ca ts")["cat"].path
work(100)
before = pages()
work(10_000)
print((pages() - before) * resource.getpagesize())
"""
    assert int(run_python("-c", code).stdout) < 1 << 20
