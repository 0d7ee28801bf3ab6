"""A site with a puzzle for each day, as plain files."""

import datetime
import json
from collections.abc import Iterable
from typing import Any

from lbfast._errors import Error
from lbfast.boxed import Game, Vocabulary, check, solve, words_for
from lbfast.boxed.setting import Entry, Puzzle, par_of, puzzle_fields, puzzle_in
from lbfast.lexicon import Lexicon, typed_words
from lbfast.views._pages import site_page
from lbfast.views._wording import Wording

Day = dict[str, Any]  # the game's JSON, as page/site/days.js describes it

DAYS_FOLDER = "days/"


def days_of(entries: Iterable[Entry], until: datetime.date) -> dict[datetime.date, Day]:
    """In order. Each has been checked, so that no player meets a day that cannot be won."""
    days: dict[datetime.date, Day] = {}
    for entry in entries:
        if entry.date and entry.date > until:
            continue
        puzzle = puzzle_in(entry)
        try:
            if not puzzle.date:
                raise Error('the puzzle has no "printDate"; `lbfast generate --first-date` gives each one')
            if days.setdefault(puzzle.date, day := _day(puzzle)) != day:
                raise Error(f"this is a second puzzle for {puzzle.date}")
        except Error as error:
            raise entry.failure(error) from None
    return dict(sorted(days.items()))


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


def site_files(days: dict[datetime.date, Day], title: str | None, wording: Wording) -> dict[str, bytes]:
    """By path. The page comes last, so that it never offers a day that is not there yet."""
    texts = {
        f"{DAYS_FOLDER}{date}.json": json.dumps(day, ensure_ascii=False, separators=(",", ":"))
        for date, day in days.items()
    }
    boxes = {str(date): " ".join(day["sides"]) for date, day in days.items()}
    texts |= {"wording.json": wording.text, "index.html": site_page(boxes, title, wording)}
    return {name: text.encode(errors="replace") for name, text in texts.items()}
