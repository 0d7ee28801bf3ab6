"""From text to JSON values, within limits."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from lbfast._errors import Error
from lbfast._limits import MAX_JSON_DEPTH

CONTENT = re.compile(r"\S")
ITEM = re.compile(r"[^\s,\ufeff]")


class Repeating(dict[str, Any]):
    """A JSON object that has some key more than once. `items` and `values` give every one."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs

    def items(self) -> Any:
        return self.pairs

    def values(self) -> Any:
        return [value for _, value in self.pairs]


def _object_of(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    return fields if len(fields) == len(pairs) else Repeating(pairs)


def json_values(text: str, *, start: int = 0) -> Iterator[Any]:
    """Each JSON value in `text` from `start` on, read only when asked for."""
    while content := CONTENT.search(text, start):
        value, start = _value_at(text, content.start())
        yield value


class Item(NamedTuple):
    value: Any
    line: int  # where it starts
    start: int
    stop: int


def json_items(text: str) -> Iterator[Item]:
    """The items of arrays, or the values on lines of their own.

    A broken one is given as its Error. Outside an array, reading goes on at the next line that opens with {.
    """
    line, counted, start, in_array = 1, 0, 0, False
    while found := ITEM.search(text, start):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        if found[0] == "[]"[in_array]:
            start, in_array = found.end(), not in_array
            continue
        try:
            value, start = _value_at(text, found.start())
        except Error as error:
            value, start = error, -1 if in_array else text.find("\n{", found.start())
        yield Item(value, line, found.start(), start)
        if start < 0:
            return
    if in_array:
        yield Item(Error("the JSON array is cut short after this"), line, start, start)


def _value_at(text: str, start: int) -> tuple[Any, int]:
    try:
        value, stop = json.JSONDecoder(object_pairs_hook=_object_of).raw_decode(text, start)
        if _depth(value) <= MAX_JSON_DEPTH:
            return value, stop
    except json.JSONDecodeError as error:
        raise Error(f"line {error.lineno}, column {error.colno}: broken JSON ({error.msg})") from None
    except ValueError:
        raise Error("the JSON holds a number that is too long") from None
    except RecursionError:
        pass
    raise Error(f"the JSON is nested past the limit of {MAX_JSON_DEPTH} levels")


def _depth(value: object) -> int:
    depth, level = 0, [value]
    while level := [item for item in level if isinstance(item, (list, dict))]:
        depth += 1
        level = [inner for item in level for inner in (item.values() if isinstance(item, dict) else item)]
    return depth
