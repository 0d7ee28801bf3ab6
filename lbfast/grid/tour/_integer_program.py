"""The integer program behind a tour. This is the only module that imports SciPy."""

import math
import time
from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import csr_matrix

from lbfast.grid.board import CellPath, distance

OUTSIDE = -1  # where the finger is before and after a tour; moves to and from it are free
PRESOLVED_JUMPS = 2000  # past this, presolving costs more than it saves, and it ignores the time limit


class Answer(NamedTuple):
    paths: list[CellPath]
    jumps: list[tuple[int, int]]  # each as often as it is made
    length: float
    proven: bool


class IntegerProgram:
    """One variable for each path (traced or not) and each jump (how often it is made)."""

    def __init__(self, words_of: dict[CellPath, list[str]], width: int) -> None:
        # Of paths with the same ends and words, only the shortest can be wanted.
        lengths = {path: distance(path, width) for path in words_of}
        kinds = {
            (p[0], p[-1], *words_of[p]): p for p in sorted(lengths, key=lengths.__getitem__, reverse=True)
        }
        self.paths, self.words_of = sorted(kinds.values()), words_of
        self.paths_of: dict[str, list[int]] = defaultdict(list)
        for number, path in enumerate(self.paths):
            for word in words_of[path]:
                self.paths_of[word].append(number)

        starts, ends = sorted({p[0] for p in self.paths}), sorted({p[-1] for p in self.paths})
        self.jumps = [(a, b) for a in [OUTSIDE, *ends] for b in [OUTSIDE, *starts] if a != b]
        self.edges = [(path[0], path[-1]) for path in self.paths] + self.jumps
        self.costs = [lengths[path] for path in self.paths] + [
            0 if OUTSIDE in (a, b) else math.dist(divmod(a, width), divmod(b, width)) for a, b in self.jumps
        ]
        # Jumps form a flow, so they nearly always come out whole unasked, and asking is slow.
        self.whole_jumps = 0
        self.rows: list[tuple[dict[int, int], float, float]] = []  # coefficients, least, most
        for numbers in self.paths_of.values():
            self.rows.append((dict.fromkeys(numbers, 1), 1, np.inf))
        balance: dict[int, dict[int, int]] = defaultdict(dict)
        for number, (start, end) in enumerate(self.edges):
            if start != end:
                balance[start][number], balance[end][number] = -1, 1
        self.rows += [(row, 0, 0) for row in balance.values()]
        self.rows.append(({number: 1 for number, sign in balance[OUTSIDE].items() if sign > 0}, 1, 1))

    def join(self, walk: list[CellPath], cells: set[int]) -> None:
        """Rule out a loop that the rest of the tour never reaches: to trace a path there, go there."""
        arrivals = {n: 1 for n, (start, end) in enumerate(self.edges) if end in cells and start not in cells}
        for path in walk:
            self.rows.append((arrivals | {self.paths.index(path): -1}, 0, np.inf))
        # The same for whole words is not needed, but it rules out many loops at once.
        for word in sorted({word for path in walk for word in self.words_of[path]}):
            elsewhere = {n: 1 for n in self.paths_of[word] if self.paths[n][0] not in cells}
            self.rows.append((arrivals | elsewhere, 1, np.inf))

    def solve(self, deadline: float) -> Answer | None:
        """The best answer found in the time, if any was."""
        if (seconds := deadline - time.monotonic()) <= 0:
            return None
        rows, least, most = zip(*self.rows)
        matrix = csr_matrix(
            (
                np.array([value for row in rows for value in row.values()], float),
                np.array([number for row in rows for number in row], np.int32),
                np.cumsum([0, *map(len, rows)], dtype=np.int32),
            ),
            shape=(len(rows), len(self.edges)),
        )
        upper = [1] * len(self.paths) + [len(self.paths_of)] * len(self.jumps)
        result: Any = milp(
            self.costs,
            integrality=np.repeat([1, self.whole_jumps], [len(self.paths), len(self.jumps)]),
            bounds=Bounds(0, upper),
            constraints=LinearConstraint(matrix, least, most),
            options={"mip_rel_gap": 0, "presolve": len(self.jumps) < PRESOLVED_JUMPS, "time_limit": seconds},
        )
        if result.x is None:
            return None
        times = np.rint(result.x).astype(int)
        if not self.whole_jumps and np.abs(result.x - times).max() > 1e-6:
            self.whole_jumps = 1
            return self.solve(deadline)
        paths = [path for path, traced in zip(self.paths, times) if traced]
        jumps = [jump for jump, made in zip(self.jumps, times[len(self.paths) :]) for _ in range(made)]
        return Answer(paths, jumps, float(times @ self.costs), result.status == 0)
