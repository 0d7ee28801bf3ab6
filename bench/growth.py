"""Time and memory against the size of a generated list, on every core; and the start of a process."""

import json
import subprocess
import sys
import tracemalloc
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

import lbfast
from lbfast import Lexicon, grid
from lbfast.bench import Setting, Workload, each, equals, generated_words

SIZES = [1_000_000, 4_000_000, 10_000_000, 20_000_000]
SET = "read into a set"
JOBS: dict[str, Callable[[Path], int]] = {
    SET: lambda path: len(set(path.read_text("utf-8").split())),
    "load": lambda path: len(Lexicon.load(path)),
    "load and build both indexes": lambda path: len(grid.prepare(lbfast.prepare(path))),
}


def growth_workloads(setting: Setting) -> Iterator[Workload]:
    @cache
    def listed(size: int) -> tuple[Path, int]:
        (path := setting.folder / f"{size}.txt").write_text(generated_words(size), "utf-8")
        return path, JOBS[SET](path)

    def workload(job: str, size: int) -> Workload:
        def fault(_: int, distinct: int) -> str | None:
            if job != SET:  # the memory is measured here, where tracing slows no timed run
                tracemalloc.start()
                JOBS[job](listed(size)[0])
                made.notes["peak_bytes_per_item"] = tracemalloc.get_traced_memory()[1] / size
                tracemalloc.stop()
            return equals(lambda _: listed(size)[1])(size, distinct)

        options = {"items": size, "against": f"growth, {size:,}: {SET}", "uses_every_core": True}
        made = each(
            f"growth, {size:,}: {job}", [size], lambda _: JOBS[job](listed(size)[0]), fault, **options
        )
        return made

    yield from (workload(job, size // 100 if setting.quick else size) for size in SIZES for job in JOBS)

    def process(*arguments: str) -> bytes:
        return subprocess.check_output([sys.executable, *arguments], cwd=setting.folder)

    def not_minimal(box: str, output: bytes) -> str | None:
        return None if lbfast.check(box, json.loads(output)["chain"]).minimal else "the chain is not minimal"

    name = "process: import numpy"
    yield each(name, ["import numpy"], lambda code: process("-c", code), equals(lambda _: b""))
    solve = lambda box: process("-m", "lbfast", "solve", box, "--json")  # noqa: E731
    yield each("process: lbfast solve", ["ico mre gns apl"], solve, not_minimal, against=name)
