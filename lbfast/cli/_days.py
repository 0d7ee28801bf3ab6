"""`lbfast days`: shows an archive, and edits it."""

import datetime
from argparse import Namespace
from collections import defaultdict
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

import lbfast
from lbfast import Error, Puzzle
from lbfast._errors import located
from lbfast._io import name_of, packed_like, read_text, write_file
from lbfast._limits import MAX_TEXT_BYTES
from lbfast._messages import plural, shown
from lbfast.boxed.setting import (
    ALLOWED,
    BANNED,
    Archive,
    Day,
    Setter,
    days_after,
    par_on,
    puzzle_series,
    spans_of,
)
from lbfast.cli._output import OK, note, print_json, say
from lbfast.cli._progress import progress_bar, slow_work
from lbfast.cli._setting import Avoided, Defaults, setter_for, to_avoid
from lbfast.cli._words import excluded, load_words, split_words
from lbfast.lexicon import Lexicon, common_rank, is_word, normalise, spelling_of

SAME_WORDS = 0.9  # the share of a day's words and the list's that both must have
COLUMNS = ("date", "box", "chain", "par", "count", "playable")
HEADINGS = ("date", "box", "answer", "par", "answers", "playable")


def days(args: Namespace) -> int:
    if args.add or args.redo or args.ban or args.allow:
        puzzles = _Edit(args).run()
    else:
        with slow_work(name_of(args.archive)):
            puzzles = list(Puzzle.load_all(args.archive))
    rows = list(map(_row, puzzles))
    if args.json:
        print_json({"days": [dict(zip(COLUMNS, row)) for row in rows]})
    elif rows:
        _print_table(rows)
    return OK


def _row(puzzle: Puzzle) -> tuple[Any, ...]:
    date, count = puzzle.date and str(puzzle.date), lbfast.count(puzzle)
    return date, puzzle.box.sides, puzzle.solution, puzzle.par, count, len(lbfast.playable(puzzle))


def _print_table(rows: list[tuple[Any, ...]]) -> None:
    table = [HEADINGS]
    for date, sides, chain, par, count, playable in rows:
        answer = " - ".join(chain or ()) or "-"
        table.append((date or "-", " ".join(sides), answer, str(par or "-"), f"{count:,}", f"{playable:,}"))
    widths = [max(map(len, column)) for column in zip(*table)]
    say(*("  ".join(map("{:{}{}}".format, row, "<<<>>>", widths)) for row in table))


class _Edit:
    """All that the options ask for is done in memory, and then the file is replaced at once."""

    def __init__(self, args: Namespace) -> None:
        self.args, self.path, self.changes = args, Path(args.archive), defaultdict[str, list[Day]](list)
        self.banned, self.allowed = _checked(args.ban), _checked(args.allow)
        if both := {*map(normalise, self.banned)} & {*map(normalise, self.allowed)}:
            raise Error(f"{shown(min(both))} cannot be both banned and allowed")
        if args.archive == "-" or self.path.is_dir():
            raise Error("only an archive in one file can be edited")
        with located(args.archive), slow_work(args.archive):
            text = read_text(self.path, MAX_TEXT_BYTES)
        self.archive = Archive(text, args.archive)
        self.model = self.archive.days[-1].puzzle  # for the days to come, as it was before any edit

    def run(self) -> list[Puzzle]:
        """It returns the days that changed."""
        args, archive = self.args, self.archive
        redone = [day for date in dict.fromkeys(args.redo) for day in self._days_on(date)]
        for day in archive.days:
            self._rule(day)
        for day in archive.days:
            if day not in redone and set(day.puzzle.solution or ()) & set(day.ruled(BANNED)):
                has_one = archive.find_another_answer(day, self.avoided.words, args.max_rank)
                (self.changes["gave another answer to"] if has_one else redone).append(day)
        for day in redone:
            day.become(self.setter.make(par_on(day.puzzle.date, args.par), day.puzzle.par))
            self.changes["made afresh"].append(day)
        if args.add:
            self._add(args.add)
        if made := archive.added or redone:
            archive.record(BANNED, self.excluded, made[0])
        if changed := [day for day in archive.days if day.is_changed]:
            archive.record(BANNED, self.banned, changed[0])
            archive.record(ALLOWED, self.allowed, changed[0])
            write_file(self.path, [packed_like(self.path, archive.text().encode(errors="backslashreplace"))])
        self._report()
        listed = {day for some in self.changes.values() for day in some}
        return [day.puzzle for day in archive.days if day in listed]

    def _report(self) -> None:
        for change, some in self.changes.items():
            dates = spans_of((day.puzzle.date for day in some if day.puzzle.date), every=True)
            summary = f"{change} {plural(len(some), 'day')}"
            note(f"{summary}: {dates}" if dates else summary)
        if not self.changes:
            note("no day changed")
        if self.archive.unrecorded(BANNED, self.banned) or self.archive.unrecorded(ALLOWED, self.allowed):
            note("those words were not recorded, so give them again when you add days")

    def _days_on(self, date: datetime.date) -> list[Day]:
        if not (found := self.archive.on(date)):
            spans = spans_of(day.puzzle.date for day in self.archive.days if day.puzzle.date)
            raise Error(f"the archive has no day for {date}; its dates are {spans or 'not given'}")
        return found

    def _rule(self, day: Day) -> None:
        day.forget(BANNED, self.allowed)
        day.forget(ALLOWED, self.banned)
        for word in day.ban(self.banned):
            self.changes[f"took {word!r} out of"].append(day)
        for word in day.allow(self.allowed):
            self.changes[f"added {word!r} to"].append(day)

    def _add(self, count: int) -> None:
        last = max((day.puzzle.date for day in self.archive.days if day.puzzle.date), default=None)
        puzzles = puzzle_series(self.setter, last and days_after(last, 1), self.args.par)
        with progress_bar(count) as advance:
            for nth, puzzle in enumerate(islice(puzzles, count), 1):
                self.changes["added"].append(self.archive.add(puzzle))
                advance(nth, f"{nth:,} of {count:,} puzzles")

    @cached_property
    def avoided(self) -> Avoided:
        return to_avoid(self.args)

    @cached_property
    def excluded(self) -> list[str]:
        return excluded(self.args)

    @cached_property
    def setter(self) -> Setter:
        """One that knows every day, and every word that was banned or allowed."""
        args, days, words = self.args, self.archive.days, load_words(self.args)
        own = set(lbfast.playable(self.model))
        shortest = min(map(len, own), default=Defaults().min_length)
        allowed = {*self.allowed, *self.archive.ruled(ALLOWED)}
        banned = set(map(spelling_of(words), [*self.banned, *self.excluded, *self.archive.ruled(BANNED)]))
        self._check_words(words, own, banned, shortest)
        defaults = self._defaults(words, banned, shortest)
        setter = setter_for(args, words | allowed if allowed else words, defaults, banned, self.avoided)
        for day in days:
            setter.remember(day.puzzle)
        return setter

    def _defaults(self, words: Lexicon, banned: set[str], shortest: int) -> Defaults:
        """As the last day. That had a --min-length if it lacks shorter words that nobody banned."""
        usual, model = Defaults(), self.model
        has_limit = any(
            len(word) < shortest for word in lbfast.playable(model.box, words) if word not in banned
        )
        return Defaults(
            len(model.solution or ()) or usual.length,
            [len(side) for side in model.box.sides],
            shortest if has_limit else usual.min_length,
        )

    def _check_words(self, words: Lexicon, own: set[str], banned: set[str], shortest: int) -> None:
        """They must give the last day its `own` words. Or a French year could go on in English."""
        listed = set(lbfast.playable(self.model.box, words, min_length=shortest)) - (banned - own)
        if len(own & listed) < SAME_WORDS * len(own | listed):
            problem = f"the archive's last day has {len(own):,} words, and this list gives it {len(listed):,}"
            if self.args.words is None or 2 * len(own & listed) < len(own):
                raise Error(f"{problem}, of which {len(own & listed):,} match; give the same --words")
            note(problem)
        elif common_rank(self.model.words) is not None and common_rank(words) is None:
            raise Error("the archive's words have ranks, and these have none; give the same --ranks")


def _checked(arguments: list[str]) -> list[str]:
    words = split_words(arguments)
    if bad := next((word for word in words if not is_word(normalise(word))), None):
        raise Error(f"{shown(bad)} is not a word")
    return words
