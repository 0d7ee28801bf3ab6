"""From a real word list to one answer, beside plain Python on the same list.

Usage: python -m bench.raw LIST BOX, as in: python -m bench.raw /usr/share/dict/french "éco mre tns apl"
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import lbfast

BOARD = "wate linr cosd pema"
ROUNDS = 9
# Each takes a list and a box. The plain one finds only chains of two words.
OUR_SCRIPT = "import sys, lbfast; print(lbfast.solve(sys.argv[2], sys.argv[1]))"
PLAIN_SCRIPT = """
import sys
side = {letter: part for part in sys.argv[2].split() for letter in part}
words = filter(set(side).issuperset, open(sys.argv[1], encoding="utf-8").read().split())
words = [word for word in words if len(word) > 2 and all(side[a] != side[b] for a, b in zip(word, word[1:]))]
after = {letter: [word for word in words if word[0] == letter] for letter in side}
print(next(((a, b) for a in words for b in after[a[-1]] if len(set(a + b)) == len(side)), None))
"""


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def process(*arguments: str) -> Callable[[], object]:
    return lambda: subprocess.run([sys.executable, *arguments], capture_output=True, check=True)


def main(path: Path, box: str) -> None:
    def read() -> list[str]:
        return path.read_text("utf-8").split()

    def filtered(letters: str, words: list[str]) -> list[str]:
        return list(filter(set(letters).issuperset, words))

    words, script = read(), f"list(filter(set({box!r}).issuperset, open({str(path)!r}).read().split()))"
    jobs: dict[str, tuple[Callable[[], object], Callable[[], object]]] = {
        "a script for one box": (
            process("-c", OUR_SCRIPT, str(path), box),
            process("-c", PLAIN_SCRIPT, str(path), box),
        ),
        "solve(box, path)": (lambda: lbfast.solve(box, path), lambda: filtered(box, read())),
        "solve(box, list)": (lambda: lbfast.solve(box, words), lambda: filtered(box, words)),
        "grid.solve(board, path)": (
            lambda: lbfast.grid.solve(BOARD, path).total,
            lambda: filtered(BOARD, read()),
        ),
        "Lexicon.load, then solve": (
            lambda: lbfast.solve(box, lbfast.Lexicon.load(path)),
            lambda: set(read()),
        ),
        "lbfast solve --words": (
            process("-m", "lbfast", "solve", box, "--words", str(path)),
            process("-c", script),
        ),
    }
    for name, (ours, plain) in jobs.items():
        rounds = [(seconds(ours), seconds(plain)) for _ in range(ROUNDS)]
        speed = statistics.median(theirs / own for own, theirs in rounds)
        print(f"| `{name}` | {1000 * statistics.median(own for own, _ in rounds):.3g} ms, {speed:.2g}× |")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
