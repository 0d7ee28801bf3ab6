"""The part of the guess that is for tables and JSON: their header, and the roles of their columns."""

from itertools import islice

from lbfast._errors import Error
from lbfast._messages import option
from lbfast.lexicon.formats._columns import are_runs, header_of, marks_its_word, roles_of
from lbfast.lexicon.formats._json import json_table
from lbfast.lexicon.formats._layout import SAMPLED_LINES, Sample
from lbfast.lexicon.formats._numbers import is_number
from lbfast.lexicon.formats._source import Source, without_first
from lbfast.lexicon.formats._tables import Roles, Table, usual_width
from lbfast.lexicon.text import Reading


def json_reading(source: Source, reading: Reading) -> Reading:
    table = json_table(source, reading)
    format = "ordered" if reading.format == "ordered" else "json"
    if reading.columns:
        return reading._replace(format=format)
    roles, doubts = roles_of(table.sample(SAMPLED_LINES), table.names, reading.format, table.is_keyed)
    return reading._replace(format=format, columns=str(roles)).doubted(table.doubt, *doubts)


def table_reading(
    source: Source, sample: Sample, reading: Reading, skip_lines: int, may_be_runs: bool
) -> Reading:
    table = Table(without_first(source.text(reading.encoding), skip_lines), reading.separator or " ")
    records = list(islice(table.records(), SAMPLED_LINES))
    rows = [row for row, _ in records]
    if reading.format == "csv" or (reading.format and reading.skip_lines is not None):
        header_rows, doubt = int(reading.format == "csv" and bool(rows)), None
    else:
        header_rows, doubt = header_of(rows, is_prose=reading.separator == " ")
    names = rows[header_rows - 1] if header_rows else table.split(sample.commented_header)
    rows = rows[header_rows:]
    if all(len(row) == 1 for row in rows):  # only later rows have more than a word
        rows += map(table.split, sample.rare)
    elif len(records) == SAMPLED_LINES:  # a sorted list may open with hundreds of symbols
        width = usual_width(rows)
        rows += [row for row in map(table.split, sample.later) if len(row) == width]

    if may_be_runs and not any(names) and (runs := are_runs(rows, source.has_suffix(".csv", ".tsv"))):
        is_even = runs == "even"
        doubt = f"its lines could be a table's rows; {option('format', 'definitions')} reads the first word"
        return reading._replace(format="words", skip_lines=skip_lines).doubted(doubt if is_even else None)
    roles, doubts = (
        (Roles.named(reading.columns), []) if reading.columns else roles_of(rows, names, reading.format)
    )
    if reading.separator == " " and not (reading.format or reading.columns or any(names)):
        if not all(map(marks_its_word, rows)):
            doubts = [f"only one word of each line was read; {option('format', 'words')} reads every word"]
        elif not any(is_number(cell) for row in rows for cell in row[:2]):
            doubts = []  # the rest of each line defines its word

    if reading.format == "ordered":
        format = "ordered"
    else:
        format = "csv" if header_rows else "definitions" if roles.number is None else f"{roles.role}s"
    if skipped_rows := header_rows - (format == "csv"):
        skip_lines = table.lines_before(
            records[skipped_rows][1] if skipped_rows < len(records) else len(table.text)
        )
    if rows and roles.width > (widest := max(map(len, rows))):
        raise Error(f"{option('columns')} names {roles.width} columns, and the rows have {widest}")
    # Where spaces separate, only a further column tells the fields after a word from the rest of a phrase.
    ends_in_word = reading.separator == " " and roles.number is not None and roles.word == roles.width - 1
    columns = f"{roles},_" if ends_in_word and usual_width(rows) > roles.width else str(roles)
    return reading._replace(format=format, skip_lines=skip_lines, columns=columns).doubted(doubt, *doubts)
