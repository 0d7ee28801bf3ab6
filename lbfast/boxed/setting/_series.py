"""A puzzle for each day."""

import dataclasses
import datetime
from collections.abc import Iterator, Sequence
from itertools import count

from lbfast._errors import Error
from lbfast._messages import named
from lbfast.boxed.setting._generate import Setter
from lbfast.boxed.setting._puzzle import Puzzle


def puzzle_series(setter: Setter, first_date: datetime.date | None, pars: Sequence[int]) -> Iterator[Puzzle]:
    """It raises Error when it can make no more."""
    for nth in count():
        date = first_date and days_after(first_date, nth)
        yield dataclasses.replace(setter.make(par_on(date, pars)), date=date)


def days_after(date: datetime.date, days: int) -> datetime.date:
    try:
        return date + datetime.timedelta(days)
    except OverflowError:
        raise Error(f"dates end at {datetime.date.max}") from None


def par_on(date: datetime.date | None, pars: Sequence[int]) -> int | None:
    """`pars` has none, or one for every day, or seven from Monday."""
    if len(pars) < 2:
        return pars[0] if pars else None
    if date is None:
        raise Error(f"a {named('par')} for each weekday needs dates; give {named('first_date')}")
    return pars[date.weekday()]
