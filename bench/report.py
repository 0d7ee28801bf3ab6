"""A short table of ratios from the JSON of one run."""

import json
from pathlib import Path
from typing import Any, NamedTuple


class Row(NamedTuple):
    job: str
    engine: str
    seconds: float  # for one item, in the fastest round
    info: dict[str, Any]


def read_rows(path: Path) -> list[Row]:
    """The results, with each job's together and the jobs in the order that they first ran."""
    rows = []
    for run in json.loads(path.read_text("utf-8"))["benchmarks"]:
        info = run["extra_info"]
        rows.append(Row(run["group"], info["engine"], run["stats"]["min"] / info["items"], info))
    jobs = [row.job for row in rows]
    return sorted(rows, key=lambda row: jobs.index(row.job))


def duration(seconds: float) -> str:
    unit, size = next(
        (pair for pair in (("s", 1), ("ms", 1e-3), ("us", 1e-6)) if seconds >= pair[1]), ("ns", 1e-9)
    )
    return f"{seconds / size:.1f} {unit:2}"


def table(rows: list[Row]) -> str:
    seconds = {(row.job, row.engine): row.seconds for row in rows}
    lines = [f"{'job':36}{'engine':30}{'time each':>9}  speed"]
    for row in rows:
        against = tuple(row.info["against"] or ())
        ratio = f"{seconds[against] / row.seconds:,.2f}x {against[1]}" if against in seconds else ""
        notes = [ratio] if ratio and against != row[:2] else []
        notes += [f"{name} {size:.0f} bytes a word" for name, size in row.info.get("memory", {}).items()]
        lines.append(f"{row.job:36}{row.engine:30}{duration(row.seconds):>9}  {'; '.join(notes)}".rstrip())
    return "\n".join(lines)
