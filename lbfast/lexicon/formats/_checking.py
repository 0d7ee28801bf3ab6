"""Holds a guessed reading against the whole file, since the guess saw only a sample.

Each check gives None if the result makes sense. If not, it gives the reading that passes, or one that claims
less, with its doubt. What a parser finds out on its way, as that a file is cut short, is in `Entries.doubts`.
"""

import numpy as np

from lbfast._messages import option, shown
from lbfast._native import F64
from lbfast.lexicon.formats._parsing import parse
from lbfast.lexicon.formats._source import Entries, Source, is_alphabetical
from lbfast.lexicon.text import Reading

NUMBERED_ROWS = 100  # that must go up by one, for a column to number the rows; ties and gaps come later
FEW_ROWS = 6  # under which counts may well be 1, 2 and 3
MANY_ROWS = 50  # from which ranks are evident though some are missing or tied
NEARLY_ALL = 0.95
MOST_CLASSES = 30


def checked_entries(source: Source, stated: Reading, reading: Reading) -> tuple[Entries, Reading]:
    """The entries, and the reading that gave them: `reading`, or a better one."""
    entries = parse(source, reading)
    if stated.format is None and not stated.columns:
        for check in (_words_are_accounted_for, _rows_have_their_word, _counts_are_counts):
            if better := check(source, reading, entries):
                is_same = better.options() == reading.options()
                entries, reading = entries if is_same else parse(source, better), better
    return entries, reading


def _words_are_accounted_for(source: Source, reading: Reading, entries: Entries) -> Reading | None:
    """JSON must not hold more words than were taken, unless a name says what the others are."""
    if reading.format != "json":
        return None
    from lbfast.lexicon.formats._json import FEW_KEYS, json_table

    if not (table := json_table(source, reading)).aside:
        return None
    taken = entries.lines.decode().split("\n")[:-1]
    left = table.words_aside(taken)
    if not (table.is_keyed and len(left) > len(taken)):
        word = next((word for word in left if len(word) > 1), None)
        if word is None or (table.is_keyed and len(taken) > FEW_KEYS):
            return None
        every = option("format", "strings")
        return reading.doubted(f"other arrays hold words too, as {shown(word)}; {every} reads all")
    keys = f"{option('format', 'json')} reads the keys, such as {shown(taken[0])}"
    return Reading(reading.encoding, "strings", None, reading.skip_lines).doubted(
        f"it has more words in its values than it has keys, so the values were read; {keys}"
    )


def _rows_have_their_word(source: Source, reading: Reading, entries: Entries) -> Reading | None:
    """Lone words among lines of several show that those are phrases, and no table with the word last."""
    if reading.format == "definitions" and reading.separator == " " and entries.rows_without_a_word:
        return Reading(reading.encoding, "plain", None, reading.skip_lines)
    return None


def _counts_are_counts(source: Source, reading: Reading, entries: Entries) -> Reading | None:
    """Numbers that are all different and fill a range are ranks or row numbers, whatever they are called."""
    if entries.counts is None:
        return None
    from lbfast.lexicon.formats._columns import unranked
    from lbfast.lexicon.formats._names import NAMELESS, is_known, number_role
    from lbfast.lexicon.formats._tables import Roles

    roles, name = Roles.named(reading.columns or ""), entries.counts_name
    numbers = entries.counts[~np.isnan(entries.counts)]
    is_named, steps = number_role(name) == "count", np.diff(numbers)

    def read_as(new: Roles, doubt: str | None = None) -> Reading:
        formats = {"counts": "definitions" if new.number is None else "ranks"}
        has_more_columns = (reading.columns or "").endswith(",_") and new.number is not None
        columns = f"{new},_" if has_more_columns else str(new)
        format = formats.get(reading.format or "", reading.format)
        return reading._replace(format=format, columns=columns).doubted(doubt)

    if not steps.any() or (is_named and len(numbers) < FEW_ROWS):
        return None
    if name and not is_known(name) and numbers.max() <= MOST_CLASSES and not (numbers % 1).any():
        return read_as(*unranked(roles, "has only small whole numbers, which could be classes"))
    never_falls = steps.min() >= 0 and (len(steps) > 1 or steps[0] == 1)
    numbers_the_rows = never_falls and numbers[0] in (0, 1) and (steps[:NUMBERED_ROWS] == 1).all()
    if len(numbers) > 2 and (numbers_the_rows or (steps.max() > 0 and _fill_a_range(numbers))):
        doubt = f"column {(roles.number or 0) + 1} is named as counts, but its numbers are those of ranks"
        is_order = never_falls and is_alphabetical(entries.lines)  # so they say nothing of how common
        better = Roles(roles.word) if is_order else roles._replace(role="rank")
        return read_as(better, doubt if is_named else None)
    if never_falls and name in NAMELESS:
        return read_as(*unranked(roles, "never falls, and could be labels, ranks or counts"))
    return None


def _fill_a_range(numbers: F64) -> bool:
    """Among many, half may be missing, as when a ranked list has been filtered. Counts would have ties."""
    is_long, span = len(numbers) >= MANY_ROWS, numbers.max() - numbers.min() + 1
    if span > len(numbers) * (1 + is_long) or (numbers % 1).any():
        return False
    return len(np.unique(numbers)) >= len(numbers) * (NEARLY_ALL if is_long else 1)
