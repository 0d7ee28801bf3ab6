"""Runs another Letter Boxed solver in a process of its own, so that one which hangs can be left behind."""

import importlib
import multiprocessing
import os
import sys
import threading
import time
from collections.abc import Iterator
from functools import partial
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any, NamedTuple

import lbfast
from lbfast import Error
from lbfast.bench._workloads import Setting, Workload, each

BOXES_OF_A_KIND = 40
SET_UP_BOXES = 12  # setting up may take as long as this many boxes
GIVE_UP = 2  # boxes with no answer, after which the rest of a workload is left out
LOOK_SECONDS = 0.05


class Failure(NamedTuple):
    """In place of a chain."""

    reason: str


NOT_TRIED = Failure("")


class OtherSolver:
    """`name` is "module:function". The function takes the words, and returns one from sides to a chain."""

    def __init__(self, name: str, words: list[str], timeout: float) -> None:
        module, colon, function = name.partition(":")
        if not (module and colon and function):
            raise Error(f"--solver must be written as module:function, not {name!r}")
        self.name, self.words, self.timeout = name, words, timeout
        self.process: Any = None
        self.set_up: float | Failure = self._start()

    def _start(self) -> float | Failure:
        """The seconds that its set-up took."""
        context = multiprocessing.get_context("spawn")
        self.link, theirs = context.Pipe()
        self.position = context.RawValue("i", 0)  # the box that it is on
        self.process = context.Process(target=_serve, args=(self.name, theirs, self.position))
        self.process.start()
        theirs.close()
        answer = self._ask(None, SET_UP_BOXES * self.timeout)
        if isinstance(answer, Failure):
            self.close()
            raise Error(f"the solver {self.name} could not be imported: {answer.reason}")
        seconds: float | Failure = self._ask(self.words, SET_UP_BOXES * self.timeout)
        return seconds

    def _ask(self, question: Any, timeout: float) -> Any:
        """The answer, unless the solver ends or stays on one box for `timeout` seconds."""
        try:
            self.link.send(question)
            position, since = self.position.value, time.monotonic()
            while not self.link.poll(LOOK_SECONDS):
                if self.position.value != position:
                    position, since = self.position.value, time.monotonic()
                elif time.monotonic() - since > timeout:
                    self.close()
                    return Failure(f"did not return within {timeout:g} s")
            return self.link.recv()
        except (EOFError, OSError):
            self.close()
            return Failure(f"ended its process, with status {self.process.exitcode}")

    def solve_all(self, boxes: list[str], lost: dict[str, Failure]) -> list[Any]:
        """A chain, None or a Failure for each box. `lost` gets those that hung or crashed, and skips them."""
        while len(lost) < GIVE_UP and not isinstance(self.set_up, Failure):
            if not self.process.is_alive():
                self.set_up = self._start()
                continue
            asked, self.position.value = [box for box in boxes if box not in lost], 0
            answers = self._ask([tuple(box.split()) for box in asked], self.timeout)
            if not isinstance(answers, Failure):
                return list(map((dict(zip(asked, answers)) | lost).__getitem__, boxes))
            lost[asked[self.position.value]] = answers
        return [lost.get(box, NOT_TRIED) for box in boxes]

    def close(self) -> None:
        self.process.kill()
        self.process.join()


def _serve(name: str, link: Any, position: Any) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    os.dup2(2, 1)  # so that what it prints stays out of the table
    sys.path.insert(0, str(Path.cwd()))
    module, _, function = name.partition(":")
    try:
        link.recv()
        make = getattr(importlib.import_module(module), function)
        link.send(None)
        words, start = link.recv(), time.perf_counter()
        solve = make(words)
        link.send(time.perf_counter() - start)
    except (Exception, SystemExit) as error:
        link.send(_raised(error))
        return
    while True:
        answers: list[Any] = []
        for position.value, sides in enumerate(link.recv()):
            try:
                answers.append(_as_chain(solve(sides)))
            except (Exception, SystemExit) as error:
                answers.append(_raised(error))
        link.send(answers)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        wait([parent.sentinel])
        os._exit(1)


def _raised(error: BaseException) -> Failure:
    return Failure(f"raised {type(error).__name__}: {error}")


def _as_chain(answer: Any) -> tuple[str, ...] | Failure | None:
    words = None if answer is None else [answer] if isinstance(answer, str) else list(answer)
    if words is not None and (isinstance(answer, str) or not all(isinstance(word, str) for word in words)):
        return Failure(f"invalid: {answer!r:.80} is not a sequence of words")
    return tuple(str(word).lower() for word in words) if words else None


def solver_workloads(setting: Setting, solver: OtherSolver) -> Iterator[Workload]:
    """The solver, and lbfast beside it, on the same few boxes of each kind."""

    def fault(box: str, answer: Any) -> str | None:
        return answer.reason if isinstance(answer, Failure) else setting.reference.fault(box, answer)

    def solve(box: str) -> Any:
        return lbfast.solve(box.split(), setting.lexicon)

    for kind, every in setting.boxes.items():
        boxes = every[: BOXES_OF_A_KIND // (4 if setting.quick else 1)]
        lost: dict[str, Failure] = {}
        theirs = f"{solver.name}, {kind}"
        run = partial(solver.solve_all, boxes, lost)
        yield Workload(theirs, boxes, run, fault, notes={"set_up_seconds": solver.set_up})
        yield each(f"lbfast, {kind}", boxes, solve, fault, 50, against=theirs)
