"""Another Letter Boxed solver. It runs in a process of its own, so that one which hangs can be stopped."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

SET_UP_BOXES = 12  # setting up may take as long as this many boxes
GIVE_UP = 3  # boxes that stop its process, after which it is asked no more
LOOK_SECONDS = 0.05


class Failure(NamedTuple):
    """In place of a chain."""

    reason: str


NOT_TRIED = Failure("")
Answer: TypeAlias = tuple[str, ...] | Failure | None


class Solver(ABC):
    """`set_up` is the seconds that its last start took, and `lost` has the boxes that stopped its process.

    `answering` is the seconds that its last answers took, timed as near to it as can be. On a busy machine,
    handing the boxes over can take as long as solving them, which would make any two solvers seem alike.
    """

    def __init__(self, name: str, timeout: float) -> None:
        self.name, self.timeout, self.is_running = name, timeout, False
        self.set_up: float | Failure = 0.0
        self.answering = 0.0
        self.lost: dict[str, Failure] = {}

    @abstractmethod
    def _start(self) -> float | Failure:
        """Start a process, and wait until it is ready."""

    @abstractmethod
    def _ask(self, boxes: list[str]) -> list[Answer] | tuple[int, Failure]:
        """An answer for each box, setting `answering`; or if it must be stopped, at which box and why."""

    @abstractmethod
    def _stop(self) -> None:
        """Stop its process and that one's children."""

    @property
    def gave_up(self) -> bool:
        return len(self.lost) >= GIVE_UP or isinstance(self.set_up, Failure)

    def restart(self) -> None:
        self.close()
        self.is_running = True
        self.set_up = self._start()

    def close(self) -> None:
        if self.is_running:
            self.is_running = False
            self._stop()

    def solve_all(self, boxes: list[str]) -> list[Answer]:
        while not self.gave_up:
            if not self.is_running:
                self.restart()
                continue
            asked = [box for box in boxes if box not in self.lost]
            if isinstance(answers := self._ask(asked) if asked else [], list):
                return list(map((dict(zip(asked, answers)) | self.lost).__getitem__, boxes))
            self.lost[asked[answers[0]]] = answers[1]
            self.close()
        return [self.lost.get(box, NOT_TRIED) for box in boxes]


def finishes(is_done: Callable[[float], bool], position: Callable[[], int], timeout: float) -> bool:
    """Wait for `is_done`, which is given how long it may block. False if `position` rests for `timeout`."""
    last, since = position(), time.monotonic()
    while not is_done(LOOK_SECONDS):
        if position() != last:
            last, since = position(), time.monotonic()
        elif time.monotonic() - since > timeout:
            return False
    return True
