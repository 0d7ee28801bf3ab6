"""Other packages on the same work, if the `peers` extra is installed. They take a few inputs, being slow.

`letterboxed` and `lbsolver` are also adapters, as in `lbfast bench --solver bench.peers:letterboxed`.
"""

import importlib
import importlib.util
from collections.abc import Callable, Iterator, Sequence
from string import ascii_lowercase
from typing import Any

import lbfast
from lbfast import grid
from lbfast.bench import BEST_BOARD, Setting, Workload, each, equals

Solve = Callable[[Sequence[str]], Any]
FEW = 3


def letterboxed(words: list[str]) -> Solve:
    peer, words = importlib.import_module("letterboxed"), [word for word in words if len(word) >= 3]
    return lambda sides: min(peer.Letterbox(sides, words).solve(), key=len, default=None)


def lbsolver(words: list[str]) -> Solve:
    peer, words = importlib.import_module("lbsolver.lbsolver"), [word for word in words if len(word) >= 3]
    return lambda sides: next(iter(peer.LBSolver(peer.Gameboard(list("".join(sides))), words).solve()), None)


def peer_workloads(setting: Setting) -> Iterator[Workload]:
    reference, lexicon = setting.reference, setting.lexicon
    if not set(lexicon.alphabet) <= set(ascii_lowercase):  # the peers take only a to z
        return
    usual = [box for box in setting.boxes.get("published", ()) if list(map(len, box.split())) == [3] * 4][
        :FEW
    ]

    def invalid(box: str, chain: Any) -> str | None:
        return None if chain and lbfast.check(box, chain, lexicon) else f"{chain} is not valid"

    if importlib.util.find_spec("letterboxed") and usual:
        pairs, name = letterboxed(reference.words), "peer: letterboxed, every pair"
        yield each(name, usual, lambda box: pairs(box.split()), invalid)
        ours = lambda box: list(lbfast.solutions(box, lexicon))[-1]  # noqa: E731
        yield each("peer: lbfast, every pair", usual, ours, invalid, against=name)
    if importlib.util.find_spec("lbsolver") and usual:
        one, name = lbsolver(reference.words), "peer: lbsolver, one chain"
        yield each(name, usual, lambda box: one(box.split()), invalid)
        yield each(
            "peer: lbfast, one chain", usual, lambda box: lbfast.solve(box, lexicon), invalid, against=name
        )
    if importlib.util.find_spec("pyggle"):
        rows = [list(BEST_BOARD[at : at + 4]) for at in range(0, 16, 4)]
        board = importlib.import_module("pyggle").Boggle(rows, [w for w in reference.words if len(w) >= 3])
        name, fault = "peer: pyggle, the best board", equals(reference.on_board)
        yield each(name, [BEST_BOARD], lambda _: sorted(board.solve()), fault)
        words = lambda text: list(grid.solve(text, lexicon, grid.BOGGLE))  # noqa: E731
        yield each("peer: lbfast, the best board", [BEST_BOARD], words, fault, against=name)
