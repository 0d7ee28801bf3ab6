"""What a run is asked to do."""

from dataclasses import dataclass
from pathlib import Path

from lbfast import Error


@dataclass
class Plan:
    """The command's options."""

    game: str = "letter-boxed"
    boxes: str | None = None
    boards: str | None = None
    solver: str | None = None
    command: str | None = None
    against: str | None = None
    max_words: int | None = None
    timeout: float = 10
    time_limit: float = 40
    quick: bool = False
    only: str = ""
    output: str | None = None
    compare: str | None = None
    fail_over: float | None = None

    @property
    def has_solver(self) -> bool:
        """Whether it judges another solver, and not lbfast."""
        return self.solver is not None or self.command is not None

    def check(self) -> None:
        if not (self.timeout > 0 and self.time_limit > 0):
            raise Error("--timeout and --time-limit must be above 0")
        if self.fail_over is not None and not ((self.compare or self.against) and self.fail_over >= 0):
            raise Error("--fail-over must be 0 or more, and go with --against or --compare")
        if self.output and _holds_other_work(Path(self.output)):
            raise Error(f"{self.output} exists and is not JSON; name another file, or delete it first")
        if self.solver is not None and self.command is not None:
            raise Error("give --solver or --command, not both")
        is_boggle = self.game == "boggle"
        if (self.against is not None or self.max_words or is_boggle) and not self.has_solver:
            raise Error("--against, --max-words and --game boggle go with --solver or --command")
        if is_boggle and (self.boxes or self.max_words):
            raise Error("--boxes and --max-words are for Letter Boxed, and cannot go with --game boggle")
        if self.boards and not is_boggle:
            raise Error("--boards needs --game boggle")

    def chooses(self, name: str) -> bool:
        return self.only.lower() in name.lower()


def _holds_other_work(path: Path) -> bool:
    """A solver's own files are read by other processes, so nothing else keeps the output from them."""
    return path.is_file() and not path.read_bytes().lstrip().startswith(b"{") and path.stat().st_size > 0
