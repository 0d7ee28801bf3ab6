"""Inputs that several test modules share."""

import abc
import contextlib
import inspect
import itertools
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from string import ascii_lowercase
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from hypothesis import strategies as st

import lbfast
from lbfast._native._shortcuts import DEFAULT_THRESHOLDS, SHORTCUTS

BOX = "ico mre gns apl"
WORDS = """pilgrimage enclose somnolence epigram economies grimaces soprano enclosure crops sail lean nope
enigma overflows stack questionably quartz zigzag gherkin""".split()
ELSEWHERE = tempfile.gettempdir()  # to run Python in, so that an unbuilt checkout cannot hide the package
KANA = "".join(map(chr, range(0x3041, 0x3097)))
replaces_a_mapped_file = pytest.mark.skipif(os.name == "nt", reason="Windows does not replace a mapped file")


def random_boxes(count, seed=0):
    rng = random.Random(seed)
    return ["".join(rng.sample(ascii_lowercase, 12)) for _ in range(count)]


def random_boards(count, cells=16, seed=0):
    rng = random.Random(seed)
    return ["".join(rng.choices("eeeaaiioosstrrnnlldcumpghbq", k=cells)) for _ in range(count)]


def shortcut_settings():
    """Arguments for `configure`: as shipped, or with some shortcuts off and some thresholds lowered."""
    lowered = {name: st.sampled_from([1, 3, 10]) for name in DEFAULT_THRESHOLDS}
    return st.just({}) | st.fixed_dictionaries({"off": st.sets(st.sampled_from(SHORTCUTS))}, optional=lowered)


def each_shortcut(shortcuts, thresholds):
    """Arguments for `configure`: all on, each one off, and each threshold lowered."""
    return [{}, *({"off": [name]} for name in shortcuts), *({name: 7} for name in thresholds)]


def filler(letters):
    """Words that make `letters` the commonest of any small list, and that no box or board spells."""
    return [letter * length for letter in letters for length in (400, 401)]


def run_python(*args, **options):
    options |= {"capture_output": True, "text": True, "timeout": 120, "cwd": ELSEWHERE}
    return subprocess.run([sys.executable, *args], **options)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def one_then_hang(_deadline, item):
    """It lives here so that a child process can import it."""
    yield item
    time.sleep(3600)


def read_input(_deadline):
    yield os.read(0, 1)


def public_members():
    """The name of each public function, class, method and property, and the thing itself."""
    for module in (lbfast, lbfast.grid):
        for name in module.__all__:
            thing = getattr(module, name)
            if inspect.isfunction(thing) or type(thing) in (type, abc.ABCMeta):
                yield f"{module.__name__}.{name}", thing
            for member in vars(thing) if type(thing) in (type, abc.ABCMeta) else ():
                value = getattr(thing, member)
                if member[0] != "_" and (inspect.isroutine(value) or isinstance(value, property)):
                    yield f"{module.__name__}.{name}.{member}", value


def sign_then_spin(_deadline, path):
    """Write this process's number, then hold the GIL for ever."""
    Path(path).write_text(str(os.getpid()))
    yield sum(itertools.repeat(0))


@contextlib.contextmanager
def serving(*options, seconds=None):
    """`lbfast serve` on a free port: its address, port and process number. `seconds` is its time limit."""
    pytest.importorskip("uvicorn")
    hasty = f"from lbfast import app, cli; app._server.MOST_SECONDS = {seconds}; cli.main()"
    program = ["-c", hasty] if seconds else ["-m", "lbfast"]
    command = [sys.executable, *program, "serve", "--port", "0", "--no-browser", *map(str, options)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=ELSEWHERE) as process:
        try:
            address = process.stdout.readline().strip()
            yield SimpleNamespace(address=address, port=urlsplit(address).port, pid=process.pid)
        finally:
            process.kill()
