"""Judges another solver's answers, and picks the boxes on which it is timed."""

import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate, zip_longest
from typing import Any

import lbfast
from lbfast.bench._hard_boxes import hard_boxes
from lbfast.bench._protocol import Answer, Failure
from lbfast.bench._solver import NOT_TRIED, Solver
from lbfast.bench._workload import Setting, Workload, each

TIMED_BOXES = 40  # of each kind
HARD_BOXES = 12
JUDGING_SECONDS = 20  # for lbfast's own boxes; all of the user's are judged, however long they take
ROUND_SECONDS = 15  # a solver that would take longer on the usual boxes is timed on the first alone
SET_UP = "set-up"
# In seconds, added to both sides when set-ups are compared, so that a few milliseconds decide nothing.
SET_UP_SLACK = 0.25
PROGRESS_SECONDS = 10


class Judge:
    """`faults` has what is wrong, by box. `most_words` is the longest chain that the solver promises."""

    def __init__(self, setting: Setting, solver: Solver, most_words: int | None) -> None:
        self.setting, self.solver, self.most_words = setting, solver, most_words
        self.share = 4 if setting.quick else 1
        self.faults: dict[str, str] = {}
        self.seconds: dict[str, float] = {}  # for each box that was asked
        self.kinds: dict[str, list[str]] = {}
        self.times_set_up = True
        self.left_out: list[str] = []
        self._verdicts: dict[tuple[str, Answer], str | None] = {}

    def fault(self, box: str, answer: Answer) -> str | None:
        """Why an answer is wrong, and a right one."""
        if (box, answer) not in self._verdicts:
            cause = answer.reason if isinstance(answer, Failure) else self._cause(box, answer)
            if cause:
                right = lbfast.solve(box, self.setting.lexicon, prefer="common")
                cause += f"; a right answer is {' - '.join(right)}" if right else "; it has no solution"
                self.faults.setdefault(box, cause)
            self._verdicts[box, answer] = cause
        return self._verdicts[box, answer]

    def _cause(self, box: str, chain: tuple[str, ...] | None) -> str | None:
        """lbfast can pass an answer, which is quick, but only the plain reference can fail one."""
        words = self.setting.lexicon
        if chain:
            is_right = lbfast.check(box, chain, words).minimal and all(map(str.isalpha, chain))
        else:
            fewest = len(lbfast.solve(box, words, prefer=None) or ())
            is_right = not fewest or fewest > (self.most_words or fewest)
        return None if is_right else self.setting.reference.fault(box, chain)

    def judge_all(self, is_chosen: Callable[[str], bool], announce: Callable[[str], None]) -> None:
        """Ask for a box of each kind in turn, so that a slow solver meets every kind before time is up."""
        setting, most = self.setting, TIMED_BOXES // self.share
        kinds = {kind: boxes[:most] for kind, boxes in setting.boxes.items()}
        kinds |= hard_boxes(setting.lexicon, setting.reference.words, HARD_BOXES // self.share)
        kinds |= {"published": setting.own_boxes} if setting.own_boxes else {}
        self.kinds = {kind: boxes for kind, boxes in kinds.items() if is_chosen(kind)}
        self.times_set_up = is_chosen(SET_UP)
        own = {*(setting.own_boxes or ())} if "published" in self.kinds else set()
        start = told = time.monotonic()
        for nth, boxes in enumerate(zip_longest(*self.kinds.values())):
            for box in filter(None, boxes):
                if not nth or box in own or time.monotonic() - start < JUDGING_SECONDS / self.share:
                    self._ask(box)
            if time.monotonic() - told > PROGRESS_SECONDS:
                told = time.monotonic()
                announce(f"judged {len(self.seconds):,} boxes")
        why = "as the solver had stopped too often" if self.solver.gave_up else "as the solver is slow"
        for kind, some in kinds.items():
            if not is_chosen(kind):
                self.left_out.append(f"{kind}: left out by -k")
            elif not some:
                self.left_out.append(f"{kind}: no such box was found for these words")
            elif left := sum(box not in self.seconds for box in some):
                self.left_out.append(f"{kind}: {left:,} of {len(some):,} boxes were not judged, {why}")

    def _ask(self, box: str) -> None:
        if not (self.solver.is_running or self.solver.gave_up):
            self.solver.restart()
        start = time.perf_counter()
        if (answer := self.solver.solve_all([box])[0]) is not NOT_TRIED:
            self.seconds[box] = time.perf_counter() - start
            self.fault(box, answer)

    def timed_boxes(self, kind: str, seconds: float) -> list[str]:
        """The first boxes of a kind that the solver answers in about so many seconds, and at least one."""
        boxes = self.setting.boxes[kind][: TIMED_BOXES // self.share]
        costs = (0 if box in self.solver.lost else self.seconds.get(box, seconds) for box in boxes)
        return boxes[: max(sum(total < seconds for total in accumulate(costs)), 1)]

    def workloads(self, sizes: dict[str, int]) -> Iterator[Workload]:
        """The solver, and lbfast beside it. `sizes` has how many boxes of each kind an earlier run timed.

        A name always stands for the same boxes, so that its times can be charted.
        """
        solver, reference = self.solver, self.setting.reference

        def solve(box: str) -> Any:
            return lbfast.solve(box.split(), self.setting.lexicon)

        for kind, every in self.setting.boxes.items():
            usual = every[: TIMED_BOXES // self.share]
            seconds = [self.seconds[box] for box in usual if box in self.seconds and box not in solver.lost]
            is_slow = seconds and statistics.fmean(seconds) * len(usual) > ROUND_SECONDS / self.share
            boxes = usual[: sizes.get(kind, 1 if is_slow else len(usual))]
            which = f" on the first {len(boxes)}" * (len(boxes) < len(usual)) + f", {kind}"
            if kind in self.kinds and not solver.gave_up:
                if len(boxes) < len(usual):
                    self.left_out.append(
                        f"{kind}: only {len(boxes)} of the usual {len(usual)} boxes were timed"
                    )
                run, notes = partial(solver.solve_all, boxes), {"set_up_seconds": solver.set_up}
                yield Workload(
                    solver.name + which, boxes, run, self.fault, clock=lambda: solver.answering, notes=notes
                )
            yield each(f"lbfast{which}", boxes, solve, reference.fault, 50, against=solver.name + which)
        if not solver.gave_up:
            notes = {"set_up_seconds": solver.set_up, "slack_seconds": SET_UP_SLACK}
            yield each(
                f"{solver.name}, {SET_UP}", [SET_UP], lambda _: solver.restart(), lambda *_: None, notes=notes
            )
