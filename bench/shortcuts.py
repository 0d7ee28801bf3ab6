"""What each shortcut gains: the time of its workload with it off, over the time with it on.

Usage: python -m bench.shortcuts [--words LIST] [SHORTCUT...]
"""

import argparse
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import lbfast
from lbfast import bench
from lbfast._native._shortcuts import SHORTCUTS, configure

ROUNDS = 15
SECONDS = 15  # after which no round is started
WORKLOADS = {  # what each shortcut is for
    "sieve": [f"raw: {job}" for job in ("solve from a path", "solve from a list", "grid.solve from a path")],
    "byte_pairs": ["large list: load and solve"],
    "pairs": ["solve prefer=common, published", "solutions"],
    "finishers": ["count, common letters"],
    "perfect_pairs": ["solve prefer=short, common letters"],
    "light_words": ["solve prefer=common, published"],
    "count_of_three": ["count max_words=3"],
    **{name: ["census"] for name in "whole_graph sample_words dead_ends one_length rare_letters".split()},
    "sliced_counts": ["arrangements"],
    "levels": ["score_many, 6x6"],
    "eights": ["score_many, dice", "score_many, dense"],
    "wide": ["score_many, 12x12"],
    "word_by_word": ["grid.solve, all blanks"],
    "pinning": ["grid.solve, blanks among letters"],
    **{name: ["grid.solve every path, dice"] for name in ("trails", "sharing")},
    **{name: ["grid.best_board"] for name in ("forecast", "known_boards")},
}


def seconds(workload: bench.Workload, off: list[str]) -> float:
    configure(off)
    start = time.perf_counter()
    for _ in range(workload.repeats):
        workload.run()
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.shortcuts")
    parser.add_argument("shortcuts", nargs="*", default=SHORTCUTS)
    parser.add_argument("--words", help="a word list (default: bundled English)")
    args = parser.parse_args()
    words = lbfast.grid.prepare(lbfast.prepare(args.words))
    with tempfile.TemporaryDirectory() as folder, ExitStack() as cleanup:
        setting = bench.Setting(words, None, False, Path(folder), cleanup)
        by_name = {workload.name: workload for workload in bench.workloads(setting)}
        print("| shortcut | workload | gain |\n| --- | --- | --- |")
        for shortcut in args.shortcuts:
            for workload in map(by_name.__getitem__, WORKLOADS[shortcut]):
                gains, end = list[float](), time.monotonic() + SECONDS
                while len(gains) < ROUNDS and time.monotonic() < end:
                    gains.append(seconds(workload, [shortcut]) / seconds(workload, []))
                print(f"| `{shortcut}` | {workload.name} | {statistics.median(gains):.2f}× |")


if __name__ == "__main__":
    main()
