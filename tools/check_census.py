"""Check a finished census of the bundled words, without the bit-sliced search that made it.

Usage: python tools/check_census.py docs/census.json [RANDOM_BOXES]
"""

import json
import math
import sys
from pathlib import Path
from string import ascii_lowercase

import numpy as np

import lbfast

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import box_reference

BOXES = math.comb(26, 12) * math.factorial(12) // (math.factorial(3) ** 4 * math.factorial(4))
AT_ONCE = 100_000
MOST_DEVIATIONS = 4  # by chance, one length in 16,000 is further from its share
LEAST_EXPECTED = 20  # boxes; the longer chains are pooled until they come to this many


def plain_length(box: str) -> int:
    sides = box.split()
    words = [word for word in lbfast.Lexicon.default() if box_reference.fits(sides, word)]
    return box_reference.minimal(sides, words)[0]


def random_lengths(count: int) -> np.ndarray:
    """Of boxes that are all equally likely, each solved by itself."""
    rng, letters, lengths = np.random.default_rng(0), np.array(list(ascii_lowercase)), []
    for start in range(0, count, AT_ONCE):
        drawn = rng.permuted(np.tile(letters, (min(AT_ONCE, count - start), 1)), axis=1)[:, :12]
        lengths.append(lbfast.solve_many(list(map("".join, drawn.tolist())), prefer=None).lengths)
    return np.concatenate(lengths)


def deviations(counts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """How many standard deviations the sample is from the census, for each length up to a pooled last."""
    at_least = np.cumsum(counts[::-1])[::-1] / counts.sum()
    last = np.flatnonzero(at_least * len(lengths) >= LEAST_EXPECTED)[-1]
    shares = np.append(counts[:last] / counts.sum(), at_least[last])
    seen = np.bincount(np.minimum(lengths, last), minlength=last + 1)
    return (seen - shares * len(lengths)) / np.sqrt(len(lengths) * shares * (1 - shares))


def main(path: str, sample: str = "4000000") -> int:
    census = json.loads(Path(path).read_text("utf-8"))
    counts, hardest = np.array(census["counts"]), census["hardest"]
    longest, furthest = len(counts) - 1, abs(deviations(counts, random_lengths(int(sample)))).max()
    checks = {
        f"the counts sum to {counts.sum():,}, of {BOXES:,}": counts.sum() == BOXES,
        f"plain Python needs {longest} words for each of the {len(hardest)} hardest": all(
            plain_length(box) == longest for box in hardest
        ),
        f"{int(sample):,} random boxes are within {furthest:.1f} standard deviations at every length": (
            furthest < MOST_DEVIATIONS
        ),
    }
    for claim, holds in checks.items():
        print("ok    " if holds else "FAILED", claim)
    return not all(checks.values())


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
