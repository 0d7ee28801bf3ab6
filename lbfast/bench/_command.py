"""A solver that is a program in any language. docs/benchmarking.md has the protocol."""

import contextlib
import os
import shlex
import subprocess
import threading
import time
from pathlib import Path
from typing import Any

from lbfast import Error
from lbfast.bench._family import family_killer
from lbfast.bench._solver import SET_UP_BOXES, Answer, Failure, Solver, finishes
from lbfast.lexicon import normalise

BOXES_AT_ONCE = 40  # which fit in a pipe, so that writing them never waits for their answers to be read
LONGEST_LINE = 1 << 20
NEVER_FLUSHES = Failure("it answers only once its input has ended; it must flush its output after each line")


class CommandSolver(Solver):
    """A program is ready once it has answered `first_box`."""

    def __init__(self, name: str, command: str, words: Path, first_box: str, timeout: float) -> None:
        super().__init__(name, timeout)
        try:  # Windows's paths have backslashes, which its shells do not take for escapes
            self.arguments = [
                *shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command),
                str(words),
            ]
        except ValueError as error:
            raise Error(f"the command {command!r} cannot be split: {error}") from None
        if len(self.arguments) == 1:
            raise Error("the command is empty")
        self.first_box, self.patience = first_box, 0.0
        self.process: Any = None

    def _start(self) -> float | Failure:
        """Its first process gets one box and then the end of its input. So even one that never flushes
        answers, and shows how long the next may be given.
        """
        if not self.patience:
            if isinstance(seconds := self._first_answer(SET_UP_BOXES * self.timeout, True), Failure):
                return seconds
            self._stop()
            self.patience = 2 * seconds + self.timeout
        seconds = self._first_answer(self.patience, False)
        return NEVER_FLUSHES if seconds == _hung(self.patience, self.first_box) else seconds

    def _first_answer(self, timeout: float, end_input: bool) -> float | Failure:
        start, pipe = time.perf_counter(), subprocess.PIPE
        try:
            self.process = subprocess.Popen(self.arguments, stdin=pipe, stdout=pipe, start_new_session=True)
        except OSError as error:
            raise Error(f"the program {self.arguments[0]!r} could not be run: {error.strerror}") from None
        self.kill_family = family_killer(self.process.pid)
        if isinstance(answers := self._exchange([self.first_box], timeout, end_input), list):
            return time.perf_counter() - start
        return Failure(f"{answers[1].reason}, given {self.first_box}")

    def _ask(self, boxes: list[str]) -> list[Answer] | tuple[int, Failure]:
        return self._exchange(boxes, self.timeout, False)

    def _exchange(
        self, boxes: list[str], timeout: float, end_input: bool
    ) -> list[Answer] | tuple[int, Failure]:
        answers: list[Answer] = []
        process = self.process

        def timed_talk() -> None:
            start = time.perf_counter()
            _talk(process, boxes, end_input, answers)
            self.answering = time.perf_counter() - start

        talk = threading.Thread(target=timed_talk, daemon=True)
        talk.start()

        def is_done(seconds: float) -> bool:
            talk.join(seconds)
            return not talk.is_alive()

        in_time = finishes(is_done, answers.__len__, timeout)
        if answers and isinstance(answers[-1], Failure):
            return len(answers) - 1, answers[-1]
        if (answered := len(answers)) == len(boxes):
            return answers
        with contextlib.suppress(subprocess.TimeoutExpired):
            return answered, Failure(f"exited with status {self.process.wait(in_time)} before it answered")
        return answered, Failure("closed its output before it answered") if in_time else _hung(timeout)

    def _stop(self) -> None:
        if self.process:
            self.kill_family()
            self.process.kill()
            self.process.wait()
            self.process = None


def _hung(timeout: float, box: str = "") -> Failure:
    return Failure(f"hung, with no answer within {timeout:g} s" + f", given {box}" * bool(box))


def _talk(process: Any, boxes: list[str], end_input: bool, answers: list[Answer]) -> None:
    """Add to `answers`, up to the first Failure or the end of the program's output."""
    for start in range(0, len(boxes), BOXES_AT_ONCE):
        some = boxes[start : start + BOXES_AT_ONCE]
        with contextlib.suppress(OSError):  # it has ended, which reading will show
            os.write(process.stdin.fileno(), "".join(box + "\n" for box in some).encode())
            if end_input:
                process.stdin.close()
        for _ in some:
            if not (line := process.stdout.readline(LONGEST_LINE)):
                return
            answers.append(_answer_in(line))
            if isinstance(answers[-1], Failure):
                return


def _answer_in(line: bytes) -> Answer:
    text = line.decode("utf-8-sig", "replace")
    if "\ufffd" in text or "\0" in text:
        return Failure(f"printed bytes that are not UTF-8 text, {line[:30]!r}")
    if len(line) == LONGEST_LINE:
        return Failure("printed a line that does not end")
    return tuple(normalise(text).split()) or None
