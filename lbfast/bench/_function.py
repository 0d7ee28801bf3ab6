"""A solver that is a Python function."""

import importlib
import multiprocessing
import os
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any, cast

from lbfast import Error
from lbfast.bench._family import family_killer
from lbfast.bench._solver import SET_UP_BOXES, Answer, Failure, Solver, finishes


class FunctionSolver(Solver):
    """`name` is "module:function". The function takes the words, and returns one from sides to a chain."""

    def __init__(self, name: str, words: list[str], timeout: float) -> None:
        module, colon, function = name.partition(":")
        if not (module and colon and function):
            raise Error(f"a Python solver must be written as module:function, not {name!r}")
        super().__init__(name, timeout)
        self.words = words

    def _start(self) -> float | Failure:
        context = multiprocessing.get_context("spawn")
        self.link, theirs = context.Pipe()
        self.position = context.RawValue("i", 0)  # the box that it is on
        self.process = context.Process(target=_serve, args=(self.name, theirs, self.position))
        self.process.start()
        self.kill_family = family_killer(cast(int, self.process.pid))
        theirs.close()
        if failure := self._exchange(None, SET_UP_BOXES * self.timeout):
            raise Error(f"the solver {self.name} could not be imported: {failure.reason}")
        seconds: float | Failure = self._exchange(self.words, SET_UP_BOXES * self.timeout)
        return seconds

    def _ask(self, boxes: list[str]) -> list[Answer] | tuple[int, Failure]:
        self.position.value = 0
        reply = self._exchange([tuple(box.split()) for box in boxes], self.timeout)
        if isinstance(reply, Failure):
            return self.position.value, reply
        answers, self.answering = reply
        return cast(list[Answer], answers)

    def _exchange(self, question: Any, timeout: float) -> Any:
        """The answer, unless the solver ends or stays on one box for `timeout` seconds."""
        try:
            self.link.send(question)
            if not finishes(self.link.poll, lambda: self.position.value, timeout):
                return Failure(f"did not return within {timeout:g} s")
            return self.link.recv()
        except (EOFError, OSError):
            self.process.join(1)
            return Failure(f"ended its process, with status {self.process.exitcode}")

    def _stop(self) -> None:
        if self.process.pid:
            self.kill_family()
            self.process.kill()
            self.process.join()
        self.link.close()


def _serve(name: str, link: Any, position: Any) -> None:
    if sys.platform != "win32":
        os.setsid()
    threading.Thread(target=_end_with_parent, args=[family_killer(os.getpid())], daemon=True).start()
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
        answers: list[Answer] = []
        boxes, start = link.recv(), time.perf_counter()
        for position.value, sides in enumerate(boxes):
            try:
                answers.append(_as_chain(solve(sides)))
            except (Exception, SystemExit) as error:
                answers.append(_raised(error))
        link.send((answers, time.perf_counter() - start))


def _end_with_parent(kill_family: Callable[[], None]) -> None:
    if parent := multiprocessing.parent_process():
        wait([parent.sentinel])
        kill_family()


def _raised(error: BaseException) -> Failure:
    return Failure(f"raised {type(error).__name__}: {error}")


def _as_chain(answer: Any) -> Answer:
    words = None if answer is None else [answer] if isinstance(answer, str) else list(answer)
    if words is not None and (isinstance(answer, str) or not all(isinstance(word, str) for word in words)):
        return Failure(f"invalid: {answer!r:.80} is not a sequence of words")
    return tuple(str(word).lower() for word in words) if words else None
