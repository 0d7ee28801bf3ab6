"""Finds the puzzles in a file or a folder, and their dates. Their words are read only when one is wanted."""

import datetime
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from lbfast._errors import Error, located
from lbfast._io import FilePath, json_items, json_values, name_of, read_text
from lbfast._limits import MAX_TEXT_BYTES
from lbfast._messages import is_command, option, plural, shown

DATE_FORMS = ("%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%B %d, %Y", "%b %d, %Y", "%d %B %Y", "%d %b %Y")
IN_PAGE = re.compile(r"\bgameData\s*=\s*(?=\{)")
PUZZLE_FILE = re.compile(r"(?i)[^.].*\.(jsonl?|ndjson|html?)(\.gz|\.xz|\.bz2)?")
WRAPPERS = "puzzles puzzle games game gamedata days archive data entries items results".split()
NOTES = "meta metadata info about comment description title name source license schema version count".split()
DATE_IN_NAME = re.compile(r"\d{4}-\d\d-\d\d")
LISTED_SPANS = 6  # of days, in a message


class Entry(NamedTuple):
    """What should be a puzzle, or else the Error from reading it."""

    data: Any
    line: int  # where its outermost object starts
    keys: str = ""  # that lead to it from there
    file: str = ""
    is_alone: bool = True  # in that file

    @property
    def date(self) -> datetime.date | None:
        """Its own, or else the one in its key, or in the name of a file that has no other."""
        if is_puzzle(self.data) and (own := self.data.get("printDate")):
            return read_date(own)
        named = DATE_IN_NAME.findall(self.keys or (Path(self.file).name if self.is_alone else ""))
        return read_date(named[-1]) if named else None

    def cause(self, error: Error) -> str:
        """`error` in this entry, with its keys but not its line."""
        cause = str(error).removeprefix(f"line {self.line}, ")
        return f"at {self.keys}: {cause}" if self.keys else cause

    def failure(self, error: Error) -> Error:
        place = f"{self.file}: line {self.line}" if self.file else f"line {self.line}"
        return Error(f"{place}: {self.cause(error)}")


def entries_at(path: FilePath) -> Iterator[Entry]:
    """A folder is an archive of the files in it, taken by name."""
    if name_of(path) and Path(path).is_dir():
        files = sorted(file for file in Path(path).iterdir() if PUZZLE_FILE.fullmatch(file.name))
        if not files:
            raise Error(f"{name_of(path)}: the folder has no .json, .jsonl or .html file")
        return chain.from_iterable(map(entries_at, files))
    with located(name_of(path)):
        return entries_in(read_text(path, MAX_TEXT_BYTES), name_of(path))


def entries_in(text: str, file: str = "") -> Iterator[Entry]:
    """Those of an archive, or the one of a saved page."""
    if text.lstrip()[:1] in "[{":
        members = ((item.line, *member) for item in json_items(text) for member in members_of(item.value))
        head = list(islice(members, 2))
        return (Entry(data, line, keys, file, len(head) < 2) for line, keys, data in chain(head, members))
    if not (in_page := IN_PAGE.search(text)):
        raise Error("this is neither the game's JSON nor a page with window.gameData in it")
    return iter([Entry(next(json_values(text, start=in_page.end())), 1, "", file)])


def entry_for(entries: list[Entry], date: datetime.date | None) -> Entry:
    """The entry of that day, or the only one. If there is none, a bad entry may be why, so it is given."""
    matches = [entry for entry in entries if date in (None, entry.date)]
    if matches and all(entry.data == matches[0].data for entry in matches):
        return matches[0]
    if matches and date:
        raise Error(f"this holds {len(matches)} different puzzles for {date}")
    if bad := next((entry for entry in entries if not is_puzzle(entry.data)), None):
        return bad
    held = plural(len(entries), "puzzle")
    if not entries:
        raise Error("this holds no puzzle")
    if unread := [own for entry in entries if (own := entry.data.get("printDate")) and not entry.date]:
        raise Error(f'"printDate" is {shown(unread[0])}, and not written as 2024-11-07')
    if not (dates := [entry.date for entry in entries if entry.date]):
        reader = "`lbfast batch`" if is_command() else "Puzzle.load_all"
        raise Error(f"this holds {held} with no date to choose by; {reader} reads all")
    wish = f"none is for {date}" if date else f"choose one with {option('date')}"
    raise Error(f"this holds {held}, for {spans_of(dates)}; {wish}")


def spans_of(dates: Iterable[datetime.date], every: bool = False) -> str:
    """As in "2027-01-01 to 2027-01-05, 2027-02-01". Unless `every` is wanted, a long list is cut."""
    spans: list[list[datetime.date]] = []
    for date in sorted(set(dates)):
        if spans and (date - spans[-1][-1]).days == 1:
            spans[-1][1:] = [date]
        else:
            spans.append([date])
    texts = [" to ".join(map(str, span)) for span in spans]
    return ", ".join(
        texts if every or len(texts) <= LISTED_SPANS else [*texts[: LISTED_SPANS - 1], "...", texts[-1]]
    )


def members_of(value: Any, keys: str = "") -> list[tuple[str, Any]]:
    """`value`; or if it holds puzzles, as by date, each of its members with its keys.

    A member with no puzzle in it is a bad entry, unless its own key or the puzzles' shows that it is a note.
    """
    if not _holds_puzzles(value) or is_puzzle(value):
        return [] if keys and value == [] else [(keys, value)]
    members = list(value.items() if isinstance(value, dict) else enumerate(value))
    is_wrapper = any(str(key).lower() in WRAPPERS and _holds_puzzles(item) for key, item in members)
    return [
        entry
        for key, item in members
        if _holds_puzzles(item) or not (is_wrapper or str(key).lower().lstrip("_$") in NOTES)
        for entry in members_of(item, f"{keys}[{shown(key)}]")
    ]


def is_puzzle(value: Any) -> bool:
    return isinstance(value, dict) and "sides" in value


def _holds_puzzles(value: Any) -> bool:
    members = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return is_puzzle(value) or any(map(_holds_puzzles, members))


def read_date(value: object) -> datetime.date | None:
    day = re.sub(r"[T ]\d\d?:\d\d.*", "", str(value).strip())
    for form in DATE_FORMS:
        try:
            return datetime.datetime.strptime(day, form).date()
        except ValueError:
            continue
    return None
