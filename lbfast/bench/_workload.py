"""What a workload is: seeded inputs, the call that is timed, and a check of each answer."""

import json
import random
import zlib
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from lbfast import Lexicon
from lbfast.bench import _inputs
from lbfast.bench._reference import Reference

BOXES = {"published": 300, "common letters": 100, "deep": 600}
BOARDS = {"dice": 500, "dense": 60, "5x5": 300, "6x6": 60, "8x8": 30, "12x12": 8}
QUICK = 10  # times smaller


@dataclass(eq=False)
class Workload:
    """`run` gives an answer for each of `inputs`, and `fault` says what is wrong with one, or None."""

    name: str
    inputs: Sequence[Any]
    run: Callable[[], Sequence[Any]]
    fault: Callable[[Any, Any], str | None]
    repeats: int = 1  # runs in a round, so that a round is long enough to time
    items: int = 0  # that one run does, if not one for each input
    against: str | None = None  # another workload, which the table compares it with
    uses_every_core: bool = False  # and so depends on the machine too much to be compared between runs
    lasting: Callable[[Any], Any] = repr  # the part of an answer that no release may change
    rounds: list[tuple[float, float]] | None = None  # if timed already: each one's seconds and calibration
    notes: dict[str, Any] = field(default_factory=dict)

    def faults(self, answers: Sequence[Any]) -> list[str]:
        found = (
            (given, self.fault(given, answer)) for given, answer in zip(self.inputs, answers, strict=True)
        )
        return [f"{given}: {fault}" for given, fault in found if fault]

    @property
    def size(self) -> int:
        return self.items or len(self.inputs)

    @property
    def digest(self) -> str:
        return f"{zlib.crc32(json.dumps([self.inputs, self.repeats]).encode()):08x}"


@dataclass
class Setting:
    """The words, any boxes or boards of the user's own, a folder for files, and what to close afterwards."""

    lexicon: Lexicon
    own_inputs: list[str] | None
    quick: bool
    folder: Path
    cleanup: ExitStack

    def sized(self, count: int) -> int:
        return max(count // QUICK, 1) if self.quick else count

    @cached_property
    def reference(self) -> Reference:
        return Reference(self.lexicon)

    @cached_property
    def boxes(self) -> dict[str, list[str]]:
        """By kind. A list that is too small to make published-style boxes from has none of those."""
        boxes = {}
        for kind, count in BOXES.items():
            stream = _inputs.box_stream(kind, self.lexicon, random.Random(2 if kind == "published" else 1))
            is_own = kind == "published" and self.own_inputs
            boxes[kind] = self.own_inputs if is_own else _inputs.first_of(stream, self.sized(count))
        return {kind: some for kind, some in boxes.items() if some}

    def boards(self, kind: str) -> list[str]:
        return _inputs.boards(kind, self.lexicon.alphabet, self.sized(BOARDS[kind]))


def each(name: str, inputs: Sequence[Any], ask: Callable[[Any], Any], *more: Any, **named: Any) -> Workload:
    """A workload that calls `ask` on each input."""
    return Workload(name, inputs, lambda: [ask(given) for given in inputs], *more, **named)


def equals(right: Callable[[Any], Any]) -> Callable[[Any, Any], str | None]:
    return lambda given, answer: (
        None if answer == right(given) else f"got {answer!r:.80}, not {right(given)!r:.80}"
    )


def length_of(chain: Sequence[str] | None) -> int:
    return len(chain or ())
