"""`lbfast batch`: a file of boxes, streamed."""

import codecs
import gzip
import io
import json
import os
import re
import sys
import zlib
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import lbfast
from lbfast import Box, Error
from lbfast._errors import located
from lbfast._files import GZIP, name_of, opened
from lbfast._limits import MAX_BOX_TEXT
from lbfast._parallel import map_chunks
from lbfast._text import evident_encoding
from lbfast.boxed._rules import Chain
from lbfast.cli._boxed import preferred, unevenness, word_options
from lbfast.cli._output import BAD_INPUT, OK, note
from lbfast.cli._words import load_words

Solve = Callable[[list[str]], lbfast.Batch]

USUAL_BOX = re.compile(r"(\w{3}[ ,-]){3}\w{3}|\w{12}")
READ_SIZE = 1 << 19  # about 30,000 boxes


def batch(args: Namespace) -> int:
    if args.file == args.words == "-":
        raise Error("the boxes and the words cannot both come from standard input")
    words, tally = load_words(args), Counter[str]()
    options = word_options(args, words)

    def solve(boxes: list[str]) -> lbfast.Batch:
        return lbfast.solve_many(boxes, words, prefer=preferred(args), workers=1, **options)

    def report(lines: list[str], start: int) -> _Report:
        return _report(lines, done + start + 1, solve, _json_line if args.json else _text_line)

    solve([])  # refuses bad options before any line is read
    done = 0
    with located(name_of(args.file)), opened(args.file) as file, _progress(file) as advance:
        for lines in _line_batches(file):
            # Each thread formats its own lines, so that formatting overlaps the other threads' searches.
            for part in map_chunks(report, lines, args.workers, None):
                tally.update(part.tally)
                for message in part.notes:
                    note(message)
                sys.stdout.write(part.output)
            sys.stdout.flush()
            done += len(lines)
            advance(done)
    note(f"{tally['solved']:,} solved, {tally['unsolved']:,} with no solution, {tally['bad']:,} bad")
    return BAD_INPUT if tally["bad"] else OK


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


def _json_line(number: int, line: str, kind: str, detail: Chain | str | None) -> str:
    record: dict[str, Any] = {"line": number, "input": line, "chain": detail if kind == "solved" else None}
    if kind == "bad":
        record["error"] = detail
    elif kind == "skipped":
        record["skipped"] = True
    return json.dumps(record) + "\n"


def _text_line(_: int, line: str, kind: str, detail: Chain | str | None) -> str:
    if kind in ("bad", "skipped"):
        return ""
    return f"{' '.join(line.split())}\t{' - '.join(detail) if detail else '(no solution)'}\n"


def _line_batches(file: Any) -> Iterator[list[str]]:
    """The stripped lines, in whatever amounts have arrived. An overlong line is cut, so memory is bounded."""
    try:
        stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(GZIP) else file
        decoder = codecs.getincrementaldecoder(evident_encoding(stream.peek(4096)) or "utf-8")("replace")
        newlines, unfinished = io.IncrementalNewlineDecoder(decoder, translate=True), ""
        while True:
            data = stream.read1(READ_SIZE)
            *lines, unfinished = (unfinished + newlines.decode(data, final=not data)).split("\n")
            unfinished = unfinished[: 2 * MAX_BOX_TEXT]
            if unfinished and not data:
                lines.append(unfinished)
            yield [line.strip(" \t\xa0\ufeff\x1a") if len(line) <= MAX_BOX_TEXT else line for line in lines]
            if not data:
                return
    except (EOFError, zlib.error, gzip.BadGzipFile, UnicodeError) as error:
        raise Error(f"the data is cut short or damaged ({error})") from None


@contextmanager
def _progress(file: Any) -> Iterator[Callable[[int], None]]:
    """A function to call with the number of lines done. On a terminal it moves a bar."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import Progress

    size = os.fstat(file.fileno()).st_size if file.seekable() else None
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task("0 lines", total=size)
        yield lambda lines: bar.update(
            task, description=f"{lines:,} lines", completed=file.tell() if size else 0
        )
