"""Ctrl-C and memory. Each case runs in a process of its own."""

import os
import sys
import sysconfig

import pytest
from samples import run_python

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux signals and memory limits")

PRELUDE = """
import collections, itertools, os, resource, signal, lbfast
from lbfast import grid
UNEVEN = grid.Board(["?" * 8] * 8, [range(8)] * 8)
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
        "grid.solve(grid.Board(['?' * 32] * 32)).tile_counts()",
        "grid.score_many([UNEVEN] * 4, rules=grid.WORDAMENT, workers=2)",
        "lbfast.Lexicon(itertools.repeat(''))",
        "grid.solve(grid.Board(['?' * 8] * 8)).tile_counts()",
        "grid.solve(UNEVEN, swaps=9)",
        "grid.solve(grid.Board(['a' * 30] * 30), ['a' * 7])['a' * 7].paths",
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


@pytest.mark.native
@pytest.mark.parametrize(
    "greedy",
    [
        "list(lbfast.solutions('ico mre gns apl', max_words=9, prefer='common'))",
        "grid.solve('a' * 16, ['a' * 12])['a' * 12].paths",
        "lbfast.Lexicon(itertools.repeat('word'))",
    ],
)
def test_running_out_of_memory_raises(greedy, monkeypatch):
    monkeypatch.setenv("MIMALLOC_ARENA_RESERVE", "0")  # or free-threaded Python has a gigabyte in hand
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


@pytest.mark.slow
@pytest.mark.native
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
for _ in range(2):
    list(grid.solve("pers latg sine ters"))
work(100)
before = pages()
work(10_000)
print((pages() - before) * resource.getpagesize())
"""
    assert int(run_python("-c", code).stdout) < 1 << 20


@pytest.mark.slow
def test_threads_share_an_iterator():
    """Without the GIL, islice itself is not safe to share, so there only the iterator is."""
    code = f"""{PRELUDE}
import sys, threading
def read(chains):
    got = []
    threads = [threading.Thread(target=lambda: [got.append(chain) for chain in chains]) for _ in range(4)]
    [thread.start() for thread in threads], [thread.join() for thread in threads]
    return sorted(got)
sys.setswitchinterval(1e-5)
every = sorted(lbfast.solutions("osa fvk wel ctr", max_words=3))
for prefer in [None, "common"] * 2:
    assert read(lbfast.solutions("osa fvk wel ctr", max_words=3, prefer=prefer)) == every
    if getattr(sys, "_is_gil_enabled", lambda: True)():
        some = read(itertools.islice(lbfast.solutions("ico mre gns apl", max_words=3, prefer=prefer), 2000))
        assert len(some) == len(set(some)) >= 1990
still_works()
"""
    assert run_python("-c", code).stdout == "2 7\n"


def test_dropped_iterators_give_their_memory_back():
    code = f"""{PRELUDE}
import tracemalloc
lbfast.prepare()
tracemalloc.start()
streams = [lbfast.solutions("ico mre gns apl") for _ in range(100 * os.cpu_count())]
[next(stream) for stream in streams]
del streams
print(*tracemalloc.get_traced_memory())
"""
    kept, peak = map(int, run_python("-c", code).stdout.split())
    assert kept < peak / 10


@pytest.mark.native
def test_a_fork_while_another_thread_builds_an_index():
    code = f"""{PRELUDE}
import threading, warnings
from lbfast.lexicon import _indexes
warnings.simplefilter("ignore")
inside, go_on, parent = threading.Event(), threading.Event(), os.getpid()
_indexes.report = lambda _: os.getpid() == parent and (inside.set(), go_on.wait())
threading.Thread(target=lbfast.prepare).start()
inside.wait()
if not os.fork():
    signal.alarm(30)
    print(len(lbfast.prepare()) > 0, flush=True)
    os._exit(0)
os.wait()
go_on.set()
"""
    assert run_python("-c", code).stdout == "True\n"


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="needs a free-threaded Python")
def test_importing_leaves_the_gil_off():
    code = "import sys, lbfast.lexicon.formats; [getattr(lbfast, name) for name in lbfast.__all__]"
    assert run_python("-c", f"{code}; print(sys._is_gil_enabled())").stdout == "False\n"


def test_python_cpu_count_sets_the_threads():
    code = "from lbfast._threads import usable_cores; print(usable_cores())"
    assert run_python("-c", code, env=os.environ | {"PYTHON_CPU_COUNT": "7"}).stdout == "7\n"
