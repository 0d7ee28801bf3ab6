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
TALLIED = 1 << 20  # whole counts below this are ranked by tallying them, which needs no sort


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
    known = values[~np.isnan(values)]
    if role == "rank" and known.max(initial=0) > MAX_RANK:
        raise Error(f"the rank {known.max():,.0f} is over the limit of {MAX_RANK:,}")
    if role == "rank" and ((known >= 0) & (known == np.floor(known))).all():
        return np.where(np.isnan(values), min(known.max(initial=0) + 1, MAX_RANK), values).astype(np.uint32)
    if not len(known) or (len(known) == len(values) and known.min() == known.max()):
        return np.zeros(len(values), np.uint32)
    ranks = np.full(len(values), len(known) + 1, np.uint32)
    ranks[~np.isnan(values)] = 1 + _number_above(-known if role == "rank" else known)
    return ranks


def _number_above(values: F64) -> U32:
    """For each value, how many are greater."""
    small = (values >= 0) & (values < TALLIED) & (values == np.floor(values))
    whole, others = values[small].astype(np.intp), np.sort(values[~small])
    from_here_up = np.append(np.cumsum(np.bincount(whole)[::-1])[::-1], 0)

    def above(some: F64) -> U32:
        among_whole = from_here_up[np.clip(np.floor(some) + 1, 0, len(from_here_up) - 1).astype(np.intp)]
        return np.asarray(among_whole + len(others) - np.searchsorted(others, some, "right"), np.uint32)

    result = np.empty(len(values), np.uint32)
    result[small] = above(np.arange(len(from_here_up), dtype=float))[whole]
    distinct, which = np.unique(values[~small], return_inverse=True)
    result[~small] = above(distinct)[which]
    return result
