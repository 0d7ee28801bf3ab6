"""A site with a puzzle for each day, as plain files."""

import datetime
import html
import json
import re
from collections.abc import Iterable
from typing import Any

from lbfast._errors import Error, located
from lbfast._io import FilePath, Folder, json_values, read_text
from lbfast._messages import option, plural
from lbfast.boxed import Box, Game, Vocabulary, check, solve, words_for
from lbfast.boxed.setting import Entry, Puzzle, par_of, puzzle_fields, puzzle_in, sides_as_set, spans_of
from lbfast.lexicon import Lexicon, typed_words
from lbfast.views._pages import site_page
from lbfast.views._wording import Wording, title_in

Day = dict[str, Any]  # the game's JSON, as page/site/days.js describes it
Days = dict[datetime.date, Day]

PAGE, WORDING, CALENDAR, DAY = "index.html", "wording.json", "days.json", "days/{}.json"
DAY_NAME = re.compile(r"days/(\d{4}-\d\d-\d\d)\.json")
EARLIEST_ZONE = datetime.timezone(datetime.timedelta(hours=14))


class Site:
    """A folder that may hold a site already. Nothing in it changes until `write`."""

    def __init__(self, path: FilePath) -> None:
        self._folder, self._files = Folder(path), dict[str, bytes | None]()
        self._latest_past = datetime.datetime.now(EARLIEST_ZONE).date()
        names = filter(None, map(DAY_NAME.fullmatch, self._folder.names))
        self.boxes = {datetime.date.fromisoformat(name[1]): self._box_in(name[0]) for name in names}

    def _text_of(self, name: str) -> str | None:
        with located(str(self._folder.root / name)):
            return read_text(self._folder.root / name) if name in self._folder.names else None

    def _box_in(self, name: str) -> Box:
        text = self._text_of(name) or ""
        with located(str(self._folder.root / name)):
            day = next(json_values(text), None)
            return Box(day.get("sides", "") if isinstance(day, dict) else "")

    def add(self, days: Days, replace_past: bool) -> None:
        boxes = {date: Box(day["sides"]) for date, day in days.items()}
        replaced = [
            date
            for date in boxes.keys() & self.boxes.keys()
            if date <= self._latest_past and sides_as_set(boxes[date]) != sides_as_set(self.boxes[date])
        ]
        if replaced and not replace_past:
            raise Error(
                f"this would give another box to {plural(len(replaced), 'day')} that people may have played, "
                f"{spans_of(replaced)}, and wipe their progress; {option('replace_past')} allows it"
            )
        self.boxes |= boxes
        self._files |= {DAY.format(date): _as_json(day) for date, day in days.items()}

    def remove_after(self, last: datetime.date, past_too: bool) -> list[datetime.date]:
        gone = [date for date in self.boxes if date > last and (past_too or date > self._latest_past)]
        self.boxes = {date: box for date, box in self.boxes.items() if date not in gone}
        self._files |= dict.fromkeys(map(DAY.format, gone))
        return gone

    def write(self, title: str | None, wording: Wording | None, withheld: list[datetime.date]) -> None:
        """With no `title` or `wording`, the site keeps its own. `withheld` days are still to be published."""
        old_text = self._text_of(WORDING)
        with located(str(self._folder.root)):
            title = self._title(old_text) if title is None else title
        with located(str(self._folder.root / WORDING)):
            wording = wording or Wording(old_text)
        calendar = {
            "boxes": {str(date): str(box) for date, box in sorted(self.boxes.items())},
            "withheld": sorted({str(date) for date in withheld if date not in self.boxes}),
            "title": title,
        }
        texts = {WORDING: wording.text} if wording.text != old_text else {}
        texts[PAGE] = site_page(title, wording)
        files = {name: text.encode(errors="replace") for name, text in texts.items()}
        # The calendar follows the days, so that it never offers one that is not there yet.
        self._folder.update(self._files | {CALENDAR: _as_json(calendar)} | files)

    def _title(self, wording: str | None) -> str | None:
        """The one that was given before, if any. Release 0.4.0 kept it only in the page."""
        if calendar := self._text_of(CALENDAR):
            kept = next(json_values(calendar), None)
            title = kept.get("title") if isinstance(kept, dict) else None
            return title if isinstance(title, str) else None
        found = re.search(r"(?s)<title>(.*?)</title>", self._text_of(PAGE) or "")
        return None if not found or html.unescape(found[1]) == title_in(wording) else html.unescape(found[1])


def _as_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def days_of(entries: Iterable[Entry], until: datetime.date) -> tuple[Days, list[datetime.date]]:
    """The days up to `until`, each checked so that it can be won; and the dates of the later ones."""
    days, later = Days(), []
    for entry in entries:
        if entry.date and entry.date > until:
            later.append(entry.date)
            continue
        puzzle = puzzle_in(entry)
        try:
            if not puzzle.date:
                raise Error('the puzzle has no "printDate"; `lbfast generate --first-date` gives each one')
            if days.setdefault(puzzle.date, day := _day(puzzle)) != day:
                raise Error(f"this is a second puzzle for {puzzle.date}")
        except Error as error:
            raise entry.failure(error) from None
    return days, later


def _day(puzzle: Puzzle) -> Day:
    """A puzzle with no answer or no par is given one. The page has no use for ranks."""
    box, words = puzzle.box, words_for(puzzle, Lexicon.default())
    answer = typed_words("ourSolution", puzzle.solution or solve(box, words) or (), words)
    if not answer:
        raise Error(f"the puzzle for {puzzle.date} has no solution")
    shortest = min(3, *map(len, answer))
    if problems := check(box, answer, words, min_length=shortest).problems:
        raise Error(f"the answer for {puzzle.date} is wrong: {problems[0]}")
    par = puzzle.par or par_of(Game(box, Vocabulary(words)), len(answer))
    fields = puzzle_fields(Puzzle(box, words, answer, par, puzzle.date))
    return {name: value for name, value in fields.items() if name not in ("commonRank", "wordRanks")}
