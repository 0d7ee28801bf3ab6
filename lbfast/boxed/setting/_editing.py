"""Changes the days of an archive, and leaves the rest of its text as it is."""

import dataclasses
import datetime
import json
from collections.abc import Iterable
from typing import Any

from lbfast._errors import Error
from lbfast._io import json_items
from lbfast.boxed.game import Game, Vocabulary, own_words
from lbfast.boxed.search import search
from lbfast.boxed.setting._answers import Answers
from lbfast.boxed.setting._archive import Entry, is_puzzle, members_of
from lbfast.boxed.setting._puzzle import Puzzle, puzzle_fields, puzzle_in
from lbfast.lexicon import Lexicon, as_lexicon, given_words, spelling_of

WORD_KEYS = ("dictionary", "ourSolution", "commonRank", "wordRanks")
OTHER_KEYS = ("sides", "par", "foldAccents", "respell")  # not the date, which may be written in any way
BANNED, ALLOWED = "bannedWords", "allowedWords"  # keys that tell later edits what was decided


@dataclasses.dataclass(eq=False)
class Day:
    puzzle: Puzzle
    data: dict[str, Any]  # its JSON, within that of its archive
    is_changed: bool = False

    def become(self, puzzle: Puzzle, keys: Iterable[str] = (*WORD_KEYS, *OTHER_KEYS)) -> None:
        self.puzzle, self.is_changed = dataclasses.replace(puzzle, date=self.puzzle.date), True
        fields = puzzle_fields(puzzle, in_capitals=True)
        for key in keys:
            if key in fields:
                self.data[key] = fields[key]
            else:
                self.data.pop(key, None)

    def ban(self, words: Iterable[str]) -> list[str]:
        """It returns those that the day had. Its answer may now be wrong."""
        return self._rule_on(self._fitting(self.puzzle.words, words), BANNED)

    def allow(self, words: Iterable[str]) -> list[str]:
        """It returns those that fit the day, and are new to it."""
        new = [word for word in words if word not in self.puzzle.words]
        return self._rule_on(self._fitting(self.puzzle.words | new, new), ALLOWED) if new else []

    def _fitting(self, lexicon: Lexicon, words: Iterable[str]) -> list[str]:
        spelled = set(map(spelling_of(lexicon), words))
        fitting = search.playable(Game(self.puzzle.box, Vocabulary(lexicon))) if spelled else []
        return [word for word in fitting if word in spelled]

    def _rule_on(self, words: list[str], key: str) -> list[str]:
        if words:
            lexicon = self.puzzle.words - words if key == BANNED else self.puzzle.words | words
            self.become(dataclasses.replace(self.puzzle, words=lexicon), WORD_KEYS)
            self.record(key, words)
        return words

    def record(self, key: str, words: Iterable[str]) -> None:
        self.data[key], self.is_changed = sorted({*self.ruled(key), *words}), True

    def ruled(self, key: str) -> tuple[str, ...]:
        return given_words(key, self.data.get(key) or ())

    def forget(self, key: str, words: Iterable[str]) -> None:
        """Take back an earlier ban, or an earlier allowing."""
        if forgotten := {*self.ruled(key)} & {*map(spelling_of(self.puzzle.words), words)}:
            self.data[key], self.is_changed = sorted({*self.ruled(key)} - forgotten), True


class Archive:
    """The `days` of an archive's text, in its order."""

    def __init__(self, text: str, name: str) -> None:
        self._text, self._items = text, list(json_items(text))
        self._days_of_item = [
            [
                Day(puzzle_in(Entry(data, item.line, keys, name, False)), data)
                for keys, data in members_of(item.value)
            ]
            for item in self._items
        ]
        self.days = [day for days in self._days_of_item for day in days]
        self.added = list[Day]()
        if not self.days:
            raise Error(f"{name} holds no puzzle")

    def on(self, date: datetime.date) -> list[Day]:
        return [day for day in self.days if day.puzzle.date == date]

    def ruled(self, key: str) -> set[str]:
        return {word for day in self.days for word in day.ruled(key)}

    def unrecorded(self, key: str, words: Iterable[str]) -> set[str]:
        return set(map(spelling_of(self.days[-1].puzzle.words), words)) - self.ruled(key)

    def record(self, key: str, words: Iterable[str], day: Day) -> None:
        """Record in `day` those that no day records, so that days which are added later follow them."""
        if new := self.unrecorded(key, words):
            day.record(key, new)

    def add(self, puzzle: Puzzle) -> Day:
        if not is_puzzle(self._items[-1].value):
            raise Error("days can be added only to an archive with one on each line, or in a plain array")
        self.days.append(day := Day(puzzle, puzzle_fields(puzzle, in_capitals=True), True))
        self.added.append(day)
        return day

    def find_another_answer(self, day: Day, avoid: Iterable[str], max_rank: int | None) -> bool:
        """Give the day one among its own words, as short as the one that it had. Whether there is one."""
        puzzle = day.puzzle
        answers = Answers(
            Vocabulary(as_lexicon(own_words(puzzle))), len(puzzle.solution or ()), (), avoid, max_rank
        )
        answers.use(word for other in self.days if other is not day for word in other.puzzle.solution or ())
        answers.use(day.ruled(BANNED))
        if answer := answers.best_for(puzzle.box):
            day.become(dataclasses.replace(puzzle, solution=answer), WORD_KEYS)
        return bool(answer)

    def text(self) -> str:
        pieces, done = [], 0
        for item, days in zip(self._items, self._days_of_item):
            if any(day.is_changed for day in days):
                pieces += [self._text[done : item.start], json.dumps(item.value, ensure_ascii=False)]
                done = item.stop
        last = self._items[-1]
        gap = ",\n" if self._text[last.stop :].strip() else "\n"  # in an array, a bracket follows
        added = [gap + json.dumps(day.data, ensure_ascii=False) for day in self.added]
        return "".join([*pieces, self._text[done : last.stop], *added, self._text[last.stop :] or "\n"])
