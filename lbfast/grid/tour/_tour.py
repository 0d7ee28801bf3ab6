"""The shortest finger movement that enters every word.

Words are only edges between a few cells. So an integer program (_integer_program.py) chooses a path for each
word, and jumps that make as many moves leave each cell as reach it. An Euler walk then gives the order.
If the chosen edges fall apart, a cut is added and the program is solved again.
"""

import importlib.util
import numbers
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from lbfast._errors import Error
from lbfast._messages import named, shown
from lbfast.grid.board import CellPath
from lbfast.grid.tour._child import yields_before

MOST_PATHS = 5000  # for one word
SMALL_PROGRAM = 3000  # variables; a real game needs under half of this
MOST_VARIABLES = 150_000
TOLERANCE = 1e-6
SECONDS_TO_ORDER = 5e-6  # for each path: the time kept back to make a quick tour of them


@dataclass(frozen=True)
class Step:
    """One trace of the finger, and the words that it enters."""

    __module__ = "lbfast.grid"

    path: CellPath
    words: tuple[str, ...]


@dataclass(frozen=True)
class Tour:
    """The `steps` in order, and their `length` with the jumps. `optimal` means that none is shorter."""

    __module__ = "lbfast.grid"

    steps: tuple[Step, ...]
    length: float
    optimal: bool


def shortest_tour(
    words: Iterable[str],
    top_paths: Callable[[str, int, float], list[CellPath]],
    width: int,
    time_limit: float,
) -> Tour:
    """`top_paths` gives up to so many top-scoring paths for one word, by a deadline."""
    if not isinstance(time_limit, numbers.Real) or not float(time_limit) >= 0:
        raise Error(f"{named('time_limit')} must be a number of seconds, not {shown(time_limit)}")
    deadline = time.monotonic() + time_limit
    if not importlib.util.find_spec("scipy"):
        raise ImportError("a tour needs SciPy: pip install scipy, or install lbfast's 'tour' extra")

    words_of: dict[CellPath, list[str]] = defaultdict(list)
    first_paths, complete = {word: top_paths(word, 1, np.inf)[0] for word in words}, True
    for word, first in first_paths.items():
        cutoff = deadline - SECONDS_TO_ORDER * (len(first_paths) + len(words_of))
        in_time = len(words_of) < MOST_VARIABLES and time.monotonic() < cutoff
        paths = top_paths(word, MOST_PATHS, cutoff) if in_time else []
        complete = complete and in_time and len(paths) < MOST_PATHS and time.monotonic() < cutoff
        for path in paths or [first]:
            words_of[path].append(word)

    best = _credited(_nearest_first(words_of, width), words_of, width)
    if best.length == 0:
        return replace(best, optimal=True)
    variables = len(words_of) + len({path[0] for path in words_of}) * len({path[-1] for path in words_of})
    if variables > MOST_VARIABLES or time.monotonic() >= deadline:
        return best
    # The solver can overrun its limit many times over on a large program, and only a process can be stopped.
    run = solved_tours if variables <= SMALL_PROGRAM else partial(yields_before, solved_tours)
    for tour in run(deadline, words_of, width):
        if tour.optimal or tour.length < best.length:
            best = replace(tour, optimal=tour.optimal and complete)
    return best


def solved_tours(deadline: float, words_of: dict[CellPath, list[str]], width: int) -> Iterator[Tour]:
    """A valid tour for each round of cuts. The last is optimal, unless time ran out."""
    from lbfast.grid.tour._integer_program import IntegerProgram

    program = IntegerProgram(words_of, width)
    while answer := program.solve(deadline):
        walks = _euler_walks(answer.paths, answer.jumps)
        tour = _credited([path for walk in walks for path in walk.paths], words_of, width)
        optimal = answer.proven and (len(walks) == 1 or tour.length <= answer.length + TOLERANCE)
        yield replace(tour, optimal=optimal)
        if optimal or not answer.proven:
            return
        for walk in walks[1:]:
            program.join(walk.paths, walk.cells)


def _credited(paths: Iterable[CellPath], words_of: dict[CellPath, list[str]], width: int) -> Tour:
    """The tour that gives each word to its first path, and skips paths left with none."""
    steps = []
    entered: set[str] = set()
    for path in paths:
        if new := tuple(word for word in words_of[path] if word not in entered):
            entered.update(new)
            steps.append(Step(path, new))
    return Tour(tuple(steps), _length(steps, width), False)


def _length(steps: list[Step], width: int) -> float:
    rows, columns = np.divmod(
        np.fromiter(chain.from_iterable([step.path for step in steps]), np.int32), width
    )
    return round(float(np.hypot(np.diff(rows), np.diff(columns)).sum()), 9)


def _nearest_first(words_of: dict[CellPath, list[str]], width: int) -> list[CellPath]:
    """A quick valid order: always trace the nearest path that enters a new word."""
    starting: dict[int, list[CellPath]] = defaultdict(list)
    for path in sorted(words_of, key=lambda path: 1024 * len(words_of[path]) - len(path)):
        starting[path[0]].append(path)
    cells = np.array(sorted(starting), int)
    rows, columns = np.divmod(cells, width)
    farthest_first: dict[int, list[int]] = {}  # from each cell, the cells where paths may still start
    order: list[CellPath] = []
    entered: set[str] = set()
    here = 0
    while True:
        if here not in farthest_first:
            away = np.hypot(rows - here // width, columns - here % width)
            farthest_first[here] = cells[np.argsort(away, kind="stable")[::-1]].tolist()
        starts = farthest_first[here]
        while starts and not starting[starts[-1]]:
            starts.pop()
        if not starts:
            return order
        path = starting[starts[-1]].pop()
        if not entered.issuperset(words_of[path]):
            order.append(path)
            entered.update(words_of[path])
            here = path[-1]


class _Walk(NamedTuple):
    paths: list[CellPath]  # in walking order
    cells: set[int]  # where its paths and jumps start and end


def _euler_walks(paths: list[CellPath], jumps: list[tuple[int, int]]) -> list[_Walk]:
    """One walk for each connected part. The part with OUTSIDE is first."""
    leaving: dict[int, list[tuple[int, CellPath]]] = defaultdict(list)
    for start, end in jumps:
        leaving[start].append((end, ()))
    for path in paths:
        leaving[path[0]].append((path[-1], path))
    walks = []
    for start in sorted(leaving):
        trail: list[tuple[int, CellPath]] = [(start, ())]
        edges = []
        while trail:
            if leaving[trail[-1][0]]:
                trail.append(leaving[trail[-1][0]].pop())
            else:
                edges.append(trail.pop())
        if len(edges) > 1:
            walks.append(_Walk([path for _, path in reversed(edges) if path], {cell for cell, _ in edges}))
    return walks
