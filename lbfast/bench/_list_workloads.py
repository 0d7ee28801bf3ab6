"""The workloads for a large word list: from its file to an answer."""

import json
import multiprocessing
import random
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import lbfast
from lbfast import Lexicon, grid
from lbfast.bench import _inputs
from lbfast.bench._reference import Reference
from lbfast.bench._workload import Setting, Workload, each, equals, length_of

LARGE_LIST = 1_000_000


class _LargeList:
    """Generated words, in files that are written when first needed."""

    def __init__(self, setting: Setting) -> None:
        self.setting, self.size = setting, setting.sized(LARGE_LIST)
        self.boxes = _inputs.random_boxes(_inputs.GENERATED_LETTERS[:16], 20)

    def _written(self, name: str, text: str) -> Path:
        (path := self.setting.folder / name).write_text(text, "utf-8")
        return path

    @cached_property
    def plain(self) -> Path:
        return self._written("plain.txt", _inputs.generated_words(self.size))

    @cached_property
    def counted(self) -> Path:
        rng, words = random.Random(5), self.plain.read_text("utf-8").split()
        return self._written(
            "counts.csv", "word,count\n" + "".join(f"{w},{int(rng.paretovariate(0.5))}\n" for w in words)
        )

    @cached_property
    def saved(self) -> Path:
        Lexicon.load(self.counted).save(path := self.setting.folder / "saved.lex", indexes=True)
        return path

    @cached_property
    def strings(self) -> list[str]:
        return self.plain.read_text("utf-8").split()

    @cached_property
    def reference(self) -> Reference:
        return Reference(Lexicon(set(self.strings)))

    @cached_property
    def opened(self) -> Lexicon:
        return Lexicon.open(self.saved)

    @cached_property
    def pool(self) -> ProcessPoolExecutor:
        return self.setting.cleanup.enter_context(
            ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))
        )


def _raw_workloads(large: _LargeList) -> Iterator[Workload]:
    """From words that are not yet a Lexicon to one answer, beside a line of Python that only filters."""
    box = _inputs.random_boxes(_inputs.GENERATED_LETTERS, 1)[0]
    board = _inputs.boards("dice", _inputs.GENERATED_LETTERS, 1)[0]

    def filtered(words: list[str]) -> int:
        return len(list(filter(set(box).issuperset, words)))

    def chain_fault(_: str, chain: Any) -> str | None:
        return large.reference.fault(box, chain)

    def command(_: str) -> tuple[str, ...] | None:
        line = [sys.executable, "-m", "lbfast", "solve", box, "--words", str(large.plain), "--json"]
        chains = json.loads(subprocess.run(line, capture_output=True, check=False).stdout)["chains"]
        return tuple(chains[0]) if chains else None

    is_filtered = equals(lambda _: sum(not word.strip(box) for word in large.strings))
    from_text, from_list = "raw: Python reads and filters", "raw: Python filters a list"
    yield each(from_text, [box], lambda _: filtered(large.plain.read_text("utf-8").split()), is_filtered)
    yield each(from_list, [box], lambda _: filtered(large.strings), is_filtered)
    for name, words, against in (
        ("a path", "plain", from_text),
        ("a list", "strings", from_list),
        ("a path with counts", "counted", from_text),
    ):
        ask = partial(lambda words, box: lbfast.solve(box, getattr(large, words)), words)
        yield each(f"raw: solve from {name}", [box], ask, chain_fault, against=against, lasting=length_of)
    yield each(
        "raw: grid.solve from a path",
        [board],
        lambda text: grid.solve(text, large.plain, grid.BOGGLE).total,
        equals(lambda text: large.reference.boggle_total(text)),
        against=from_text,
    )
    yield each(
        "raw: the command",
        [box],
        command,
        chain_fault,
        against=from_text,
        uses_every_core=True,
        lasting=length_of,
    )


def list_workloads(setting: Setting) -> Iterator[Workload]:
    large = _LargeList(setting)

    def loading(name: str, load: Callable[[], Lexicon], against: str, repeats: int = 1) -> Workload:
        def run() -> list[tuple[int, Any]]:
            return [(len(lexicon := load()), lbfast.solve(large.boxes[0], lexicon, prefer="short"))]

        def fault(_: int, answer: tuple[int, Any]) -> str | None:
            return is_whole(_, answer[0]) or large.reference.fault(large.boxes[0], answer[1])

        return Workload(
            f"large list: {name}", [large.size], run, fault, repeats, large.size, f"large list: {against}"
        )

    def chain_fault(box: str, chain: Any) -> str | None:
        return large.reference.fault(box, chain)

    is_whole = equals(lambda _: len(large.reference.words))
    as_set, as_text = "read into a set", "load and solve"
    yield Workload(
        f"large list: {as_set}",
        [large.size],
        lambda: [len(set(large.plain.read_text("utf-8").split()))],
        is_whole,
        1,
        large.size,
    )
    yield from _raw_workloads(large)
    yield loading(as_text, lambda: Lexicon.load(large.plain), as_set)
    yield loading("load, index and solve", lambda: lbfast.prepare(Lexicon.load(large.plain)), as_set)
    yield loading("load counts and solve", lambda: Lexicon.load(large.counted), as_text)
    yield loading("open and solve", lambda: Lexicon.open(large.saved), as_set, 10)
    ranked = partial(lbfast.solve, prefer="common")
    yield each(
        "large list: solve prefer=common", large.boxes, lambda box: ranked(box, large.opened), chain_fault, 10
    )

    many = large.boxes * setting.sized(1000)
    two = partial(lbfast.solve_many, many, prefer=None, workers=2)
    threads = "large list: two threads"
    for name, run in (
        (threads, lambda: two(large.opened)),
        ("large list: two processes", lambda: two(large.opened, executor=large.pool)),
    ):
        yield Workload(name, many, run, chain_fault, against=threads, uses_every_core=True, lasting=length_of)
