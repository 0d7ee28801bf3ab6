"""A puzzle: a box with its own words and answer, as the game publishes one."""

from __future__ import annotations

import datetime
import re
from dataclasses import dataclass
from typing import Any

from lbfast._errors import Error, located, shown
from lbfast._files import AnyPath, name_of
from lbfast.boxed._box import Box
from lbfast.boxed._rules import Chain
from lbfast.lexicon._lexicon import Lexicon
from lbfast.lexicon._spelling import typed_words


@dataclass(frozen=True)
class Puzzle:
    """A box, the words that it accepts, and where known its official answer, par and date."""

    __module__ = "lbfast"

    box: Box
    words: Lexicon
    solution: Chain | None = None
    par: int | None = None
    date: datetime.date | None = None

    @classmethod
    def load(cls, path: AnyPath) -> Puzzle:
        """Read the game's JSON, or a saved copy of its page. The path "-" is standard input."""
        from lbfast._text import json_values, read_text

        with located(name_of(path)):
            text = read_text(path)
            in_page = re.search(r"\bgameData\s*=\s*(?=\{)", text)
            if not in_page and not text.lstrip().startswith("{"):
                raise Error("this is neither the game's JSON nor a page with window.gameData in it")
            values = json_values(text, start=in_page.end() if in_page else 0)
            data = next(values)
            if not in_page and list(values):
                raise Error("this holds more than one puzzle")
            return cls(
                Box(_field(data, "sides", list, str)),
                Lexicon(_field(data, "dictionary", list)),
                typed_words("ourSolution", data.get("ourSolution") or ()) or None,
                _par(data.get("par")),
                _date(data.get("printDate")),
            )


def _field(data: dict[str, Any], name: str, *types: type) -> Any:
    if name not in data:
        raise Error(f'the puzzle has no "{name}"')
    if not isinstance(data[name], types):
        raise Error(f'"{name}" must be a list, not {shown(data[name])}')
    return data[name]


def _par(value: object) -> int | None:
    if value is None:
        return None
    if whole := re.fullmatch(r"([0-9]{1,4})(\.0*)?", str(value).strip()):
        return int(whole[1])
    raise Error(f'"par" must be a whole number, not {shown(value)}')


def _date(value: object) -> datetime.date | None:
    if not value:
        return None
    try:
        return datetime.date.fromisoformat(str(value).strip()[:10])
    except ValueError:
        raise Error(f'"printDate" must be written as 2024-11-07, not {shown(value)}') from None
