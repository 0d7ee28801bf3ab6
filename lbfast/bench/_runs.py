"""One run as JSON: what was run, how it compares with an earlier one, and its table."""

import hashlib
import html
from collections.abc import Sequence
from typing import Any

import lbfast
from lbfast import Error
from lbfast._errors import located
from lbfast._io import json_values, read_text
from lbfast.bench._workloads import Setting, Workload
from lbfast.boxed.search import search
from lbfast.lexicon import store_of

Run = dict[str, Any]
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


def earlier_times(path: str, now: dict[str, Any], workloads: Sequence[Workload]) -> dict[str, float]:
    """Each workload's time against the calibration in the run at `path`, which must be of the same work."""
    with located(path):
        try:
            run = next(json_values(read_text(path)), None) or {}
            then, facts = run["lbfast"], facts_by_name(run)
            if then["quick"] != now["quick"]:
                raise Error("one run is quick and the other is full, so they are not of the same work")
            if then["words_digest"] != now["words_digest"]:
                raise Error("that run used other words, so it is not of the same work")
            for workload in workloads:
                if facts.get(workload.name, {}).get("digest") != workload.digest:
                    raise Error(
                        f"that run lacks {workload.name!r} with these inputs, so it is not of the same work"
                    )
            return {name: float(fact["relative"]) for name, fact in facts.items() if fact["relative"]}
        except Error:
            raise
        except (AttributeError, KeyError, TypeError, ValueError):
            raise Error("this is not the --output of lbfast bench") from None


def changes(run: Run, earlier: dict[str, float]) -> dict[str, float]:
    """How much slower each workload is, in percent."""
    now = {
        name: fact["relative"]
        for name, fact in facts_by_name(run).items()
        if name in earlier and fact["relative"]
    }
    return {name: 100 * (relative / earlier[name] - 1) for name, relative in now.items()}


def duration(seconds: float) -> str:
    unit, size = next((pair for pair in UNITS if seconds >= pair[1]), UNITS[-1])
    return f"{seconds / size:.3g} {unit}"


def table(run: Run, changed: dict[str, float], fail_over: float) -> list[list[str]]:
    facts, rows = facts_by_name(run), [["workload", "items", "time each", "change", "notes"]]
    for name, fact in facts.items():
        notes = [f"{len(fact['faults'])} WRONG"] * bool(fact["faults"]) + ["SLOWER"] * (
            changed.get(name, 0) > fail_over
        )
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


def as_text(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows)]
    return [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:-1], widths[1:]), row[-1]]).rstrip()
        for row in rows
    ]


def as_markdown(rows: list[list[str]]) -> str:
    cells = [[html.escape(cell).replace("|", "\\|").replace("_", "\\_") for cell in row] for row in rows]
    rule = ["---", *["---:"] * (len(rows[0]) - 2), "---"]
    return (
        "### lbfast bench\n\n"
        + "".join(f"| {' | '.join(row)} |\n" for row in [cells[0], rule, *cells[1:]])
        + "\n"
    )
