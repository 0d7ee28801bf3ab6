"""Runs the chosen workloads, measures again those that seem slower, and gathers what there is to report."""

import json
import os
import tempfile
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from lbfast import Box, Error, Lexicon, prepare
from lbfast._errors import located
from lbfast._io import name_of, opened, write_file
from lbfast.bench import _runs
from lbfast.bench._solver import Failure, OtherSolver, solver_workloads
from lbfast.bench._timing import Session
from lbfast.bench._workloads import Setting, Workload, workloads
from lbfast.boxed import box_texts

FAIL_OVER = 35.0  # percent; docs/benchmarking.md has the data behind it
SECOND_CHANCES = 3


@dataclass
class Plan:
    """The command's options."""

    boxes: str | None = None
    solver: str | None = None
    timeout: float = 10
    quick: bool = False
    only: str = ""
    output: str | None = None
    compare: str | None = None
    fail_over: float | None = None


class Outcome(NamedTuple):
    table: list[str]
    failures: list[str]  # wrong answers, and workloads that are too slow


def run(
    lexicon: Lexicon,
    plan: Plan,
    announce: Callable[[str], None],
    more: Callable[[Setting, list[Workload]], Iterable[Workload]] = lambda *_: (),
) -> Outcome:
    """`announce` is told of progress, and `more` gives workloads to add to the package's."""
    if len(lexicon.alphabet) < 12:
        raise Error("the word list needs at least 12 letters")
    if not plan.timeout > 0 or not (plan.fail_over is None or (plan.compare and plan.fail_over >= 0)):
        raise Error("--timeout must be above 0, and --fail-over must be 0 or more and go with --compare")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, ExitStack() as cleanup:
        own_boxes = _read_boxes(plan.boxes) if plan.boxes else None
        setting = Setting(prepare(lexicon), own_boxes, plan.quick, Path(folder), cleanup)
        if plan.solver:
            solver = OtherSolver(plan.solver, setting.reference.words, plan.timeout)
            cleanup.callback(solver.close)
            if isinstance(solver.set_up, Failure):
                return Outcome([], [f"{plan.solver}, in setting up: {solver.set_up.reason}"])
            every = list(solver_workloads(setting, solver))
        else:
            every = workloads(setting)
            every += list(more(setting, every))
        if not (chosen := [workload for workload in every if plan.only.lower() in workload.name.lower()]):
            raise Error(f"no workload has {plan.only!r} in its name")
        return _measure(setting, chosen, plan, announce)


def _measure(
    setting: Setting, chosen: list[Workload], plan: Plan, announce: Callable[[str], None]
) -> Outcome:
    def timed(some: list[Workload], label: str) -> _runs.Run:
        def started(workload: Workload) -> None:
            announce(f"{label}{some.index(workload) + 1}/{len(some)} {workload.name}")

        return Session(some, plan.quick, started).run(setting.folder)

    described, fail_over = _runs.description(setting), FAIL_OVER if plan.fail_over is None else plan.fail_over
    earlier = _runs.earlier_times(plan.compare, described, chosen) if plan.compare else {}
    result = timed(chosen, "")
    result["lbfast"] = described
    failures = [
        f"{name}: {fault}" for name, fact in _runs.facts_by_name(result).items() for fault in fact["faults"]
    ]
    for _ in range(SECOND_CHANCES):
        changed = _runs.changes(result, earlier)
        if slower := [workload for workload in chosen if changed.get(workload.name, 0) > fail_over]:
            for again in timed(slower, "again, ")["benchmarks"]:
                at = [workload.name for workload in chosen].index(again["name"])
                if again["extra_info"]["relative"] < result["benchmarks"][at]["extra_info"]["relative"]:
                    result["benchmarks"][at] = again
    changed = _runs.changes(result, earlier)
    failures += [f"{name} is {change:.0f}% slower" for name, change in changed.items() if change > fail_over]

    rows = _runs.table(result, changed, fail_over)
    if plan.output:
        write_file(plan.output, [json.dumps(result, indent=1).encode()])
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        with Path(summary).open("a", encoding="utf-8") as file:
            file.write(_runs.as_markdown(rows))
    return Outcome(_runs.as_text(rows), failures)


def _read_boxes(path: str) -> list[str]:
    boxes = []
    with located(name_of(path)), opened(path) as file:
        for number, text in enumerate((text for some in box_texts(file) for text in some), 1):
            if text[:1] not in "#":
                with located(f"line {number}"):
                    boxes.append(str(Box(text)))
        if not boxes:
            raise Error("there are no boxes in it")
    return boxes
