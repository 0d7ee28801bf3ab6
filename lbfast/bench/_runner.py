"""The steps of one run: time, compare, and report."""

import hashlib
import json
import os
import tempfile
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import lbfast
from lbfast import Error, Lexicon, prepare
from lbfast._errors import located
from lbfast._io import name_of, opened, write_file
from lbfast._native import kernel_build
from lbfast.bench._comparing import FAIL_OVER_STORED, SECOND_CHANCES, EarlierRun
from lbfast.bench._game import Game
from lbfast.bench._other_solver import GAMES, SolverRun
from lbfast.bench._outcome import Outcome, Run, facts_by_name
from lbfast.bench._plan import Plan
from lbfast.bench._report import as_markdown
from lbfast.bench._timing import Session
from lbfast.bench._workload import Setting, Workload
from lbfast.bench._workloads import workloads
from lbfast.boxed import box_texts
from lbfast.lexicon import store_of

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
        own_file = plan.boxes or plan.boards
        own_inputs = _read_inputs(own_file, GAMES[plan.game]) if own_file else None
        setting = Setting(prepare(lexicon), own_inputs, plan.quick, Path(folder), cleanup)
        earlier = EarlierRun(plan.compare, _description(setting, plan)) if plan.compare else None
        if plan.has_solver:
            outcome = SolverRun(setting, plan, earlier, announce).run()
        else:
            every = workloads(setting)
            outcome = _measure(setting, [*every, *more(setting, every)], plan, earlier, announce)
        if outcome.run:
            outcome.run["lbfast"] = _description(setting, plan) | outcome.run.get("lbfast", {})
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


def _description(setting: Setting, plan: Plan) -> dict[str, Any]:
    store = store_of(setting.lexicon)
    digest = hashlib.sha256(store.text.data)
    digest.update(store.ranks.astype("<u4").data)
    return {
        "version": lbfast.__version__,
        "build": kernel_build(),
        "game": plan.game,
        "quick": setting.quick,
        "words": len(setting.lexicon),
        "words_digest": digest.hexdigest(),
    }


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
    result = timed(chosen, "")
    outcome = Outcome(result)
    for name, fact in facts_by_name(result).items():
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


def _read_inputs(path: str, game: Game) -> list[str]:
    inputs = []
    with located(name_of(path)), opened(path) as file:
        for number, text in enumerate((text for some in box_texts(file) for text in some), 1):
            if text[:1] not in "#":
                with located(f"line {number}"):
                    inputs.append(game.read(text))
        if not inputs:
            raise Error(f"there are no {game.noun} in it")
    return inputs
