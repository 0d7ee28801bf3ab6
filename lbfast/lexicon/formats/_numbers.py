"""Cells that hold numbers, and how a column of them becomes ranks."""

import re

import numpy as np

from lbfast._errors import Error
from lbfast._limits import MAX_RANK
from lbfast._messages import option, shown
from lbfast._native import F64, U32

NUMBER = re.compile(r"[-+−]?\.?\d[\d.,'’_ \xa0\u202f]*([eE][-+]?\d+)?[%)]?")
SPACERS = str.maketrans("−", "-", "'’_ \xa0\u202f%)")
SPREADSHEET_ERRORS = {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
MISSING = {"", "-", "?", "na", "n/a", "nan", "null", "none", *SPREADSHEET_ERRORS}


def is_number(cell: str) -> bool:
    return NUMBER.fullmatch(cell) is not None


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def values_of(cells: list[str], words: list[str], marks: str = ",.") -> F64:
    """The number in each cell, or NaN. Any of `marks` may group thousands."""
    grouping = _grouping_mark(cells, marks)
    values = np.full(len(cells), np.nan)
    for row, cell in enumerate(cells):
        if not is_missing(cell):
            try:
                values[row] = float(cell.translate(SPACERS).replace(grouping, "").replace(",", "."))
            except ValueError:
                problem = f"the entry {shown(words[row])} has {shown(cell)} where a number should be"
                raise Error(f"{problem}; mend it, or use {option('columns')}") from None
    return values


def _grouping_mark(cells: list[str], marks: str) -> str:
    """The mark that groups thousands, judged on the whole column: "1.234" is 1234 beside "987"."""
    for mark in marks:
        grouped = re.compile(rf"-?[1-9]\d{{0,2}}(\{mark}\d{{3}})+([^\{mark}\d]\d*)?")
        marked = [cell for cell in cells if mark in cell]
        if marked and all(map(grouped.fullmatch, marked)):
            return mark
    return " "


def ranks_from(values: F64, role: str) -> U32:
    """Whole numbers in a "rank" column are ranks already. Otherwise the commonest word gets 1, and ties
    share a rank. A word with no number comes after all the others.
    """
    missing = np.isnan(values)
    if role == "rank":
        known = values[~missing]
        if known.max(initial=0) > MAX_RANK:
            raise Error(f"the rank {known.max():,.0f} is over the limit of {MAX_RANK:,}")
        if ((known >= 0) & (known == np.floor(known))).all():
            return np.where(missing, min(known.max(initial=0) + 1, MAX_RANK), values).astype(np.uint32)
    return _places(np.where(missing, -np.inf, -values if role == "rank" else values))


def _places(counts: F64) -> U32:
    """For each count, one more than how many are greater; or 0, if they are all the same."""
    ordered = np.sort(counts)
    if not len(counts) or ordered[0] == ordered[-1]:
        return np.zeros(len(counts), np.uint32)

    def places_of(rising: F64) -> U32:
        return np.asarray(len(counts) + 1 - np.searchsorted(ordered, rising, "right"), np.uint32)

    # Most words are rare, so most counts are small whole numbers. Each of those is looked up once.
    small = np.arange(len(counts) // 16 + 1, dtype=float)
    nearest = counts.clip(0, small[-1]).astype(np.intp)
    places, others = places_of(small)[nearest], np.flatnonzero(nearest != counts)
    others = others[np.argsort(counts[others])]
    places[others] = places_of(counts[others])
    return places
