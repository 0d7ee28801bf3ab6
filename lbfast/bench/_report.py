"""Puts an Outcome into words and tables, as text and as Markdown."""

import re
from collections.abc import Iterator

from lbfast._messages import printable
from lbfast.bench._judging import SET_UP
from lbfast.bench._outcome import Outcome, Run, facts_by_name
from lbfast.bench._turns import Ratio

Table = list[list[str]]
SHOWN_FAILURES = 5
UNITS = (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9))
HEADINGS = {"failed": "Failed", "undecided": "Speed undecided", "passed": "Passed"}
# Text that GitHub shows as it stands. A full stop inside a word could make a link, and a colon an emoji.
INERT = re.compile(r"(?:[^\W_]|[ ,;%×()+=?'/-]|[.:](?= |$)|(?<=\d)\.(?=\d))*")


def as_text(outcome: Outcome) -> list[str]:
    heading = f"{HEADINGS[outcome.verdict]}: {'; '.join(_reasons(outcome))}."
    parts = [heading], _failures(outcome), *map(_aligned, _tables(outcome)), outcome.left_out
    return [line for part in parts if part for line in ["", *part]][1:]


def as_markdown(outcome: Outcome) -> str:
    heading = f"### {HEADINGS[outcome.verdict]}: {'; '.join(map(_inert, _reasons(outcome)))}."
    failures = [f"- {_code(line)}" for line in _failures(outcome)]
    left_out = [f"- {_inert(line)}" for line in outcome.left_out]
    parts = [heading], failures, *map(_markdown_table, _tables(outcome)), left_out
    return "".join("\n".join(part) + "\n\n" for part in parts if part)


def _reasons(outcome: Outcome) -> list[str]:
    if outcome.verdict == "failed":
        wrong = [f"{len(outcome.wrong):,} WRONG"] if outcome.wrong else []
        slower = [f"{name} is {change:.0f}% slower" for name, change in outcome.slower_workloads.items()]
        return wrong + slower + _worst_ratio(outcome, "slower")
    doubts = _worst_ratio(outcome, "undecided")
    if outcome.ratios == {}:
        doubts.append("nothing was timed in turn")
    if outcome.changes == {}:
        doubts.append("no workload could be compared with the earlier run")
    doubts += [f"the time ran out on {kind} {outcome.noun}" for kind in outcome.unfinished]
    count = outcome.judged
    shown = ["every answer is right" if count is None else f"it is right on {count:,} {outcome.noun}"]
    if outcome.changes:
        shown.append(f"no workload is over {outcome.allowed_change:g}% slower than in the earlier run")
    return doubts + shown + ([] if doubts else _worst_ratio(outcome, "passed"))


def _worst_ratio(outcome: Outcome, verdict: str) -> list[str]:
    if not (ratios := outcome.kinds(verdict)):
        return []
    kind = max(ratios, key=lambda kind: ratios[kind].ratio)
    ratio, work = ratios[kind], "to set up" if kind == SET_UP else f"on {kind} {outcome.noun}"
    return [
        f"it takes {ratio.ratio:.3f}× the old solver's time {work} "
        f"(99% interval {_interval(ratio)}), "
        f"where {1 + outcome.allowed_in_turns / 100:g}× is allowed"
    ]


def _interval(ratio: Ratio) -> str:
    return f"{ratio.low:.3f} or more" if ratio.high is None else f"{ratio.low:.3f} to {ratio.high:.3f}"


def _failures(outcome: Outcome) -> list[str]:
    more = len(outcome.wrong) - SHOWN_FAILURES
    return [*outcome.wrong[:SHOWN_FAILURES], f"and {more:,} more"] if more > 0 else outcome.wrong


def _tables(outcome: Outcome) -> Iterator[Table]:
    if outcome.ratios:
        yield _ratios(outcome.ratios, outcome.allowed_in_turns)
    if outcome.run:
        yield _times(outcome, outcome.run)


def _ratios(ratios: dict[str, Ratio], allowed: float) -> Table:
    rows = [["workload", "new time / old", "99% interval", "trials", f"past {allowed:g}%?"]]
    for kind, one in ratios.items():
        rows.append([kind, f"{one.ratio:.3f}×", _interval(one), str(one.trials), one.verdict(allowed)])
    return rows


def _times(outcome: Outcome, run: Run) -> Table:
    facts, changes = facts_by_name(run), outcome.changes or {}
    rows = [["workload", "items", "time each", "change", "notes"]]
    for name, fact in facts.items():
        notes = [f"{len(fact['faults'])} WRONG"] if fact["faults"] else []
        if name in outcome.slower_workloads:
            notes.append("SLOWER")
        if remark := outcome.remarks.get(name):
            notes.append(remark)
        if fact["against"] in facts and fact["against"] != name:
            ratio = facts[fact["against"]]["seconds_per_item"] / fact["seconds_per_item"]
            notes.append(f"{ratio:,.{0 if ratio >= 100 else 2}f}× {fact['against'].rpartition(': ')[2]}")
        if "peak_bytes_per_item" in fact:
            notes.append(f"peak {fact['peak_bytes_per_item']:.0f} bytes each")
        change = f"{changes[name]:+.0f}%" if name in changes else ""
        rows.append(
            [name, f"{fact['items']:,}", _duration(fact["seconds_per_item"]), change, "; ".join(notes)]
        )
    return rows if changes else [row[:3] + row[4:] for row in rows]


def _duration(seconds: float) -> str:
    unit, size = next((pair for pair in UNITS if seconds >= pair[1]), UNITS[-1])
    return f"{seconds / size:.3g} {unit}"


def _aligned(rows: Table) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows)]
    return [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:-1], widths[1:]), row[-1]]).rstrip()
        for row in rows
    ]


def _markdown_table(rows: Table) -> list[str]:
    cells = [[_inert(cell).replace("|", "\\|") for cell in row] for row in rows]
    rule = ["---", *["---:"] * (len(rows[0]) - 2), "---"]
    return [f"| {' | '.join(row)} |" for row in [cells[0], rule, *cells[1:]]]


def _inert(text: str) -> str:
    return text if INERT.fullmatch(text) else _code(text)


def _code(text: str) -> str:
    """A code span, the one place where GitHub makes no link, mention or emoji."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {printable(text)} {fence}"
