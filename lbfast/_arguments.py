"""Checks on the arguments of public functions. Each raises an Error that calls the argument `name`."""

import operator
from collections.abc import Collection, Iterator
from itertools import islice
from typing import Any

from lbfast._errors import Error
from lbfast._messages import named, shown


def whole_number(name: str, value: Any, least: int, most: int | None = None) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise Error(f"{named(name)} must be a whole number, not {shown(value)}") from None
    if number < least:
        raise Error(f"{named(name)} must be at least {least:,}, not {shown(number)}")
    if most is not None and number > most:
        raise Error(f"{named(name)} must be at most {most:,}, not {shown(number)}")
    return number


def number_pair(name: str, value: Any, least: int) -> tuple[int, int]:
    numbers = [whole_number(f"each of {name}", number, least) for number in islice(iterate(name, value), 3)]
    if len(numbers) != 2:
        raise Error(f"{named(name)} must be two numbers, not {shown(value)}")
    return numbers[0], numbers[1]


def number_range(name: str, value: Any) -> tuple[int, int]:
    least, most = number_pair(name, value, 0)
    if least > most:
        raise Error(f"{named(name)} must give the least first, and then the most, not {shown(value)}")
    return least, most


def random_seed(seed: object) -> int | str | None:
    return seed if seed is None or isinstance(seed, str) else whole_number("seed", seed, -(2**256))


def one_of(name: str, value: object, choices: Collection[object]) -> None:
    if value not in tuple(choices):
        raise Error(f"{named(name)} must be one of {', '.join(map(repr, choices))}, not {shown(value)}")


def iterate(name: str, items: Any) -> Iterator[Any]:
    """An iterator over `items`, which must be a collection: not one string, and not a data frame."""
    if hasattr(items, "columns") and hasattr(items, "shape"):
        raise Error(f"{name} is a table; pass one of its columns, as in table['name']")
    if hasattr(items, "to_pylist"):  # an Arrow array, whose own items are not Python's
        items = items.to_pylist()
    if not isinstance(items, (str, bytes)):
        try:
            return iter(items)  # type: ignore[no-any-return]
        except TypeError:
            pass
    raise Error(f"{named(name)} must be a list or other iterable, not {shown(items)}")
