"""The fixed work that the gate runs on both builds. It uses only lbfast's public names.

Usage: python gate_workloads.py FOLDER, where FOLDER holds words.txt and inputs.json.

It prints each workload's time and a checksum of its answers. Under callgrind, each call of os.getppid
starts a new count, so set-up and warm-up are never counted with the work.
"""

import gc
import json
import os
import sys
import time
import zlib
from collections.abc import Callable
from pathlib import Path

import lbfast
from lbfast import grid


def workloads(folder: Path) -> dict[str, Callable[[], object]]:
    given = json.loads((folder / "inputs.json").read_text("utf-8"))
    puzzles, boards = given["puzzles"], [grid.Board.parse(text) for text in given["dice"][:200]]
    listed = list(lbfast.Lexicon.load(folder / "words.txt"))
    words = lbfast.Lexicon(listed, [len(word) * 7 % 5 for word in listed])
    words.save(folder / f"{os.getpid()}.lex")

    def fresh(name: str = "words.txt") -> lbfast.Lexicon:
        return lbfast.Lexicon.load(folder / name)

    saved = f"{os.getpid()}.lex"
    return {
        "load text": lambda: len(lbfast.solve(puzzles[0], fresh()) or ()),
        "load saved": lambda: len(lbfast.solve(puzzles[0], fresh(saved)) or ()),
        "box index": lambda: lbfast.solve_many(puzzles[:1], fresh(saved), workers=1).lengths.tolist(),
        "trie": lambda: grid.solve(boards[0], fresh(saved)).total,
        "solve_many": lambda: lbfast.solve_many(given["random"], words, workers=1).lengths.tolist(),
        "solve": lambda: [len(lbfast.solve(box, words) or ()) for box in puzzles],
        "rank": lambda: [lbfast.solve(box, words, prefer="common") for box in puzzles],
        "list": lambda: [len(list(lbfast.solutions(box, words))) for box in puzzles],
        "count": lambda: [lbfast.count(box, words, max_words=3) for box in puzzles[:20]],
        "score_many": lambda: grid.score_many(given["dice"] + given["dense"], words, workers=1).tolist(),
        "grid.solve": lambda: [grid.solve(board, words).total for board in boards],
    }


def main() -> None:
    results = {}
    gc.disable()
    for name, work in workloads(Path(sys.argv[1])).items():
        work()
        gc.collect()
        start = time.perf_counter()
        os.getppid()
        answer = work()
        os.getppid()
        results[name] = {
            "seconds": time.perf_counter() - start,
            "checksum": zlib.crc32(repr(answer).encode()),
        }
    print(json.dumps({"module": lbfast.__file__, "results": results}))


if __name__ == "__main__":
    main()
