"""A run for another solver: judge it, time it beside lbfast, and compare it with an older one."""

from collections.abc import Callable

from lbfast import Error
from lbfast.bench._boggle_game import BOGGLE, TIMED_KINDS
from lbfast.bench._box_game import LETTER_BOXED
from lbfast.bench._comparing import FAIL_OVER_STORED, SECOND_CHANCES, EarlierRun, kind_of
from lbfast.bench._judging import SET_UP, Judge
from lbfast.bench._outcome import Outcome, Run
from lbfast.bench._plan import Plan
from lbfast.bench._protocol import Failure, Program, command_program, function_program
from lbfast.bench._rounds import Timing, remembers, set_up_workload, time_rounds, workload_of
from lbfast.bench._solver import Solver
from lbfast.bench._timing import Session
from lbfast.bench._turns import Match
from lbfast.bench._workload import Setting, Workload
from lbfast.lexicon import store_of

GAMES = {"letter-boxed": LETTER_BOXED, "boggle": BOGGLE}
FAIL_OVER_IN_TURN = 10.0  # percent; docs/benchmarking.md has the data behind it


class SolverRun:
    """`announce` is told of progress."""

    def __init__(
        self, setting: Setting, plan: Plan, earlier: EarlierRun | None, announce: Callable[[str], None]
    ) -> None:
        self.setting, self.plan, self.earlier, self.announce = setting, plan, earlier, announce
        self.judge = Judge(GAMES[plan.game], setting, plan.max_words)
        self.outcome = Outcome(noun=self.judge.game.noun)
        self.words = setting.folder / "words.txt"
        self.words.write_bytes(store_of(setting.lexicon).text.data)
        self.solver = self._started(self._program(plan.solver or plan.command or ""))
        self.old = None if plan.against is None else self._started(self._program(plan.against))

    def _program(self, given: str) -> Program:
        return (function_program if self.plan.command is None else command_program)(given, self.words)

    def _started(self, program: Program) -> Solver:
        solver = Solver(program, self.judge.warm_up, self.plan.timeout)
        self.setting.cleanup.callback(solver.close)
        return solver

    def _chooses(self, kind: str) -> bool:
        return self.plan.chooses(f"{self.solver.name}, {kind}")

    def run(self) -> Outcome:
        solver, judge, outcome = self.solver, self.judge, self.outcome
        solver.restart()
        if not solver.gave_up:
            self.announce(f"judging {solver.name}")
            judge.judge_all(solver, self._chooses, self.announce)
            kinds = list(filter(self._chooses, [*judge.usual, SET_UP]))
            if not (kinds or judge.judged or solver.gave_up):
                is_grid = self.plan.only in TIMED_KINDS and self.plan.game != "boggle"
                advice = "; add --game boggle" if is_grid else ""
                raise Error(f"no workload has {self.plan.only!r} in its name{advice}")
            if kinds and not (solver.lost or solver.gave_up):
                self._time_fixed(kinds)
            if self.old:
                self._time_in_turn(self.old, kinds)
        if isinstance(solver.set_up, Failure):
            outcome.wrong.append(f"{solver.name}, in setting up: {solver.set_up.reason}")
        outcome.wrong += [f"{given}: {fault}" for given, fault in judge.faults.items()]
        outcome.judged = len(judge.judged)
        outcome.left_out += judge.left_out
        if self.earlier and outcome.changes is None:
            outcome.changes = {}
        if outcome.run:
            ratios = {kind: ratio._asdict() for kind, ratio in (outcome.ratios or {}).items()}
            outcome.run["lbfast"] = {"faults": judge.faults} | ({"against": ratios} if self.old else {})
        return outcome

    def _time_in_turn(self, old: Solver, kinds: list[str]) -> None:
        outcome, plan = self.outcome, self.plan
        outcome.allowed_in_turns = FAIL_OVER_IN_TURN if plan.fail_over is None else plan.fail_over
        outcome.ratios = {}
        if kinds and not (self.judge.faults or self.solver.gave_up):
            match = Match(self.judge, self.solver, old, kinds, plan.time_limit)
            outcome.ratios = match.ratios(outcome.allowed_in_turns, self.announce)
        if not outcome.ratios:
            outcome.left_out.append(
                "--against: left out, as the solver failed or -k chose none of its workloads"
            )

    def _time_fixed(self, kinds: list[str]) -> None:
        """On the inputs of the earlier run, if there is one."""
        outcome, earlier, limit = self.outcome, self.earlier, self.plan.time_limit
        sizes = earlier.sizes if earlier else {}
        inputs = {kind: self.judge.usual[kind][: sizes.get(kind)] for kind in kinds if kind != SET_UP}
        self.announce(f"timing {self.solver.name}")
        timings = time_rounds(self.judge, self.solver, inputs, limit)
        if self.solver.lost or self.solver.gave_up:
            return
        beside = self._lbfast_beside(timings)
        outcome.run = self._recorded(timings, kinds, beside)
        if earlier:
            self._compare(earlier, outcome.run, timings, kinds, beside)
        for kind, timing in timings.items():
            if timing.finished < len(timing.inputs):
                outcome.unfinished.append(kind)
                outcome.left_out.append(
                    f"{kind}: only {timing.finished:,} of {len(timing.inputs):,} {outcome.noun} were timed "
                    f"within the --time-limit of {limit:g} s"
                )

    def _compare(
        self,
        earlier: EarlierRun,
        run: Run,
        timings: dict[str, Timing],
        kinds: list[str],
        beside: dict[str, Timing],
    ) -> None:
        """A kind that seems slower is timed again. A solver that passes is tested for a cache on disk."""
        outcome = self.outcome
        outcome.allowed_change = FAIL_OVER_STORED if self.plan.fail_over is None else self.plan.fail_over
        outcome.changes = self._changes(earlier, run, timings, kinds)
        for _ in range(SECOND_CHANCES):
            slower = set(map(kind_of, outcome.slower_workloads))
            if not slower or not self._time_again(slower, timings):
                break
            outcome.run = self._recorded(timings, kinds, beside)
            outcome.changes = self._changes(earlier, outcome.run, timings, kinds)
        if outcome.slower_workloads:
            return
        for kind, timing in timings.items():
            if remembers(self.judge, self.solver, kind, timing, self.plan.time_limit):
                outcome.wrong.append(
                    f"{kind}: it is far faster on the seeded {outcome.noun} than on new ones, so it "
                    "remembers its answers from one process to the next"
                )

    def _time_again(self, slower: set[str], timings: dict[str, Timing]) -> bool:
        """Keep whichever timing is faster. False if the time ran out before, so it would again."""
        inputs = {kind: timings[kind].inputs for kind in slower - {SET_UP}}
        if any(timings[kind].finished < len(inputs[kind]) for kind in inputs):
            return False
        self.announce(f"again, {', '.join(sorted(slower))}")
        if SET_UP in slower:
            self.solver.set_ups.clear()
            self.solver.restart()
        for kind, timing in time_rounds(self.judge, self.solver, inputs, self.plan.time_limit).items():
            is_faster = min(map(sum, timing.rounds)) < min(map(sum, timings[kind].rounds))
            if is_faster and timing.finished == len(timing.inputs):
                timings[kind] = timing
        return not self.solver.gave_up

    def _lbfast_beside(self, timings: dict[str, Timing]) -> dict[str, Timing]:
        """It is timed in just the same way, on the inputs that the solver finished."""
        program = function_program(self.judge.game.lbfast_solver, self.words)
        lbfast = Solver(program, self.judge.warm_up, max(self.plan.timeout, Plan.timeout))
        self.setting.cleanup.callback(lbfast.close)
        inputs = {kind: timing.inputs[: max(timing.finished, 1)] for kind, timing in timings.items()}
        return time_rounds(self.judge, lbfast, inputs, max(self.plan.time_limit, Plan.time_limit))

    def _workloads(self, timings: dict[str, Timing], kinds: list[str]) -> dict[str, Workload]:
        name, usual, notes = self.solver.name, self.judge.usual, {"set_up_seconds": self.solver.set_ups[-1]}
        own = {
            kind: workload_of(name, kind, timings[kind], len(usual[kind]), notes=notes) for kind in timings
        }
        return own | ({SET_UP: set_up_workload(self.solver)} if SET_UP in kinds else {})

    def _recorded(self, timings: dict[str, Timing], kinds: list[str], beside: dict[str, Timing]) -> Run:
        rows = []
        for kind, workload in self._workloads(timings, kinds).items():
            rows.append(workload)
            if kind in beside:
                usual = len(self.judge.usual[kind])
                rows.append(workload_of("lbfast", kind, beside[kind], usual, against=workload.name))
        return Session(rows, self.plan.quick, lambda _: None).run(self.setting.folder)

    def _changes(
        self, earlier: EarlierRun, run: Run, timings: dict[str, Timing], kinds: list[str]
    ) -> dict[str, float]:
        """Where the time ran out, a change is the least that it could be."""
        workloads = self._workloads(timings, kinds)
        cut = {kind: timing for kind, timing in timings.items() if timing.finished < len(timing.inputs)}
        earlier.match([workload for kind, workload in workloads.items() if kind not in cut])
        self.outcome.remarks = {name: earlier.remark(name) for name in earlier.names}
        self.outcome.remarks |= {w.name: "new" for kind, w in workloads.items() if kind not in earlier.sizes}
        changes = earlier.changes(run)
        for kind, timing in cut.items():
            least = earlier.change(earlier.solver_names.get(kind), timing.least_facts(), run)
            if least is not None:
                changes[workloads[kind].name] = least
        return changes
