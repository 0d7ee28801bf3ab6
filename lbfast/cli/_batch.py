"""`lbfast batch`: a file of boxes, streamed, or an archive of puzzles."""

import json
import os
import re
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

import lbfast
from lbfast import Box, Chain, Error
from lbfast._errors import located
from lbfast._io import name_of, opened
from lbfast._messages import printable
from lbfast.boxed import Game, Report, Vocabulary, archive_or_box_texts, words_for
from lbfast.boxed.setting import Entry, entries_at, entries_in, puzzle_of
from lbfast.cli._boxed import preferred
from lbfast.cli._games import unevenness
from lbfast.cli._output import BAD_INPUT, OK, note, shows_progress
from lbfast.cli._progress import progress_bar, slow_work
from lbfast.cli._words import excluded, load_words, max_rank, ranking_of, vocabulary
from lbfast.lexicon import Lexicon
from lbfast.parallel import map_chunks

Solve = Callable[[list[str]], lbfast.Batch]

USUAL_BOX = re.compile(r"(\w{3}[ ,-]){3}\w{3}|\w{12}")


def batch(args: Namespace) -> int:
    allowed, tally = vocabulary(args, load_words(args)), Counter[str]()
    with slow_work(name_of(args.words or "the bundled words")):
        words = lbfast.prepare(allowed.lexicon)
    options: dict[str, Any] = dict(zip(("exclude", "min_length", "max_rank"), allowed.options))

    def solve(boxes: list[str]) -> lbfast.Batch:
        return lbfast.solve_many(boxes, words, prefer=preferred(args), workers=1, **options)

    def report(_: Lexicon, lines: list[str], start: int, done: int) -> _Report:
        return _report(lines, done + start + 1, solve, _json_line if args.json else _text_line)

    def reports(pieces: Iterator[list[str]]) -> Iterator[_Report]:
        """Each thread formats its own lines, so that formatting overlaps the other threads' searches."""
        for lines in pieces:
            yield from map_chunks(partial(report, done=tally.total()), words, lines, args.workers, None)

    def say(part: _Report) -> None:
        tally.update(part.tally)
        for message in part.notes:
            note(message)
        sys.stdout.write(part.output)
        sys.stdout.flush()

    if Path(args.file).is_dir():
        for part in _puzzle_reports(entries_at(args.file), words, args):
            say(part)
    else:
        with (
            located(name_of(args.file)),
            opened(args.file) as file,
            progress_bar(size := _size_of(file)) as advance,
        ):
            content = archive_or_box_texts(file)
            for part in (
                _puzzle_reports(entries_in(content), words, args)
                if isinstance(content, str)
                else reports(content)
            ):
                say(part)
                advance(file.tell() if size else 0, f"{tally.total():,} lines")
    note(f"{tally['solved']:,} solved, {tally['unsolved']:,} with no solution, {tally['bad']:,} bad")
    return BAD_INPUT if tally["bad"] else OK


def _size_of(file: IO[bytes]) -> int | None:
    return os.fstat(file.fileno()).st_size if shows_progress() and file.seekable() else None


class _Report(NamedTuple):
    output: str
    notes: list[str]
    tally: Counter[str]


def _report(
    lines: list[str], first: int, solve: Solve, write: Callable[[int, str, str, Any], str]
) -> _Report:
    """All that is to be said of some lines, which are numbered from `first`."""
    output, notes, outcomes = [], [], list(_outcomes(lines, solve))
    for number, (line, (kind, detail)) in enumerate(zip(lines, outcomes), first):
        if kind == "bad":
            notes.append(f"line {number}: {detail}")
        elif kind != "skipped" and not USUAL_BOX.fullmatch(line) and (doubt := unevenness(Box(line))):
            notes.append(f"line {number}: {doubt}")
        output.append(write(number, line, kind, detail))
    return _Report("".join(output), notes, Counter(kind for kind, _ in outcomes))


def _puzzle_reports(entries: Iterator[Entry], words: Lexicon, args: Namespace) -> Iterator[_Report]:
    """Each day is solved with its own words, unless --words names others."""
    write, banned = _json_line if args.json else _text_line, excluded(args)
    ranking = ranking_of(args, words) if args.words is None else None
    if args.words is not None:
        note("--words is used in place of each day's own words")
    for nth, entry in enumerate(entries, 1):
        number = nth if entry.file else entry.line  # in a folder, each file has a line 1
        try:
            puzzle = puzzle_of(entry.data, entry.date)
        except Error as error:
            yield _Report(
                write(number, "", "bad", entry.cause(error)), [str(entry.failure(error))], Counter(bad=1)
            )
            continue
        own = words if args.words is not None else words_for(puzzle, words)
        own = own if ranking is None or own is words else own.ranked_by(ranking)
        game = Game(puzzle.box, Vocabulary(own, banned, args.min_length, max_rank(args, own)))
        chain = Report.of(game).best(preferred(args))
        kind, facts = "solved" if chain else "unsolved", {"date": str(puzzle.date)} if puzzle.date else {}
        yield _Report(write(number, str(puzzle.box), kind, chain, **facts), [], Counter([kind]))


def _outcomes(lines: list[str], solve: Solve) -> Iterator[tuple[str, Any]]:
    """For each line: "solved" and the chain, "unsolved", "skipped", or "bad" and the cause."""
    aside: dict[int, tuple[str, str | None]] = {
        at: ("skipped", None) for at, line in enumerate(lines) if line[:1] in "#"
    }
    try:
        chains = iter(solve([line for at, line in enumerate(lines) if at not in aside]))
    except Error:  # rare, so only now is each line read on its own
        for at, line in enumerate(lines):
            try:
                Box(line)
            except Error as error:
                aside.setdefault(at, ("bad", str(error)))
        chains = iter(solve([line for at, line in enumerate(lines) if at not in aside]))
    for at in range(len(lines)):
        if at in aside:
            yield aside[at]
        else:
            chain = next(chains)
            yield "solved" if chain else "unsolved", chain


def _json_line(number: int, line: str, kind: str, detail: Chain | str | None, **facts: str) -> str:
    record: dict[str, Any] = {"line": number, "input": line, "chain": detail if kind == "solved" else None}
    if kind == "bad":
        record["error"] = detail
    elif kind == "skipped":
        record["skipped"] = True
    return json.dumps(record | facts) + "\n"


def _text_line(_: int, line: str, kind: str, detail: Chain | str | None, **__: str) -> str:
    if kind in ("bad", "skipped"):
        return ""
    return f"{printable(' '.join(line.split()))}\t{' - '.join(detail) if detail else '(no solution)'}\n"
