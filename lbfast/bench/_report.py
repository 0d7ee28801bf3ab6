"""What is said of a run: what was run, the verdict, and the tables, as text and as Markdown."""

import hashlib
import html
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import lbfast
from lbfast._messages import printable
from lbfast.bench._workloads import Setting
from lbfast.boxed.search import search
from lbfast.lexicon import store_of

Run = dict[str, Any]
Table = list[list[str]]
SHOWN_FAILURES = 5
UNITS = (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9))


def description(setting: Setting) -> dict[str, Any]:
    store = store_of(setting.lexicon)
    digest = hashlib.sha256(store.text.data)
    digest.update(store.ranks.astype("<u4").data)
    return {
        "version": lbfast.__version__,
        "build": "avx2" if search.__name__.endswith("avx2") else "portable",
        "quick": setting.quick,
        "words": len(setting.lexicon),
        "words_digest": digest.hexdigest(),
    }


def facts_by_name(run: Run) -> dict[str, dict[str, Any]]:
    return {result["name"]: result["extra_info"] for result in run["benchmarks"]}


def duration(seconds: float) -> str:
    unit, size = next((pair for pair in UNITS if seconds >= pair[1]), UNITS[-1])
    return f"{seconds / size:.3g} {unit}"


def table(run: Run, changed: dict[str, float], fail_over: float, remark: Callable[[str], str]) -> Table:
    facts, rows = facts_by_name(run), [["workload", "items", "time each", "change", "notes"]]
    for name, fact in facts.items():
        notes = [f"{len(fact['faults'])} WRONG"] * bool(fact["faults"]) + ["SLOWER"] * (
            changed.get(name, 0) > fail_over
        )
        notes += filter(None, [remark(name)])
        if fact["against"] in facts and fact["against"] != name:
            ratio = facts[fact["against"]]["seconds_per_item"] / fact["seconds_per_item"]
            notes.append(f"{ratio:,.{0 if ratio >= 100 else 2}f}× {fact['against'].rpartition(': ')[2]}")
        if "set_up_seconds" in fact:
            notes.append(f"set-up {duration(fact['set_up_seconds'])}")
        if "peak_bytes_per_item" in fact:
            notes.append(f"peak {fact['peak_bytes_per_item']:.0f} bytes each")
        change = f"{changed[name]:+.0f}%" if name in changed else ""
        rows.append(
            [name, f"{fact['items']:,}", duration(fact["seconds_per_item"]), change, "; ".join(notes)]
        )
    return rows if changed else [row[:3] + row[4:] for row in rows]


@dataclass
class Outcome:
    """Either of `wrong` and `slower` fails the run. `passed` and `undecided` are parts of the verdict."""

    wrong: list[str] = field(default_factory=list)
    slower: list[str] = field(default_factory=list)
    undecided: list[str] = field(default_factory=list)
    passed: list[str] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    @property
    def failed(self) -> bool:
        return bool(self.wrong or self.slower)

    @property
    def verdict(self) -> str:
        if self.failed:
            wrong = [f"{len(self.wrong):,} WRONG"] * bool(self.wrong)
            return f"Failed: {'; '.join(wrong + self.slower)}."
        if self.undecided:
            return f"Speed undecided: {'; '.join(self.undecided + self.passed)}."
        return f"Passed: {'; '.join(self.passed)}."

    def _failures(self) -> list[str]:
        more = len(self.wrong) - SHOWN_FAILURES
        return self.wrong[:SHOWN_FAILURES] + [f"and {more:,} more"] * (more > 0)

    def as_text(self) -> list[str]:
        parts = [self.verdict], self._failures(), *map(_aligned, self.tables), self.left_out
        return [line for part in parts if part for line in ["", *part]][1:]

    def as_markdown(self) -> str:
        failures, left_out = (
            [f"- {_escaped(x)}" for x in lines] for lines in (self._failures(), self.left_out)
        )
        parts = [f"### {_escaped(self.verdict)}"], failures, *map(_markdown_table, self.tables), left_out
        return "".join("\n".join(part) + "\n\n" for part in parts if part)


def _aligned(rows: Table) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows)]
    return [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:-1], widths[1:]), row[-1]]).rstrip()
        for row in rows
    ]


def _markdown_table(rows: Table) -> list[str]:
    cells = [list(map(_escaped, row)) for row in rows]
    rule = ["---", *["---:"] * (len(rows[0]) - 2), "---"]
    return [f"| {' | '.join(row)} |" for row in [cells[0], rule, *cells[1:]]]


def _escaped(text: str) -> str:
    return re.sub(r"[\\|_*`\[\]~$@]", r"\\\g<0>", html.escape(printable(text), quote=False))
