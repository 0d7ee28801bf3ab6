"""Judges another solver's answers, and gives out the inputs on which it is timed."""

import random
import time
from collections.abc import Callable, Iterator
from itertools import islice, zip_longest

from lbfast import Error
from lbfast.bench._game import Game, Kinds
from lbfast.bench._inputs import TRIES, first_of, letters_of
from lbfast.bench._protocol import Answer, Failure
from lbfast.bench._solver import OUT_OF_TIME, Solver
from lbfast.bench._workload import Setting

USUAL_INPUTS = 40  # of each kind
HARD_INPUTS = 12
JUDGING_SECONDS = 20  # for lbfast's own inputs; all of the user's are judged, however long they take
PROGRESS_SECONDS = 10
SET_UP = "set-up"
# In seconds, added to both sides when set-ups are compared, so that a few milliseconds decide nothing.
SET_UP_SLACK = 0.25


class Judge:
    """`usual` has the seeded inputs to time, or the user's. `faults` has what is wrong, by input.

    `most_words` is the longest chain that the solver promises.
    """

    def __init__(self, game: Game, setting: Setting, most_words: int | None) -> None:
        self.game, self.setting, self.most_words = game, setting, most_words
        self.share = 4 if setting.quick else 1
        self.usual: Kinds = {
            kind: inputs if self.is_own(kind) else inputs[: USUAL_INPUTS // self.share]
            for kind, inputs in game.usual(setting).items()
        }
        self.warm_up = self._warm_up()
        self.faults: dict[str, str] = {}
        self.judged: set[str] = set()
        self.left_out: list[str] = []

    def is_own(self, kind: str) -> bool:
        return kind == self.game.own_kind and bool(self.setting.own_inputs)

    def _warm_up(self) -> list[str]:
        """Easy inputs where there are any, with letters that no usual input has."""
        timed = {letters_of(given) for inputs in self.usual.values() for given in inputs}
        for kind in self.usual:
            stream = self.game.stream(kind, self.setting.lexicon, random.Random("warm up"))
            if inputs := [one for one in first_of(stream, USUAL_INPUTS) if letters_of(one) not in timed]:
                return inputs
        raise Error(f"the word list has too few letters to warm a solver up on other {self.game.noun}")

    def new_inputs(self, kind: str) -> Callable[[set[str]], Iterator[str]]:
        """What gives inputs that no solver can have met or foreseen, and adds their letters to a set.

        None has letters that are in the set already. They run out only if the words allow no more.
        """
        stream, warm = self.game.stream(kind, self.setting.lexicon, random.Random()), self.warm_up

        def avoiding(seen: set[str]) -> Iterator[str]:
            seen.update(map(letters_of, warm))
            while True:
                tries = filter(None, islice(stream, 5 * TRIES))
                if not (given := next((one for one in tries if letters_of(one) not in seen), None)):
                    return
                seen.add(letters_of(given))
                yield given

        return avoiding

    def judge(self, given: str, answer: Answer) -> None:
        if answer is OUT_OF_TIME:
            return
        self.judged.add(given)
        if isinstance(answer, Failure):
            self.faults.setdefault(given, answer.reason)
        elif cause := self.game.fault(self.setting, given, answer, self.most_words):
            self.faults.setdefault(given, cause)

    def judge_all(
        self, solver: Solver, is_chosen: Callable[[str], bool], tell: Callable[[str], None]
    ) -> None:
        """Ask for an input of each kind in turn, so that a slow solver meets every kind before time is up."""
        kinds, noun = self.usual | self.game.hard(self.setting, HARD_INPUTS // self.share), self.game.noun
        chosen = {kind: inputs for kind, inputs in kinds.items() if is_chosen(kind)}
        told = time.monotonic()
        end = told + JUDGING_SECONDS / self.share
        for nth, row in enumerate(zip_longest(*chosen.values())):
            for kind, given in zip(chosen, row):
                is_due = not nth or self.is_own(kind) or time.monotonic() < end
                if given and is_due and (answer := solver.answer(given)) is not None:
                    self.judge(given, answer)
            if time.monotonic() - told > PROGRESS_SECONDS:
                told = time.monotonic()
                tell(f"judged {len(self.judged):,} {noun}")
        why = "as the solver had stopped too often" if solver.gave_up else "as the solver is slow"
        for kind, inputs in kinds.items():
            if kind not in chosen:
                self.left_out.append(f"{kind}: left out by -k")
            elif not inputs:
                self.left_out.append(f"{kind}: no such {noun} were found for these words")
            elif left := sum(given not in self.judged for given in inputs):
                self.left_out.append(f"{kind}: {left:,} of {len(inputs):,} {noun} were not judged, {why}")
