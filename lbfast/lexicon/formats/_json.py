"""Word lists kept as JSON."""

from typing import Any

from lbfast._errors import Error
from lbfast._io import json_values
from lbfast._messages import shown, warn
from lbfast.lexicon._spelling import is_word
from lbfast.lexicon.formats._columns import Row, cell, could_be_entry, is_header, roles_of, warn_of_doubt
from lbfast.lexicon.formats._entries import HEADER, NAME_COLUMNS, Entries, Request, as_lines
from lbfast.lexicon.formats._lines import OPENING_LINES
from lbfast.lexicon.formats._numbers import ranks_from, values_of

WRAPPERS = ("words", "wordlist", "word_list", "dictionary", "entries", "data", "items")
MOSTLY_WORDS = 0.8  # a list may have a few entries such as x-ray
FEW_KEYS = 20  # an object with more is taken to be keyed by word


def json_entries(text: str, request: Request) -> Entries:
    """The entries of an array, an object, or one JSON value a line."""
    values = list(json_values(text))
    found = _unwrapped(values[0]) if len(values) == 1 else values
    if isinstance(found, dict):
        if not all(isinstance(value, dict) for value in found.values()):
            return _from_rows(
                [[word, _cell(value)] for word, value in found.items()], ("word", "count"), request
            )
        found = [{**facts, "word": word} for word, facts in found.items()]
    if not isinstance(found, list):
        raise Error(f"the JSON must be an array or an object, not {shown(found)}")
    if found and all(isinstance(item, dict) for item in found):
        names = list(dict.fromkeys(name for item in found for name in item))[:FEW_KEYS]
        return _from_rows([[_cell(item.get(name)) for name in names] for item in found], names, request)
    if found and all(isinstance(item, list) for item in found):
        if _are_lists_of_words(found[:OPENING_LINES]) and not request.columns:
            raise Error(
                f"the JSON holds several arrays of words; keep the one that you mean, or {NAME_COLUMNS}"
            )
        rows: list[Row] = [list(map(_cell, item)) for item in found]
        if len(rows) > 1 and rows[0] and is_header(rows[0], rows[1:OPENING_LINES]):
            request.skipped[HEADER] += 1
            if any(could_be_entry(rows[0], at, rows[1:OPENING_LINES]) for at in range(len(rows[0]))):
                warn(
                    f"{shown(found[0])} was left out as a header; "
                    "if it is one, call the words' column 'word', and if not, mend its number"
                )
            return _from_rows(rows[1:], rows[0], request)
        return _from_rows(rows, (), request)
    return Entries(as_lines(item if isinstance(item, str) else "-" for item in found), None, "json")


def _are_lists_of_words(arrays: list[list[Any]]) -> bool:
    """Whether they hold only words, or mostly words and are too long or uneven to be a table's rows."""
    are_words = [isinstance(item, str) and is_word(item) for array in arrays for item in array]
    could_be_rows = len(set(map(len, arrays))) == 1 and len(arrays[0]) <= FEW_KEYS
    return sum(are_words) >= len(are_words) * (1 if could_be_rows else MOSTLY_WORDS)


def _from_rows(rows: list[Row], names: Row, request: Request) -> Entries:
    fullest = [row for row in rows if len(row) > 1 and all(row)][:OPENING_LINES]
    roles = roles_of(fullest or rows[:OPENING_LINES], names, request)
    words = [cell(row, roles.word) or "-" for row in rows]
    if roles.number is None or request.format == "ordered":
        return Entries(as_lines(words), None, "json", str(roles))
    values = values_of([cell(row, roles.number) for row in rows], words)
    warn_of_doubt(roles, values, f"the entry {shown(words[0])}")
    return Entries(as_lines(words), ranks_from(values, roles.role), "json", str(roles))


def _cell(value: object) -> str:
    return str(value).strip() if isinstance(value, (str, int, float)) and not isinstance(value, bool) else ""


def _unwrapped(value: Any) -> Any:
    """The word list inside an object that only wraps it or groups it."""
    if not isinstance(value, dict) or not value:
        return value
    inner = {key.lower(): item for key, item in value.items() if isinstance(item, (list, dict))}
    if len(value) <= FEW_KEYS:
        for key in WRAPPERS:
            if key in inner:
                return _unwrapped(inner[key])
    groups = list(value.values())
    if all(
        isinstance(group, list) and all(isinstance(w, str) and is_word(w) for w in group) for group in groups
    ):
        if len(value) == 1 or all(len(key) == 1 or key.isdigit() for key in value):
            return [word for group in groups for word in group]
        raise Error("the JSON has words both as keys and in arrays; keep the ones that you mean")
    if len(value) <= FEW_KEYS and len(inner) == 1 and isinstance(only := next(iter(inner.values())), list):
        return only
    return value
