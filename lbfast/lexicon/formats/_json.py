"""Word lists kept as JSON. Each is seen as a table, by fixed rules, and its columns are named as any are."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from typing import Any, NamedTuple

from lbfast._errors import Error
from lbfast._io import json_values
from lbfast._messages import option, shown
from lbfast.lexicon.formats._columns import header_of
from lbfast.lexicon.formats._names import WORD_NAMES, explains, is_known, is_word_name, plain_name
from lbfast.lexicon.formats._numbers import ranks_from, values_of
from lbfast.lexicon.formats._source import HEADER, Entries, Source, as_lines, without_first
from lbfast.lexicon.formats._tables import MOST_COLUMNS, Roles, Row, cell
from lbfast.lexicon.text import Reading, is_word

WRAPPERS = (*WORD_NAMES, "entries", "data", "items")
FEW_KEYS = 20  # an object with more is keyed by word
HEADER_SAMPLE = 50
SHARED_KEYS = 1.5  # objects for each key, on average, from which the keys are the names of fields

Members = list[tuple[str, Any]]


class JsonTable(NamedTuple):
    columns: list[list[str]]
    names: Row = ()
    is_keyed: bool = False  # by its words, which are the first column
    aside: tuple[Any, ...] = ()  # values that no name explains, and that may hold words
    header_rows: int = 0
    doubt: str | None = None  # of those

    def sample(self, size: int) -> list[Row]:
        """The first rows with every cell filled, if there are any."""
        rows = list(islice(zip_longest(*self.columns, fillvalue=""), HEADER_SAMPLE * size))
        return [*([row for row in rows if all(row)] or rows)[:size]]

    def words_aside(self, taken: list[str]) -> list[str]:
        known = set(taken)
        texts = dict.fromkeys(strings_in(list(self.aside)))
        return [text for text in texts if text not in known and is_word(text)]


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
    entries = Entries(as_lines(words), skipped, None, True)
    if roles.number is None:
        return entries
    values = values_of((table.columns[roles.number] + [""] * len(words))[: len(words)], words)
    return entries._replace(
        ranks=ranks_from(values, roles.role),
        counts=values if roles.role == "count" else None,
        counts_name=plain_name(cell(table.names, roles.number)),
    )


def _as_table(value: Any) -> JsonTable:
    if isinstance(value, dict):
        return _object_as_table(list(value.items()))
    if not isinstance(value, list):
        raise Error(f"the JSON must be an array or an object, not {shown(value)}")
    kinds = set(map(type, value))
    if kinds and all(issubclass(kind, dict) for kind in kinds):
        if len(value) == 1 or _are_records(value):
            return _records_as_table(value)
        return _keyed(_joined(value))
    if kinds == {str}:
        return JsonTable([value])
    if kinds != {list}:
        return JsonTable([list(map(_cell, value))], aside=(value,))
    rows = [list(map(_cell, item[:MOST_COLUMNS])) for item in value if item]
    header_rows, doubt = header_of(rows[:HEADER_SAMPLE], is_prose=False) if len(rows) > 1 else (0, None)
    columns = list(map(list, zip_longest(*rows[header_rows:], fillvalue="")))
    is_table = len(set(map(len, value))) == 1 and len(value[0]) <= FEW_KEYS
    names = list(map(_cell, value[header_rows - 1])) if header_rows else []
    return JsonTable(columns, names, False, () if is_table else (value[header_rows:],), header_rows, doubt)


def _are_records(objects: list[dict[str, Any]]) -> bool:
    """Whether their keys name fields. If not, they are groups of words."""
    keys = set(chain.from_iterable(objects))
    if sum(map(len, objects)) >= SHARED_KEYS * len(keys):
        return True
    has_word = any(is_word_name(key) and isinstance(item, str) for key, item in objects[0].items())
    return len(keys) <= FEW_KEYS and (has_word or all(is_known(plain_name(key)) for key in keys))


def _records_as_table(records: list[dict[str, Any]]) -> JsonTable:
    names = list(dict.fromkeys(chain.from_iterable(records)))
    columns = [[record.get(name) for record in records] for name in names[:MOST_COLUMNS]]
    aside = [column for name, column in zip(names, columns) if plain_name(name) in WRAPPERS]
    return JsonTable([list(map(_cell, column)) for column in columns], names, aside=tuple(aside))


def _joined(groups: list[dict[str, Any]]) -> Members:
    return [member for group in groups for member in group.items()]


def _object_as_table(members: Members) -> JsonTable:
    """An object wraps the words, or groups them, or is keyed by word or by row."""
    items = [item for _, item in members]
    are_labels = all(len(key) == 1 or key.isdigit() for key, _ in members)  # letters, lengths or bands
    if are_labels and all(isinstance(item, list) for item in items):
        return _as_table(list(chain.from_iterable(items)))
    if all(key.isdigit() for key, _ in members) and not all(isinstance(item, dict) for item in items):
        return _as_table(items)
    if len(members) <= FEW_KEYS and (table := _unwrapped(members)):
        return table
    if not all(isinstance(item, dict) for item in items):
        return _keyed(members)
    if not _are_records(items):
        joined = _joined(items)
        are_groups = are_labels or len(members) <= FEW_KEYS or len(joined) > FEW_KEYS * len(members)
        return _object_as_table(joined) if are_groups else _keyed(members)
    if 2 * sum(is_word(key) for key, _ in members) < len(members) and any(map(is_word_name, items[0])):
        return _records_as_table(items)
    return _keyed(members)


def _keyed(members: Members) -> JsonTable:
    items = [item for _, item in members]
    if all(isinstance(item, dict) for item in items) and _are_records(items):
        return _records_as_table([{"word": word, **facts} | {"word": word} for word, facts in members])
    facts = [_cell(next(iter(item), "") if isinstance(item, list) else item) for item in items]
    aside = [item for item in items if isinstance(item, (list, dict))]
    return JsonTable([[word for word, _ in members], facts], is_keyed=True, aside=tuple(aside))


def _unwrapped(members: Members) -> JsonTable | None:
    """The table of the member with a well-known name, or else of the only array that has words."""
    members = [(key, _as_array(item)) for key, item in members]
    arrays = [(key, item) for key, item in members if isinstance(item, list)]
    named = [item for key, item in members if plain_name(key) in WRAPPERS and isinstance(item, (list, dict))]
    holding = named[:1] or [item for _, item in arrays if any(map(is_word, strings_in(item)))]
    if len(holding) != 1 or not (inner := holding[0]):
        return None
    aside = tuple(item for key, item in arrays if item is not inner and not explains(plain_name(key)))
    if not (isinstance(inner, list) and all(item is None or isinstance(item, str) for item in inner)):
        table = _as_table(inner)
        return table._replace(aside=table.aside + aside)
    # Each array is a column, but only one as long as the words can go with them.
    names = ["word" if item is inner else key if len(item) == len(inner) else "notes" for key, item in arrays]
    return JsonTable([list(map(_cell, array)) for _, array in arrays], names, aside=aside)


def _as_array(value: Any) -> Any:
    """pandas writes a column as an object that is keyed by row."""
    is_column = isinstance(value, dict) and value and all(map(str.isdigit, value))
    is_column = is_column and not any(isinstance(item, (list, dict)) for item in value.values())
    return list(value.values()) if is_column else value


def strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, (list, dict)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item)


def _cell(value: object) -> str:
    return str(value).strip() if isinstance(value, (str, int, float)) and not isinstance(value, bool) else ""
