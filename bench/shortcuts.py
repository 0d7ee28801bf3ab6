"""What each shortcut gains, on the work that it is for and on the work that suits it least.

A gain is the time with the shortcut off, over the time with it on.

Usage: python -m bench.shortcuts [--words LIST] [SHORTCUT...]
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import lbfast
from lbfast import bench, grid
from lbfast._native._shortcuts import SHORTCUTS, configure
from lbfast.boxed import Game, Vocabulary
from lbfast.boxed.sliced._arrangements import sliced

Job = Callable[[], object]

ROUNDS = 15
SECONDS = 3  # after which no round is started
SLICED = ["arrangements", "arrangements, deep", "arrangements, common letters"]
WORKLOADS = {  # first the one that each shortcut is for, and then those where it might lose
    "sieve": ["raw: solve from a path", "raw: every word fits", "raw: swaps"],
    "light_words": ["solve prefer=common, published", "solve prefer=common, deep"],
    "perfect_pairs": ["solve prefer=short, common letters", "solve prefer=short, published"],
    "pairs": ["solve prefer=None, published", "count, common letters", "count, deep"],
    "finishers": ["count, common letters", "survey, deep", "solve played, deep"],
    "count_of_three": ["count max_words=3", "count max_words=3, common letters", "count max_words=3, deep"],
    "whole_graph": ["the lengths of all arrangements", "census", *SLICED],
    **{name: ["census", *SLICED] for name in ("sample_words", "dead_ends", "one_length", "rare_letters")},
    "sliced_counts": SLICED,
    "levels": ["score_many, dice", "score_many, 6x6", "score_many, 5x5", "score_many, rare letters"],
    "wide": ["score_many, 12x12", "score_many, 9x9 of rare letters"],
    "word_by_word": ["grid.solve, all blanks", "grid.solve, half blanks"],
    "pinning": ["grid.solve, blanks among letters", "grid.solve, half blanks", "grid.solve total, 2 swaps"],
    "packed_paths": ["grid.solve every path, dice", "grid.solve total, dice", "grid.solve total, 6x6"],
    **{name: ["grid.best_board", "grid.generate"] for name in ("forecast", "known_boards")},
}


def awkward_jobs(setting: bench.Setting) -> dict[str, Job]:
    """Those that `lbfast bench` has no reason to time."""
    words, rich, deep = setting.lexicon, setting.boxes["common letters"], setting.boxes["deep"]
    fitting = lbfast.playable(rich[0], words) * 20
    opened = [(box, some[0]) for box in deep if (some := lbfast.playable(box, words))]
    published = [Game(box, Vocabulary(words)) for box in setting.boxes["published"][:50]]
    rare = words.alphabet[:26][-9:]
    few, strings = lbfast.Lexicon(list(words)[::50]), list(words)
    halves = ["?".join(board[::2]) + "?" for board in setting.boards("dice")]

    def on_each(inputs: list[str], ask: Callable[..., object]) -> Job:
        return lambda: [ask(given, words) for given in inputs]

    def scoring(boards: list[str]) -> Job:
        return partial(grid.score_many, boards, words, workers=1)

    return {
        "raw: every word fits": partial(lbfast.solve, rich[0], fitting),
        "raw: swaps": lambda: grid.best(setting.boards("dice")[0], strings, swaps=3),
        "survey, deep": partial(lbfast.survey, deep, words, workers=1),
        "solve played, deep": lambda: [lbfast.solve(box, words, played=word) for box, word in opened],
        "count max_words=3, common letters": on_each(rich, partial(lbfast.count, max_words=3)),
        "count max_words=3, deep": on_each(deep, partial(lbfast.count, max_words=3)),
        "arrangements, common letters": on_each(rich[:3], lbfast.arrangements),
        "the lengths of all arrangements": lambda: [sliced.lengths(game) for game in published],
        "score_many, rare letters": scoring([(rare * 3)[:25]] * 2000),
        "score_many, 9x9 of rare letters": scoring([rare * 9] * 500),
        "grid.solve, half blanks": lambda: [grid.solve(board, few).total for board in halves[:3]],
        "grid.solve total, 6x6": on_each(setting.boards("6x6"), grid.solve),
        "grid.generate": lambda: [grid.generate(words, word_count=(300, 310), seed=n) for n in range(20)],
    }


def seconds(job: Job, off: list[str]) -> float:
    configure(off)
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def gain(shortcut: str, job: Job) -> float:
    job()
    gains, end = list[float](), time.monotonic() + SECONDS
    while len(gains) < ROUNDS and time.monotonic() < end:
        gains.append(seconds(job, [shortcut]) / seconds(job, []))
    return statistics.median(gains)


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.shortcuts")
    parser.add_argument("shortcuts", nargs="*", default=SHORTCUTS)
    parser.add_argument("--words", help="a word list (default: bundled English)")
    args = parser.parse_args()
    words = grid.prepare(lbfast.prepare(args.words))
    with tempfile.TemporaryDirectory() as folder, ExitStack() as cleanup:
        setting = bench.Setting(words, None, False, Path(folder), cleanup)
        jobs = {workload.name: workload.run for workload in bench.workloads(setting)} | awkward_jobs(setting)
        print("| shortcut | is for | gain | suits it least | gain |\n| --- | --- | --- | --- | --- |")
        for shortcut in args.shortcuts:
            own, *others = [(gain(shortcut, jobs[name]), name) for name in WORKLOADS[shortcut]]
            cells = [f"{name} | {ratio:.2f}×" for ratio, name in (own, min(others))]
            print(f"| `{shortcut}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
