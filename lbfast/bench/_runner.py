"""The steps of one run: judge, time, compare, and report."""

import hashlib
import json
import os
import tempfile
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import lbfast
from lbfast import Box, Error, Lexicon, prepare
from lbfast._errors import located
from lbfast._io import name_of, opened, write_file
from lbfast._native import kernel_build
from lbfast.bench._comparing import EarlierRun
from lbfast.bench._inputs import puzzle_boxes
from lbfast.bench._judging import Judge
from lbfast.bench._outcome import Outcome, Run, facts_by_name
from lbfast.bench._pairs import paired_ratios
from lbfast.bench._plan import Plan
from lbfast.bench._protocol import Failure, command_program, function_program
from lbfast.bench._report import as_markdown
from lbfast.bench._solver import Solver
from lbfast.bench._timing import Session
from lbfast.bench._workload import Setting, Workload
from lbfast.bench._workloads import workloads
from lbfast.boxed import box_texts
from lbfast.lexicon import store_of

# In percent. docs/benchmarking.md has the data behind them.
FAIL_OVER_STORED = 35.0
FAIL_OVER_PAIRED = 10.0
SECOND_CHANCES = 3

Announce = Callable[[str], None]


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
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, ExitStack() as cleanup:
        own_boxes = _read_boxes(plan.boxes) if plan.boxes else None
        setting = Setting(prepare(lexicon), own_boxes, plan.quick, Path(folder), cleanup)
        earlier = EarlierRun(plan.compare, _description(setting)) if plan.compare else None
        if plan.has_solver:
            outcome = _run_solver(setting, plan, earlier, announce)
        else:
            every = workloads(setting)
            outcome = _measure(setting, [*every, *more(setting, every)], plan, earlier, announce)
    if outcome.verdict != "passed" and plan.compare and plan.output and _same(plan.compare, plan.output):
        announce(f"{plan.output} is left as it was, since this run did not pass against it")
    elif plan.output and outcome.run:
        write_file(plan.output, [json.dumps(outcome.run, indent=1).encode()])
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        with Path(summary).open("a", encoding="utf-8") as file:
            file.write(as_markdown(outcome))
    return outcome


def _same(path: str, other: str) -> bool:
    return Path(path).is_file() and Path(other).is_file() and Path(path).samefile(other)


def _description(setting: Setting) -> dict[str, Any]:
    store = store_of(setting.lexicon)
    digest = hashlib.sha256(store.text.data)
    digest.update(store.ranks.astype("<u4").data)
    return {
        "version": lbfast.__version__,
        "build": kernel_build(),
        "quick": setting.quick,
        "words": len(setting.lexicon),
        "words_digest": digest.hexdigest(),
    }


def _solver(setting: Setting, plan: Plan, given: str) -> Solver:
    words = setting.folder / "words.txt"
    words.write_bytes(store_of(setting.lexicon).text.data)
    program = (function_program if plan.command is None else command_program)(given, words)
    easy, *_ = puzzle_boxes(setting.common_words, 1) or setting.boxes["deep"]
    solver = Solver(program, easy, plan.timeout)
    setting.cleanup.callback(solver.close)
    return solver


def _run_solver(setting: Setting, plan: Plan, earlier: EarlierRun | None, announce: Announce) -> Outcome:
    solver = _solver(setting, plan, plan.solver or plan.command or "")
    old = None if plan.against is None else _solver(setting, plan, plan.against)
    judge, outcome = Judge(setting, solver, plan.max_words), Outcome()
    solver.restart()
    if not solver.gave_up:
        announce(f"judging {solver.name}")
        judge.judge_all(lambda kind: plan.chooses(f"{solver.name}, {kind}"), announce)
        every = list(judge.workloads(earlier.sizes if earlier else {}))
        outcome = _measure(setting, every, plan, earlier, announce)
        if old:
            outcome.allowed_in_pairs = allowed = (
                FAIL_OVER_PAIRED if plan.fail_over is None else plan.fail_over
            )
            is_chosen = judge.times_set_up or judge.kinds.keys() & setting.boxes.keys()
            can_be_timed = is_chosen and not (judge.faults or solver.gave_up)
            outcome.ratios = (
                paired_ratios(judge, old, allowed, plan.time_limit, announce) if can_be_timed else {}
            )
    if outcome.run:
        outcome.run["lbfast"]["faults"] = judge.faults
        if outcome.ratios is not None:
            outcome.run["lbfast"]["against"] = {kind: one._asdict() for kind, one in outcome.ratios.items()}
    if outcome.ratios == {}:
        outcome.left_out.append("--against: left out, as the solver failed or -k chose none of its workloads")
    if isinstance(solver.set_up, Failure):
        outcome.wrong.append(f"{solver.name}, in setting up: {solver.set_up.reason}")
    outcome.wrong += [f"{box}: {fault}" for box, fault in judge.faults.items()]
    outcome.judged_boxes = len(judge.seconds)
    outcome.left_out += judge.left_out
    return outcome


def _measure(
    setting: Setting, every: list[Workload], plan: Plan, earlier: EarlierRun | None, announce: Announce
) -> Outcome:
    """Time the chosen workloads. Those that seem slower than in the earlier run are timed again."""

    def timed(some: list[Workload], label: str) -> Run:
        def started(workload: Workload) -> None:
            announce(f"{label}{some.index(workload) + 1}/{len(some)} {workload.name}")

        return Session(some, plan.quick, started).run(setting.folder)

    if not (chosen := [workload for workload in every if plan.chooses(workload.name)]):
        raise Error(f"no workload has {plan.only!r} in its name")
    if earlier:
        earlier.match(chosen)
    result: Run = timed(chosen, "") | {"lbfast": _description(setting)}
    outcome = Outcome(result)
    for name, fact in facts_by_name(result).items():
        if "set_up_seconds" not in fact:  # another solver's faults are its judge's to report
            outcome.wrong += [f"{name}: {fault}" for fault in fact["faults"]]
    if not earlier:
        return outcome
    outcome.allowed_change = FAIL_OVER_STORED if plan.fail_over is None else plan.fail_over
    outcome.remarks = {workload.name: earlier.remark(workload.name) for workload in chosen}
    outcome.changes = changes = earlier.changes(result)
    for _ in range(SECOND_CHANCES):
        if slower := [workload for workload in chosen if workload.name in outcome.slower_workloads]:
            again = earlier.changes(rerun := timed(slower, "again, "))
            for workload, benchmark in zip(slower, rerun["benchmarks"]):
                if again.get(workload.name, changes[workload.name]) < changes[workload.name]:
                    changes[workload.name] = again[workload.name]
                    result["benchmarks"][chosen.index(workload)] = benchmark
    return outcome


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
