"""Word lists kept as JSON. Each becomes a table, whose columns are judged as any other's are."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from lbfast._errors import Error
from lbfast._io import json_values
from lbfast._messages import shown
from lbfast.lexicon._spelling import is_word
from lbfast.lexicon.formats._columns import WORD_NAMES, Row, cell, roles_of, split_header, steady
from lbfast.lexicon.formats._entries import (
    EVERY_WORD,
    HEADER,
    NAME_COLUMNS,
    Doubt,
    Entries,
    Request,
    as_lines,
)
from lbfast.lexicon.formats._lines import MOST_FIELDS, OPENING_LINES
from lbfast.lexicon.formats._numbers import ranks_from, values_of

WRAPPERS = (*WORD_NAMES, "wordlist", "word_list", "dictionary", "entries", "data", "items")
FEW_KEYS = 20  # an object with more is keyed by word


def json_entries(text: str, request: Request) -> Entries:
    """The entries of an array, an object, or one JSON value a line."""
    values = list(json_values(text))
    if request.format == "words":
        return Entries(as_lines(_strings_in(values)), None, "words")
    rows, names = _as_table(values[0] if len(values) == 1 else values, request)
    if not rows:
        return Entries(b"", None, "json")
    fullest = [row for row in rows if len(row) > 1 and all(row)][:OPENING_LINES]
    roles = steady(lambda some: roles_of(some, names, request), fullest or rows[:OPENING_LINES])
    request.doubts.extend(filter(None, [roles.doubt]))
    words = [cell(row, roles.word or 0) for row in rows]
    columns = str(roles) if names or len(rows[0]) > 1 else None
    if roles.number is None or request.format == "ordered":
        return Entries(as_lines(words), None, "json", columns)
    numbers = values_of([cell(row, roles.number) for row in rows], words)
    return Entries(as_lines(words), ranks_from(numbers, roles.role), "json", columns)


def _as_table(value: Any, request: Request) -> tuple[list[Row], Row]:
    """The rows, and the names of their columns."""
    if isinstance(value, dict):
        return _object_as_table(value, request)
    if not isinstance(value, list):
        raise Error(f"the JSON must be an array or an object, not {shown(value)}")
    if value and all(isinstance(item, dict) for item in value):
        names = list(dict.fromkeys(name for item in value for name in item))[:MOST_FIELDS]
        return [[_cell(item.get(name)) for name in names] for item in value], names
    if not (value and all(isinstance(item, list) for item in value)):
        return [[item if isinstance(item, str) else "-"] for item in value], ()
    rows: list[Row] = [list(map(_cell, item)) for item in value]
    if len(set(map(len, rows))) > 1 or len(rows[0]) > FEW_KEYS:
        _doubt_other_arrays([list(row[1:]) for row in rows], request)
    count, doubt = split_header(rows[:OPENING_LINES], request) if len(rows) > 1 else (0, None)
    request.skipped[HEADER] += count
    request.doubts.extend(filter(None, [doubt]))
    return rows[count:], rows[count - 1] if count else ()


def _object_as_table(found: dict[str, Any], request: Request) -> tuple[list[Row], Row]:
    """An object groups words under letters or lengths, or wraps them under a name, or is keyed by word."""
    arrays = {key: item for key, item in found.items() if isinstance(item, list)}
    if len(arrays) == len(found) and all(len(key) == 1 or key.isdigit() for key in found):
        return _as_table([item for array in arrays.values() for item in array], request)
    if len(found) <= FEW_KEYS and request.format != "definitions":
        sizes = {key: sum(map(is_word, _strings_in(array))) for key, array in arrays.items()}
        named = [
            key for key, item in found.items() if key.lower() in WRAPPERS and isinstance(item, (list, dict))
        ]
        if named or 0 < len(arrays) <= max(sizes.values(), default=0):
            inner = found[named[0] if named else max(sizes, key=sizes.__getitem__)]
            if request.columns and len(arrays) > 1:
                return [list(map(_cell, row)) for row in zip_longest(*arrays.values())], list(arrays)
            _doubt_other_arrays([array for array in arrays.values() if array is not inner], request)
            beside = {
                key: array for key, array in arrays.items() if len(array) == len(inner) and not sizes[key]
            }
            if beside and isinstance(inner, list) and all(isinstance(item, str) for item in inner):
                return [list(map(_cell, row)) for row in zip(inner, *beside.values())], ["word", *beside]
            return _as_table(inner, request)
    if found and all(isinstance(item, dict) for item in found.values()):
        return _as_table([{**facts, "word": word} for word, facts in found.items()], request)
    rows: list[Row] = [
        [word, _cell(next(iter(item), "") if word in arrays else item)] for word, item in found.items()
    ]
    return rows, ("word", "count")


def _doubt_other_arrays(arrays: list[list[Any]], request: Request) -> None:
    words = (text for text in _strings_in(arrays) if len(text) > 1 and is_word(text))
    if not request.columns and (word := next(words, None)):
        request.doubts.append(
            Doubt(f"its arrays hold other words, as {shown(word)}", f"{NAME_COLUMNS}, or {EVERY_WORD}")
        )


def _strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, (list, dict)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings_in(item)


def _cell(value: object) -> str:
    return str(value).strip() if isinstance(value, (str, int, float)) and not isinstance(value, bool) else ""
