"""The steps of one run: judge, time, compare, and report."""

import json
import os
import tempfile
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from lbfast import Box, Error, Lexicon, prepare
from lbfast._errors import located
from lbfast._io import name_of, opened, write_file
from lbfast.bench._command import CommandSolver
from lbfast.bench._comparing import EarlierRun
from lbfast.bench._function import FunctionSolver
from lbfast.bench._inputs import puzzle_boxes
from lbfast.bench._judging import Judge
from lbfast.bench._pairs import paired_ratios
from lbfast.bench._report import Outcome, Run, description, facts_by_name, table
from lbfast.bench._solver import Failure, Solver
from lbfast.bench._timing import Session
from lbfast.bench._workloads import Setting, Workload, workloads
from lbfast.boxed import box_texts

# In percent. docs/benchmarking.md has the data behind them.
FAIL_OVER_STORED = 35.0
FAIL_OVER_PAIRED = 10.0
SECOND_CHANCES = 3

Announce = Callable[[str], None]


@dataclass
class Plan:
    """The command's options."""

    boxes: str | None = None
    solver: str | None = None
    command: str | None = None
    against: str | None = None
    max_words: int | None = None
    timeout: float = 10
    time_limit: float = 40
    quick: bool = False
    only: str = ""
    output: str | None = None
    compare: str | None = None
    fail_over: float | None = None

    def check(self) -> None:
        if not (self.timeout > 0 and self.time_limit > 0):
            raise Error("--timeout and --time-limit must be above 0")
        if self.fail_over is not None and not ((self.compare or self.against) and self.fail_over >= 0):
            raise Error("--fail-over must be 0 or more, and go with --against or --compare")
        if self.output and _holds_other_work(Path(self.output)):
            raise Error(f"{self.output} exists and is not JSON; name another file, or delete it first")
        if self.solver is not None and self.command is not None:
            raise Error("give --solver or --command, not both")
        if (self.against is not None or self.max_words) and self.solver is self.command is None:
            raise Error("--against and --max-words go with --solver or --command")

    def chooses(self, name: str) -> bool:
        return self.only.lower() in name.lower()


def _holds_other_work(path: Path) -> bool:
    """A solver's own files are read by other processes, so nothing else keeps the output from them."""
    return path.is_file() and not path.read_bytes().lstrip().startswith(b"{") and path.stat().st_size > 0


def _same(path: str, other: str) -> bool:
    return Path(path).is_file() and Path(other).is_file() and Path(path).samefile(other)


def run(
    lexicon: Lexicon,
    plan: Plan,
    announce: Announce,
    more: Callable[[Setting, list[Workload]], Iterable[Workload]] = lambda *_: (),
) -> Outcome:
    """`announce` is told of progress, and `more` gives workloads to add to the package's."""
    if len(lexicon.alphabet) < 12:
        raise Error("the word list needs at least 12 letters")
    plan.check()
    outcome = Outcome()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, ExitStack() as cleanup:
        own_boxes = _read_boxes(plan.boxes) if plan.boxes else None
        setting = Setting(prepare(lexicon), own_boxes, plan.quick, Path(folder), cleanup)
        earlier = EarlierRun(plan.compare, description(setting)) if plan.compare else None
        result: Run | None
        if plan.solver is plan.command is None:
            every = workloads(setting)
            result = _measure(setting, [*every, *more(setting, every)], plan, earlier, outcome, announce)
            outcome.passed.insert(0, "every answer is right")
        else:
            result = _run_solver(setting, plan, earlier, outcome, announce)
    failed_against_output = (
        outcome.failed and plan.compare and plan.output and _same(plan.compare, plan.output)
    )
    if failed_against_output:
        announce(f"{plan.output} is left as it was, since this run failed against it")
    elif plan.output and result:
        write_file(plan.output, [json.dumps(result, indent=1).encode()])
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        with Path(summary).open("a", encoding="utf-8") as file:
            file.write(outcome.as_markdown())
    return outcome


def _solver(setting: Setting, plan: Plan, given: str) -> Solver:
    solver: Solver
    if plan.command is None:
        solver = FunctionSolver(given, setting.reference.words, plan.timeout)
    else:
        words = setting.folder / "words.txt"
        words.write_bytes("".join(word + "\n" for word in setting.reference.words).encode())
        easy, *_ = puzzle_boxes(setting.common_words, 1) or setting.boxes["deep"]
        solver = CommandSolver("command", given, words, easy, plan.timeout)
    setting.cleanup.callback(solver.close)
    return solver


def _run_solver(
    setting: Setting, plan: Plan, earlier: EarlierRun | None, outcome: Outcome, announce: Announce
) -> Run | None:
    solver = _solver(setting, plan, plan.solver or plan.command or "")
    old = None if plan.against is None else _solver(setting, plan, plan.against)
    judge, result = Judge(setting, solver, plan.max_words), None
    solver.restart()
    if not solver.gave_up:
        announce(f"judging {solver.name}")
        judge.judge_all(lambda kind: plan.chooses(f"{solver.name}, {kind}"), announce)
        every = list(judge.workloads(earlier.sizes if earlier else {}))
        result = _measure(setting, every, plan, earlier, outcome, announce)
        if old:
            result["lbfast"]["against"] = _compare_in_pairs(judge, old, plan, outcome, announce)
        result["lbfast"]["faults"] = judge.faults
    if isinstance(solver.set_up, Failure):
        outcome.wrong.append(f"{solver.name}, in setting up: {solver.set_up.reason}")
    outcome.wrong += [f"{box}: {fault}" for box, fault in judge.faults.items()]
    outcome.passed.insert(0, f"it is right on {len(judge.seconds):,} boxes")
    outcome.left_out += judge.left_out
    return result


def _compare_in_pairs(
    judge: Judge, old: Solver, plan: Plan, outcome: Outcome, announce: Announce
) -> dict[str, object]:
    fail_over = FAIL_OVER_PAIRED if plan.fail_over is None else plan.fail_over
    can_be_timed = (
        not (judge.faults or judge.solver.gave_up) and judge.kinds.keys() & judge.setting.boxes.keys()
    )
    ratios = paired_ratios(judge, old, fail_over, plan.time_limit, announce) if can_be_timed else {}
    if not ratios:
        outcome.undecided.append("nothing was timed in pairs")
        outcome.left_out.append("--against: left out, as the solver failed or -k chose none of its workloads")
        return {}
    rows = [["boxes", "new time / old", "99% interval", "pairs", f"past {fail_over:g}%?"]]
    for kind, ratio in ratios.items():
        interval = f"{ratio.low:.3f} to {ratio.high:.3f}"
        rows.append([kind, f"{ratio.ratio:.3f}×", interval, str(ratio.trials), ratio.verdict(fail_over)])
    outcome.tables.insert(0, rows)
    by_verdict = {"slower": outcome.slower, "undecided": outcome.undecided, "passed": outcome.passed}
    kind, times, interval, _, verdict = min(
        rows[1:], key=lambda row: (list(by_verdict).index(row[-1]), -ratios[row[0]].ratio)
    )
    by_verdict[verdict].append(
        f"it takes {times} the old solver's time on {kind} boxes (99% interval {interval}), "
        f"where {1 + fail_over / 100:g}× is allowed"
    )
    return {kind: ratio._asdict() for kind, ratio in ratios.items()}


def _measure(
    setting: Setting,
    every: list[Workload],
    plan: Plan,
    earlier: EarlierRun | None,
    outcome: Outcome,
    announce: Announce,
) -> Run:
    """Time the chosen workloads. Those that seem slower than in the earlier run are timed again."""

    def timed(some: list[Workload], label: str) -> Run:
        def started(workload: Workload) -> None:
            announce(f"{label}{some.index(workload) + 1}/{len(some)} {workload.name}")

        return Session(some, plan.quick, started).run(setting.folder)

    if not (chosen := [workload for workload in every if plan.chooses(workload.name)]):
        raise Error(f"no workload has {plan.only!r} in its name")
    fail_over = FAIL_OVER_STORED if plan.fail_over is None else plan.fail_over
    if earlier:
        earlier.match(chosen)
    result = timed(chosen, "")
    result["lbfast"] = description(setting)
    for name, fact in facts_by_name(result).items():
        if "set_up_seconds" not in fact:  # another solver's faults are its judge's to report
            outcome.wrong += [f"{name}: {fault}" for fault in fact["faults"]]
    changed = earlier.changes(result) if earlier else {}
    for _ in range(SECOND_CHANCES):
        if earlier and (slower := [one for one in chosen if changed.get(one.name, 0) > fail_over]):
            changes = earlier.changes(again := timed(slower, "again, "))
            for workload, benchmark in zip(slower, again["benchmarks"]):
                if changes[workload.name] < changed[workload.name]:
                    changed[workload.name] = changes[workload.name]
                    result["benchmarks"][chosen.index(workload)] = benchmark
    outcome.slower += [
        f"{name} is {change:.0f}% slower" for name, change in changed.items() if change > fail_over
    ]
    if changed:
        outcome.passed.append(f"no workload is over {fail_over:g}% slower than in the earlier run")
    elif earlier:
        outcome.undecided.append("no workload could be compared with the earlier run")
    outcome.tables.append(table(result, changed, fail_over, earlier.remark if earlier else lambda _: ""))
    return result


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
