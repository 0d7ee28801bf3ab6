"""Word lists kept as JSON. Each is seen as a table, by fixed rules, and its columns are named as any are."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import Any, NamedTuple

from lbfast._errors import Error
from lbfast._io import json_values
from lbfast._messages import option, shown
from lbfast.lexicon.formats._columns import header_of
from lbfast.lexicon.formats._names import WORD_NAMES, explains, plain_name
from lbfast.lexicon.formats._numbers import ranks_from, values_of
from lbfast.lexicon.formats._source import HEADER, Entries, Source, as_lines, without_first
from lbfast.lexicon.formats._tables import MOST_COLUMNS, Roles, Row
from lbfast.lexicon.text import Reading, is_word

WRAPPERS = (*WORD_NAMES, "entries", "data", "items")
FEW_KEYS = 20  # an object with more is keyed by word
HEADER_SAMPLE = 50


class JsonTable(NamedTuple):
    columns: list[list[str]]
    names: Row = ()
    is_keyed: bool = False  # by its words, which are the first column
    aside: tuple[Any, ...] = ()  # arrays that may hold words that the chosen column lacks
    header_rows: int = 0
    doubt: str | None = None  # of those

    def sample(self, size: int) -> list[Row]:
        """The first rows with every cell filled, if there are any."""
        rows = list(islice(zip_longest(*self.columns, fillvalue=""), HEADER_SAMPLE * size))
        return [*([row for row in rows if all(row)] or rows)[:size]]

    def word_outside(self, column: int) -> str | None:
        chosen = set(self.columns[column]) if self.aside and self.columns else ()
        words = (text for text in strings_in(list(self.aside)) if len(text) > 1 and is_word(text))
        return next((word for word in words if word not in chosen), None)


def json_table(source: Source, reading: Reading) -> JsonTable:
    """The table for an array, an object, or one JSON value a line. The source keeps it."""
    key = "json", reading.encoding, reading.skip_lines
    if key not in source.kept:
        values = list(
            json_values(without_first(source.text(reading.encoding), reading.skip_lines or 0).decode())
        )
        source.kept[key] = _as_table(values[0] if len(values) == 1 else values)
    table: JsonTable = source.kept[key]
    return table


def json_entries(table: JsonTable, reading: Reading, skipped: Counter[str]) -> Entries:
    roles = Roles.named(reading.columns or "word")
    if roles.width > max(len(table.columns), 1):
        raise Error(f"{option('columns')} names {roles.width} columns, and the JSON has {len(table.columns)}")
    skipped[HEADER] += table.header_rows
    words = table.columns[roles.word] if table.columns else []
    if roles.number is None:
        return Entries(as_lines(words), skipped, None, True)
    cells = (table.columns[roles.number] + [""] * len(words))[: len(words)]
    return Entries(as_lines(words), skipped, ranks_from(values_of(cells, words), roles.role), True)


def _as_table(value: Any) -> JsonTable:
    if isinstance(value, dict):
        return _object_as_table(value)
    if not isinstance(value, list):
        raise Error(f"the JSON must be an array or an object, not {shown(value)}")
    kinds = set(map(type, value))
    if kinds and all(issubclass(kind, dict) for kind in kinds):
        names = list(dict.fromkeys(name for item in value for name in item))
        columns = [[item.get(name) for item in value] for name in names[:MOST_COLUMNS]]
        aside = [column for name, column in zip(names, columns) if plain_name(name) in WRAPPERS]
        return JsonTable([list(map(_cell, column)) for column in columns], names, aside=tuple(aside))
    if kinds != {list}:
        return JsonTable(
            [value if kinds == {str} else list(map(_cell, value))], aside=(value,) * (kinds != {str})
        )
    rows = [list(map(_cell, item[:MOST_COLUMNS])) for item in value if item]
    header_rows, doubt = header_of(rows[:HEADER_SAMPLE], is_prose=False) if len(rows) > 1 else (0, None)
    columns = list(map(list, zip_longest(*rows[header_rows:], fillvalue="")))
    is_table = len(set(map(len, value))) == 1 and len(value[0]) <= FEW_KEYS
    names = value[header_rows - 1] if header_rows else []
    return JsonTable(
        columns,
        list(map(_cell, names)),
        False,
        () if is_table else (value[header_rows:],),
        header_rows,
        doubt,
    )


def _object_as_table(found: dict[str, Any]) -> JsonTable:
    """An object groups words under letters or lengths, or wraps them under a name, or is keyed by word."""
    members = list(found.items())
    arrays = [(key, item) for key, item in members if isinstance(item, list)]
    if len(arrays) == len(members) and all(len(key) == 1 or key.isdigit() for key in found):
        return _as_table([item for _, array in arrays for item in array])
    if len(members) <= FEW_KEYS and (inner := _wrapped(members)) is not None:
        aside = tuple(item for key, item in arrays if item is not inner and not explains(plain_name(key)))
        if not (isinstance(inner, list) and all(isinstance(item, str) for item in inner)):
            table = _as_table(inner)
            return table._replace(aside=table.aside + aside)
        # Each array is a column, but only one as long as the words can go with them.
        names = [
            "word" if array is inner else key if len(array) == len(inner) else "notes"
            for key, array in arrays
        ]
        return JsonTable([list(map(_cell, array)) for _, array in arrays], names, aside=aside)
    if members and all(isinstance(item, dict) for _, item in members):
        return _as_table([{"word": word, **facts} | {"word": word} for word, facts in members])
    facts = [_cell(next(iter(item), "") if isinstance(item, list) else item) for _, item in members]
    return JsonTable([[word for word, _ in members], facts], is_keyed=True)


def _wrapped(members: list[tuple[str, Any]]) -> Any:
    """The member with a well-known name, or else the array with most words if it has more than a few."""
    for key, item in members:
        if plain_name(key) in WRAPPERS and isinstance(item, (list, dict)):
            return item
    arrays = [item for _, item in members if isinstance(item, list)]
    sizes = [sum(map(is_word, strings_in(array))) for array in arrays]
    return arrays[sizes.index(max(sizes))] if arrays and max(sizes) >= len(arrays) else None


def strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, (list, dict)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item)


def _cell(value: object) -> str:
    return str(value).strip() if isinstance(value, (str, int, float)) and not isinstance(value, bool) else ""
