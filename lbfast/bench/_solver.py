"""Another solver. It runs in a process of its own, so that one which hangs can be stopped.

Three things keep its times honest. It is never timed on letters that its process has seen. All that it does
before it is timed counts as its set-up. And it is paused between questions, so it can neither work ahead nor
take a core from another solver.
"""

import contextlib
import math
import os
import subprocess
import threading
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from lbfast import Error
from lbfast.bench._family import Family
from lbfast.bench._inputs import letters_of
from lbfast.bench._protocol import LONGEST_LINE, Answer, Failure, Program, Reply

SET_UP_INPUTS = 12  # setting up may take as long as this many inputs
GIVE_UP = 3  # inputs that stop its process, after which it is asked no more
WARM_UP_SECONDS = 0.05
LOOK_SECONDS = 0.05
PIPE_BYTES = 4000  # which fit in any pipe, so that writing them never waits for their answers to be read

OUT_OF_TIME = Failure("the time ran out")
ENDLESS = Reply(Failure("printed a line that does not end"), None, True)
NEVER_FLUSHES = Failure("it answers only once its input has ended; it must flush its output after each line")


class Result(NamedTuple):
    """The seconds are timed as near to the solver as can be. On a busy machine, handing an input over can
    take as long as solving it, and make any two solvers seem alike.
    """

    answer: Answer
    seconds: float


class Solver:
    """It is ready once it has answered some of `warm_up`, whose letters are never timed. `set_up` is the
    seconds that this last took, and `lost` has the inputs that stopped its process.
    """

    def __init__(self, program: Program, warm_up: Sequence[str], timeout: float) -> None:
        self.name, self.program, self.warm_up, self.timeout = program.name, program, warm_up, timeout
        self.set_up: float | Failure = 0.0
        self.set_ups: list[float] = []
        self.lost: dict[str, Failure] = {}
        self._family: Family | None = None
        self._seen: set[str] = set()  # the letters of each input that this process has been given
        self._flushes = program.is_known_to_flush

    @property
    def gave_up(self) -> bool:
        return len(self.lost) >= GIVE_UP or isinstance(self.set_up, Failure)

    def restart(self) -> None:
        """A program's first process gets one input and then the end of its input. So even one that never
        flushes answers, and shows how long the next may be given.
        """
        timeout = SET_UP_INPUTS * self.timeout
        if self._flushes:
            self.set_up = self._start(timeout, end_input=False)
        elif isinstance(first := self._start(timeout, end_input=True), Failure):
            self.set_up = first
        else:
            timeout, self._flushes = 2 * first + self.timeout, True
            second = self._start(timeout, end_input=False)
            self.set_up = NEVER_FLUSHES if second == _given(_hung(timeout), self.warm_up[0]) else second
        if not isinstance(self.set_up, Failure):
            self.set_ups.append(self.set_up)

    def close(self) -> None:
        """Stop its process and that one's children."""
        if self._family is not None:
            self._family.kill()
            self._family.process.kill()
            self._family.process.wait()
            self._family = None

    def answer(self, given: str) -> Answer | None:
        """For judging. None means that it has given up."""
        if self._family is None and not self.gave_up:
            self.restart()
        return None if self.gave_up else self._ask([given], math.inf)[0].answer

    def timed(self, inputs: Sequence[str], seconds: float = math.inf) -> dict[int, Result]:
        """The results by position, with as many fresh processes as it takes. Some are left out if it gives
        up, or once its answers have taken `seconds`.
        """
        results: dict[int, Result] = {}
        waiting = [at for at, given in enumerate(inputs) if given not in self.lost]
        while waiting and seconds > 0 and not self.gave_up:
            unseen: dict[str, int] = {}
            for at in waiting:
                if letters_of(inputs[at]) not in self._seen:
                    unseen.setdefault(letters_of(inputs[at]), at)
            if self._family is None or not unseen:
                self.restart()
                continue
            done = dict(zip(unseen.values(), self._ask([inputs[at] for at in unseen.values()], seconds)))
            results |= done
            seconds -= sum(result.seconds for result in done.values())
            if any(result.answer is OUT_OF_TIME for result in done.values()):
                break
            waiting = [at for at in waiting if at not in done and inputs[at] not in self.lost]
        return results

    def _ask(self, inputs: list[str], seconds: float) -> list[Result]:
        """The results, up to and with the one at which its process had to be stopped, if it was."""
        results, failure = self._exchange(inputs, self.timeout, seconds)
        if failure is None:
            return results
        self.close()
        if failure.answer is not OUT_OF_TIME and isinstance(failure.answer, Failure):
            self.lost[inputs[len(results)]] = failure.answer
        return [*results, failure]

    def _start(self, timeout: float, end_input: bool) -> float | Failure:
        self.close()
        arguments, start = self.program.arguments, time.perf_counter()
        try:
            self._family, self._seen = Family(arguments), set()
        except OSError as error:
            raise Error(f"the program {arguments[0]!r} could not be run: {error.strerror}") from None
        warm = math.inf
        for given in self.warm_up[:1] if end_input else self.warm_up:
            failure = self._exchange([given], timeout, math.inf, end_input)[1]
            if failure and isinstance(failure.answer, Failure):
                return _given(failure.answer, given)
            warm = min(warm, time.perf_counter() + WARM_UP_SECONDS)
            if time.perf_counter() > warm:
                break
        return time.perf_counter() - start

    def _exchange(
        self, inputs: list[str], timeout: float, seconds: float, end_input: bool = False
    ) -> tuple[list[Result], Result | None]:
        """The results; and if its process must be stopped, what went wrong at the next input."""
        assert self._family is not None
        process = self._family.process
        self._seen.update(map(letters_of, inputs))
        self._family.set_paused(False)
        talk = _Talk(process, inputs, end_input)
        stopped_by = talk.run_for(timeout, seconds)
        results: list[Result] = []
        for line, waited in talk.lines.copy():
            reply = self.program.reply_in(line) if len(line) < LONGEST_LINE else ENDLESS
            if reply.is_fatal:
                return results, Result(reply.answer, waited)
            results.append(Result(reply.answer, waited if reply.seconds is None else reply.seconds))
        if len(results) == len(inputs):
            self._family.set_paused(True)
            return results, None
        waited = time.perf_counter() - talk.last_line_at
        with contextlib.suppress(subprocess.TimeoutExpired):
            status = process.wait(0 if stopped_by else 1)
            return results, Result(Failure(f"exited with status {status} before it answered"), waited)
        return results, Result(stopped_by or Failure("closed its output before it answered"), waited)


class _Talk(threading.Thread):
    """Writes inputs to a process, and reads a line for each, up to the end of its output."""

    def __init__(self, process: Any, inputs: list[str], end_input: bool) -> None:
        super().__init__(daemon=True)
        self.process, self.inputs, self.end_input = process, inputs, end_input
        self.lines: list[tuple[bytes, float]] = []  # each with the seconds since the one before
        self.last_line_at = time.perf_counter()

    def run(self) -> None:
        lines, stdin = [f"{given}\n".encode() for given in self.inputs], self.process.stdin
        at_once = max(PIPE_BYTES // max(map(len, lines)), 1)
        self.last_line_at = time.perf_counter()
        for first in range(0, len(lines), at_once):
            with contextlib.suppress(OSError):  # it has ended, which reading will show
                os.write(stdin.fileno(), b"".join(lines[first : first + at_once]))
                if self.end_input:
                    stdin.close()
            for _ in lines[first : first + at_once]:
                if not (line := self.process.stdout.readline(LONGEST_LINE)):
                    return
                before, self.last_line_at = self.last_line_at, time.perf_counter()
                self.lines.append((line, self.last_line_at - before))

    def run_for(self, timeout: float, seconds: float) -> Failure | None:
        """Run it. It is left if no line comes for `timeout` seconds, or after `seconds` in all."""
        self.start()
        end = time.perf_counter() + seconds
        while True:
            self.join(LOOK_SECONDS)
            if not self.is_alive():
                return None
            if time.perf_counter() - self.last_line_at > timeout:
                return _hung(timeout)
            if time.perf_counter() > end:
                return OUT_OF_TIME


def _hung(timeout: float) -> Failure:
    return Failure(f"hung, with no answer within {timeout:g} s")


def _given(failure: Failure, given: str) -> Failure:
    return Failure(f"{failure.reason}, given {given}")
