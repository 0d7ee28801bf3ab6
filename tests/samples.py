"""Inputs that several test modules share."""

import random
import subprocess
import sys
import tempfile
import time
from string import ascii_lowercase

BOX = "ico mre gns apl"
WORDS = """pilgrimage enclose somnolence epigram economies grimaces soprano enclosure crops sail lean nope
enigma overflows stack questionably quartz zigzag gherkin""".split()
ELSEWHERE = tempfile.gettempdir()  # to run Python in, so that an unbuilt checkout cannot hide the package
KANA = "".join(map(chr, range(0x3041, 0x3097)))


def random_boxes(count, seed=0):
    rng = random.Random(seed)
    return ["".join(rng.sample(ascii_lowercase, 12)) for _ in range(count)]


def random_boards(count, cells=16, seed=0):
    rng = random.Random(seed)
    return ["".join(rng.choices("eeeaaiioosstrrnnlldcumpghbq", k=cells)) for _ in range(count)]


def filler(letters):
    """Words that make `letters` the commonest of any small list, and that no box or board spells."""
    return [letter * length for letter in letters for length in (400, 401)]


def run_python(*args, **options):
    options |= {"capture_output": True, "text": True, "timeout": 120, "cwd": ELSEWHERE}
    return subprocess.run([sys.executable, *args], **options)


def one_then_hang(_deadline, item):
    """It lives here so that a child process can import it."""
    yield item
    time.sleep(3600)
