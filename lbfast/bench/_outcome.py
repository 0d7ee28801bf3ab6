"""What a run found, as numbers, and the verdict that follows from them."""

from dataclasses import dataclass, field
from typing import Any, Literal

from lbfast.bench._turns import Ratio

Run = dict[str, Any]  # pytest-benchmark's JSON
Verdict = Literal["failed", "undecided", "passed"]


def facts_by_name(run: Run) -> dict[str, dict[str, Any]]:
    return {result["name"]: result["extra_info"] for result in run["benchmarks"]}


@dataclass
class Outcome:
    """`changes` and `ratios` are None unless they were asked for, and empty if none could be measured."""

    run: Run | None = None
    judged: int | None = None  # inputs, for another solver
    noun: str = "boxes"
    unfinished: list[str] = field(default_factory=list)  # kinds whose time ran out
    wrong: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    changes: dict[str, float] | None = None  # by workload, in percent, since the stored run
    remarks: dict[str, str] = field(default_factory=dict)  # on how each matched one of that run
    allowed_change: float = 0

    ratios: dict[str, Ratio] | None = None  # by kind of input, to the old solver's time
    allowed_in_turns: float = 0

    @property
    def slower_workloads(self) -> dict[str, float]:
        return {name: change for name, change in (self.changes or {}).items() if change > self.allowed_change}

    def kinds(self, verdict: str) -> dict[str, Ratio]:
        """Those for which the turns gave this verdict."""
        ratios = (self.ratios or {}).items()
        return {kind: ratio for kind, ratio in ratios if ratio.verdict(self.allowed_in_turns) == verdict}

    @property
    def verdict(self) -> Verdict:
        if self.wrong or self.slower_workloads or self.kinds("slower"):
            return "failed"
        is_open = self.unfinished or self.changes == {} or self.ratios == {} or self.kinds("undecided")
        return "undecided" if is_open else "passed"
