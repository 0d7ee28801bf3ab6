"""From text to JSON values, within limits."""

import json
import re
from collections.abc import Iterator
from typing import Any

from lbfast._errors import Error
from lbfast._limits import MAX_JSON_DEPTH

CONTENT = re.compile(r"\S")


def json_values(text: str, *, start: int = 0) -> Iterator[Any]:
    """Each JSON value in `text` from `start` on, read only when asked for."""
    decoder = json.JSONDecoder()
    while content := CONTENT.search(text, start):
        try:
            value, start = decoder.raw_decode(text, content.start())
            too_deep = _depth(value) > MAX_JSON_DEPTH
        except json.JSONDecodeError as error:
            raise Error(f"line {error.lineno}, column {error.colno}: broken JSON ({error.msg})") from None
        except ValueError:
            raise Error("the JSON holds a number that is too long") from None
        except RecursionError:
            too_deep = True
        if too_deep:
            raise Error(f"the JSON is nested past the limit of {MAX_JSON_DEPTH} levels")
        yield value


def _depth(value: object) -> int:
    depth, level = 0, [value]
    while level := [item for item in level if isinstance(item, (list, dict))]:
        depth += 1
        level = [inner for item in level for inner in (item.values() if isinstance(item, dict) else item)]
    return depth
