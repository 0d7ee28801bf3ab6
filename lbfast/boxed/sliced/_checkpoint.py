"""What a census has counted so far, and the file that keeps it. docs/census.md describes the format."""

import errno
import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from lbfast._errors import Error, located
from lbfast._io import FilePath, json_values, name_of, read_text, write_file
from lbfast._messages import named, shown
from lbfast.boxed.game import Vocabulary
from lbfast.boxed.sliced._orders import ARRANGEMENTS
from lbfast.boxed.sliced._sets import count_sets
from lbfast.lexicon import store_of

if TYPE_CHECKING:
    from filelock import BaseFileLock

NO_LOCKS = "its file system has no locks, which keep two runs apart; put the checkpoint on another disk"
FORMAT, VERSION = "lbfast census", 1
HARDEST_KEPT = 1000
CAUSES = {
    "letters": "other letters",
    "min_length": "another {}",
    "max_rank": "another {}",
    "words": "other words",
    "exclude": "other words excluded",
}


class Tally(NamedTuple):
    """Of some sets of letters."""

    counts: tuple[int, ...] = ()  # by length, with no zero at the end
    hardest: tuple[str, ...] = ()
    seconds: float = 0  # of processor time

    @property
    def sets(self) -> int:
        return sum(self.counts) // ARRANGEMENTS

    def joined(self, other: "Tally") -> "Tally":
        counts = tuple(map(sum, zip_longest(self.counts, other.counts, fillvalue=0)))
        hardest = [
            box for tally in (self, other) if len(tally.counts) == len(counts) for box in tally.hardest
        ]
        return Tally(counts, first_boxes(hardest), self.seconds + other.seconds)


def first_boxes(boxes: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(boxes)[:HARDEST_KEPT])


def subject_of(letters: str, vocabulary: Vocabulary) -> dict[str, Any]:
    """All that the counts depend on. Ranks matter only under a `max_rank`."""
    store, exclude = store_of(vocabulary.lexicon), vocabulary.exclude
    _, min_length, max_rank = vocabulary.options
    words = hashlib.sha256(store.text.data)
    if max_rank is not None:
        words.update((store.ranks <= max_rank).tobytes())
    excluded = _digest(sorted(set(exclude))) if exclude else None
    options = {"letters": letters, "min_length": min_length, "max_rank": max_rank, "exclude": excluded}
    return options | {"words": words.hexdigest()}


@contextmanager
def locked(path: FilePath) -> Iterator[None]:
    """Keep other runs from the checkpoint. Each save replaces the file, so the lock is beside it."""
    real = Path(os.path.realpath(path))
    try:
        real.parent.stat()  # or the lock would make the folder
        if (lock := _lock_on(real.with_name(f".{real.name}.lock"))) is None:
            cause = "another census is using it; stop that one, or name another file"
            raise Error(f"{name_of(path)}: {cause if _has_locks(real.parent) else NO_LOCKS}")
    except OSError as error:
        raise OSError(error.errno, error.strerror, name_of(path)) from None
    try:
        yield
    finally:
        lock.release()


def _lock_on(path: Path) -> "BaseFileLock | None":
    from filelock import FileLock, Timeout

    lock = FileLock(path, blocking=False, thread_local=False)
    try:
        lock.acquire()
    except (Timeout, NotImplementedError):
        return None
    except OSError as error:
        if error.errno not in (errno.ENOLCK, errno.ENOTSUP, errno.ENOSYS):
            raise
        return None
    return lock


def _has_locks(folder: Path) -> bool:
    """filelock may not tell a refusal to lock from a lock that is held, so this tries one that is new."""
    if lock := _lock_on(trial := folder / f".lbfast-{os.urandom(6).hex()}.lock"):
        lock.release()
    trial.unlink(missing_ok=True)
    return lock is not None


def save(path: FilePath, subject: dict[str, Any], tally: Tally) -> None:
    fields = {"format": FORMAT, "version": VERSION, **subject, "sets": tally.sets}
    fields |= {"seconds": round(tally.seconds), "counts": tally.counts, "hardest": tally.hardest}
    text = json.dumps(fields | {"checksum": _digest(fields)}, ensure_ascii=False, indent=1)
    write_file(path, [text.encode(), b"\n"])


def load(path: FilePath, subject: dict[str, Any]) -> Tally | None:
    """The tally in the file, or None if there is no such file."""
    with located(name_of(path)):
        try:
            text = read_text(path)
        except FileNotFoundError:
            return None
        fields, *more = [*json_values(text)] or [None]
        if more or not isinstance(fields, dict) or fields.get("format") != FORMAT:
            raise Error("this is not a census checkpoint; name another file")
        if fields.get("version") != VERSION:
            raise Error(
                f"the checkpoint has version {shown(fields.get('version'))}, which needs a newer lbfast"
            )
        if fields.pop("checksum", None) != _digest(fields):
            raise Error("the checkpoint is damaged: its checksum does not match")
        for name, cause in CAUSES.items():
            if fields.get(name) != subject[name]:
                then = "" if name in ("words", "exclude") else f" ({shown(fields.get(name))})"
                made_with = cause.format(named(name)) + then
                raise Error(f"the checkpoint was made with {made_with}; use the same, or name another file")
        return _checked_tally(fields, count_sets(subject["letters"]))


def _checked_tally(fields: dict[str, Any], sets: int) -> Tally:
    counts, hardest, seconds = map(fields.get, ("counts", "hardest", "seconds"))
    if not (
        isinstance(counts, list)
        and isinstance(hardest, list)
        and all(
            type(number) is int and 0 <= number < 2**63 for number in [*counts, seconds, fields.get("sets")]
        )
        and all(isinstance(box, str) for box in hardest)
        and sum(counts) == fields["sets"] * ARRANGEMENTS <= sets * ARRANGEMENTS
    ):
        raise Error("the checkpoint is damaged: its counts do not add up")
    return Tally(tuple(counts), tuple(hardest), fields["seconds"])


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
