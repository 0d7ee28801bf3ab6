"""Turns a column of counts, scores or ranks into ranks."""

import re

import numpy as np
from numpy.typing import NDArray

from lbfast._arrays import U32
from lbfast._errors import Error, shown
from lbfast._limits import MAX_RANK

NUMBER = re.compile(r"[-+−]?\.?\d[\d.,'’_ \xa0\u202f]*([eE][-+]?\d+)?[%)]?")
SPACERS = str.maketrans("−", "-", "'’_ \xa0\u202f%)")
MISSING = {"", "-", "?", "na", "n/a", "#n/a", "nan", "null", "none"}


def is_number(text: str) -> bool:
    return NUMBER.fullmatch(text) is not None


def to_ranks(cells: list[str], words: list[str], rising: bool) -> U32:
    """Whole `rising` numbers are ranks already. Otherwise the commonest word gets 1, and ties share a rank.

    A word with no number comes after all the others.
    """
    values = _values(cells, words)
    known = values[np.isfinite(values)]
    if rising and ((known >= 0) & (known < MAX_RANK) & (known == np.floor(known))).all():
        return np.where(np.isfinite(values), values, known.max(initial=0) + 1).astype(np.uint32)
    keys = np.where(np.isnan(values), np.inf, values if rising else -values)
    distinct, which, ties = np.unique(keys, return_inverse=True, return_counts=True)
    ranks: U32 = (np.cumsum(ties) - ties + 1).astype(np.uint32)[which]
    return ranks if len(distinct) > 1 else np.zeros(len(cells), np.uint32)


def is_sum_of_others(cells: list[str], words: list[str]) -> bool:
    """Whether the last number is the total of the rest."""
    values = _values(cells, words)
    return len(values) > 2 and bool(np.isclose(np.nansum(values[:-1]), values[-1]))


def _values(cells: list[str], words: list[str]) -> NDArray[np.float64]:
    grouping = _grouping_mark(cells)
    values = np.empty(len(cells))
    for row, cell in enumerate(cells):
        if cell.lower() in MISSING:
            values[row] = np.nan
            continue
        try:
            values[row] = float(cell.translate(SPACERS).replace(grouping, "").replace(",", "."))
        except ValueError:
            raise Error(f"the entry {shown(words[row])} has {shown(cell)} where a number should be") from None
    return values


def _grouping_mark(cells: list[str]) -> str:
    """The mark that groups thousands, judged on the whole column: "1.234" is 1234 beside "987"."""
    for mark in ",.":
        grouped = re.compile(rf"-?[1-9]\d{{0,2}}(\{mark}\d{{3}})+([^\{mark}\d]\d*)?")
        marked = [cell for cell in cells if mark in cell]
        if marked and all(map(grouped.fullmatch, marked)):
            return mark
    return " "
