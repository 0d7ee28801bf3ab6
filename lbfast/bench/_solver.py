"""Another Letter Boxed solver. It runs in a process of its own, so that one which hangs can be stopped."""

import contextlib
import os
import subprocess
import threading
import time
from typing import Any

from lbfast import Error
from lbfast.bench._family import family_killer
from lbfast.bench._protocol import LONGEST_LINE, Answer, Failure, Program, Reply

SET_UP_BOXES = 12  # setting up may take as long as this many boxes
GIVE_UP = 3  # boxes that stop its process, after which it is asked no more
LOOK_SECONDS = 0.05
BOXES_AT_ONCE = 40  # which fit in a pipe, so that writing them never waits for their answers to be read

NOT_TRIED = Failure("")
ENDLESS = Reply(Failure("printed a line that does not end"), None, True)
NEVER_FLUSHES = Failure("it answers only once its input has ended; it must flush its output after each line")


class Solver:
    """It is ready once it has answered `first_box`. `set_up` is the seconds that this last took, and `lost`
    has the boxes that stopped its process.

    `answering` is the seconds that all its answers have taken, timed as near to it as can be. On a busy
    machine, handing the boxes over can take as long as solving them, and make any two solvers seem alike.
    """

    def __init__(self, program: Program, first_box: str, timeout: float) -> None:
        self.name, self.program, self.first_box, self.timeout = program.name, program, first_box, timeout
        self.set_up: float | Failure = 0.0
        self.answering = 0.0
        self.lost: dict[str, Failure] = {}
        self._process: Any = None
        self._start_timeout = SET_UP_BOXES * timeout
        self._flushes = program.is_known_to_flush

    @property
    def gave_up(self) -> bool:
        return len(self.lost) >= GIVE_UP or isinstance(self.set_up, Failure)

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def restart(self) -> None:
        """A program's first process gets one box and then the end of its input. So even one that never
        flushes answers, and shows how long the next may be given.
        """
        if self._flushes:
            self.set_up = self._start(self._start_timeout, end_input=False)
            return
        self.set_up = first = self._start(self._start_timeout, end_input=True)
        if not isinstance(first, Failure):
            timeout, self._flushes = 2 * first + self.timeout, True
            second = self._start(timeout, end_input=False)
            self.set_up = NEVER_FLUSHES if second == _given(_hung(timeout), self.first_box) else second

    def close(self) -> None:
        """Stop its process and that one's children."""
        if self._process is not None:
            self._kill_family()
            self._process.kill()
            self._process.wait()
            self._process = None

    def solve_all(self, boxes: list[str]) -> list[Answer]:
        while not self.gave_up:
            if not self.is_running:
                self.restart()
                continue
            asked = [box for box in boxes if box not in self.lost]
            answers, failure = self._exchange(asked, self.timeout, end_input=False)
            if failure is None:
                return list(map((dict(zip(asked, answers)) | self.lost).__getitem__, boxes))
            self.lost[asked[len(answers)]] = failure
            self.close()
        return [self.lost.get(box, NOT_TRIED) for box in boxes]

    def _start(self, timeout: float, end_input: bool) -> float | Failure:
        self.close()
        arguments, pipe, start = self.program.arguments, subprocess.PIPE, time.perf_counter()
        try:
            self._process = subprocess.Popen(arguments, stdin=pipe, stdout=pipe, start_new_session=True)
        except OSError as error:
            raise Error(f"the program {arguments[0]!r} could not be run: {error.strerror}") from None
        self._kill_family = family_killer(self._process.pid)
        answering, (_, failure) = self.answering, self._exchange([self.first_box], timeout, end_input)
        self.answering = answering
        return time.perf_counter() - start if failure is None else _given(failure, self.first_box)

    def _exchange(
        self, boxes: list[str], timeout: float, end_input: bool
    ) -> tuple[list[Answer], Failure | None]:
        """The answers; and if its process must be stopped, what went wrong at the next box."""
        talk = _Talk(self._process, boxes, end_input)
        in_time = talk.finishes(timeout)
        replies = [
            self.program.reply_in(line) if len(line) < LONGEST_LINE else ENDLESS for line in talk.lines.copy()
        ]
        answers: list[Answer] = []
        for answer, _, is_fatal in replies:
            if is_fatal and isinstance(answer, Failure):
                return answers, answer
            answers.append(answer)
        if len(answers) == len(boxes):
            self.answering += sum(reply.seconds or 0 for reply in replies) or talk.seconds
            return answers, None
        with contextlib.suppress(subprocess.TimeoutExpired):
            status = self._process.wait(1 if in_time else 0)
            return answers, Failure(f"exited with status {status} before it answered")
        return answers, Failure("closed its output before it answered") if in_time else _hung(timeout)


class _Talk(threading.Thread):
    """Writes boxes to a process, and reads a line for each, up to the end of its output."""

    def __init__(self, process: Any, boxes: list[str], end_input: bool) -> None:
        super().__init__(daemon=True)
        self.process, self.boxes, self.end_input = process, boxes, end_input
        self.lines: list[bytes] = []
        self.seconds = 0.0

    def run(self) -> None:
        start, stdin = time.perf_counter(), self.process.stdin
        for first in range(0, len(self.boxes), BOXES_AT_ONCE):
            some = self.boxes[first : first + BOXES_AT_ONCE]
            with contextlib.suppress(OSError):  # it has ended, which reading will show
                os.write(stdin.fileno(), "".join(box + "\n" for box in some).encode())
                if self.end_input:
                    stdin.close()
            for _ in some:
                if not (line := self.process.stdout.readline(LONGEST_LINE)):
                    return
                self.seconds = time.perf_counter() - start
                self.lines.append(line)

    def finishes(self, timeout: float) -> bool:
        """Run it. False if no line comes for `timeout` seconds."""
        self.start()
        seen, since = 0, time.monotonic()
        while True:
            self.join(LOOK_SECONDS)
            if not self.is_alive():
                return True
            if len(self.lines) != seen:
                seen, since = len(self.lines), time.monotonic()
            elif time.monotonic() - since > timeout:
                return False


def _hung(timeout: float) -> Failure:
    return Failure(f"hung, with no answer within {timeout:g} s")


def _given(failure: Failure, box: str) -> Failure:
    return Failure(f"{failure.reason}, given {box}")
