"""Word lists kept as JSON."""

from collections import Counter
from typing import Any

from lbfast._arrays import U32
from lbfast._errors import Error, shown
from lbfast._text import json_values
from lbfast.lexicon._columns import SAMPLE_ROWS, Row, table_entries
from lbfast.lexicon._spelling import is_word

WRAPPERS = ("words", "wordlist", "word_list", "dictionary", "entries", "data", "items")
FEW_KEYS = 20  # an object with more is taken to be keyed by word


def json_entries(text: str, skipped: Counter[str]) -> tuple[str, U32 | None]:
    """An entry a line and any ranks, from an array, an object, or one JSON value a line."""
    values = list(json_values(text))
    found = _unwrapped(values[0]) if len(values) == 1 else values
    if isinstance(found, dict):
        if all(isinstance(value, dict) for value in found.values()):
            found = [{**facts, "word": word} for word, facts in found.items()]
        else:
            found = list(found.items())
    if not isinstance(found, list):
        raise Error(f"the JSON must be an array or an object, not {shown(found)}")

    rows: list[Row]
    names: list[str] = []
    if found and all(isinstance(item, dict) for item in found):
        names = list(dict.fromkeys(name for item in found[:SAMPLE_ROWS] for name in item))[:FEW_KEYS]
        rows = [[_cell(item.get(name)) for name in names] for item in found]
    elif found and all(isinstance(item, tuple) for item in found):
        names, rows = ["word", "count"], [list(map(_cell, item)) for item in found]
    elif found and all(isinstance(item, list) for item in found):
        if all(isinstance(cell, str) and is_word(cell) for item in found[:SAMPLE_ROWS] for cell in item):
            raise Error("the JSON holds several arrays of words; keep the one that you mean")
        rows = [list(map(_cell, item)) for item in found]
    else:
        return "\n".join(item.replace("\n", " ") if isinstance(item, str) else "-" for item in found), None
    return table_entries(rows[:SAMPLE_ROWS], rows[SAMPLE_ROWS:], None, skipped, names)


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
