"""Compares a run with one that was stored."""

from collections.abc import Sequence
from typing import Any

from lbfast import Error
from lbfast._errors import located
from lbfast._io import json_values, read_text, writing_later
from lbfast.bench._outcome import Run, facts_by_name
from lbfast.bench._workload import Workload

FAIL_OVER_STORED = 35.0  # percent; docs/benchmarking.md has the data behind it
SECOND_CHANCES = 3  # for a workload that seems slower
SLOWEST_PROCESSOR = 2  # times the earlier one's time, which is the most that the calibration may excuse


class EarlierRun:
    """The run at `path`, which must be of the work that `now` describes."""

    def __init__(self, path: str, now: dict[str, Any]) -> None:
        self.path = path
        with located(path), writing_later([]):  # a run may take the place of the one before
            try:
                run = next(json_values(read_text(path)), None) or {}
                then, self.processor, self.facts = run["lbfast"], _processor(run), facts_by_name(run)
                if then["quick"] != now["quick"]:
                    raise Error("one run is quick and the other is full, so they are not of the same work")
                if then.get("game", "letter-boxed") != now["game"]:
                    raise Error("that run is of another game, so it is not of the same work")
                if then["words_digest"] != now["words_digest"]:
                    raise Error("that run used other words, so it is not of the same work")
                self.times = {
                    name: (float(fact["relative"]), float(fact["seconds_per_item"]))
                    for name, fact in self.facts.items()
                    if fact["relative"] and fact["seconds_per_item"]
                }
                solvers = [name for name, fact in self.facts.items() if "set_up_seconds" in fact]
                self.solver_names = {kind_of(name): name for name in solvers}
                self.sizes = {kind_of(name): max(int(self.facts[name]["items"]), 1) for name in solvers}
            except Error:
                raise
            except (AttributeError, KeyError, OverflowError, TypeError, ValueError):
                raise Error("this is not the --output of lbfast bench") from None
        self.names: dict[str, str] = {}

    def match(self, workloads: Sequence[Workload]) -> None:
        """Find the name that each workload had. A solver's goes by its kind, so it may be renamed."""
        for workload in workloads:
            is_solver = "set_up_seconds" in workload.notes
            name = self.solver_names.get(kind_of(workload.name)) if is_solver else workload.name
            if name is not None and name in self.facts:
                if self.facts[name].get("digest") != workload.digest:
                    raise Error(
                        f"{self.path}: {name!r} had other inputs there, so it is not of the same work"
                    )
                self.names[workload.name] = name

    def changes(self, run: Run) -> dict[str, float]:
        """How much slower each workload is, in percent: the worse of its relative time and the clock's.

        Anything that slows the calibration makes a workload seem faster beside it. So only on another model
        of processor may the calibration excuse a slower time.
        """
        facts = facts_by_name(run)
        changes = {name: self.change(self.names.get(name), facts[name], run) for name in facts}
        return {name: change for name, change in changes.items() if change is not None}

    def change(self, old_name: str | None, fact: dict[str, Any], run: Run) -> float | None:
        if not (fact["relative"] and (then := self.times.get(old_name or ""))):
            return None
        excuse = 1 if _processor(run) == self.processor else SLOWEST_PROCESSOR
        ratio = max(fact["relative"] / then[0], fact["seconds_per_item"] / then[1] / excuse)
        return float(100 * (ratio - 1) * then[1] / (then[1] + fact.get("slack_seconds", 0)))

    def remark(self, name: str) -> str:
        then = self.names.get(name)
        return "new" if then is None else "" if then == name else f"new name for {then.rpartition(', ')[0]}"


def kind_of(name: str) -> str:
    return name.rpartition(", ")[2]


def _processor(run: Run) -> object:
    return run.get("machine_info", {}).get("cpu", {}).get("brand_raw")
