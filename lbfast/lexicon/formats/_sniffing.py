"""Guesses how a word list is to be read. It is quiet only on evidence, and in doubt it claims less."""

import re
from itertools import islice

from lbfast._errors import Error
from lbfast._io import CODE_PAGES, encoding_of
from lbfast._messages import option, shown
from lbfast.lexicon.formats._affixes import affix_file, real_encoding
from lbfast.lexicon.formats._columns import are_runs, header_of, marks_its_word, roles_of
from lbfast.lexicon.formats._hunspell import affix_rules
from lbfast.lexicon.formats._json import json_table
from lbfast.lexicon.formats._layout import SAMPLED_LINES, Sample, heading_of, separator_of, title_of
from lbfast.lexicon.formats._numbers import is_number
from lbfast.lexicon.formats._parsing import ASSIGNMENT
from lbfast.lexicon.formats._source import Source, without_first
from lbfast.lexicon.formats._tables import Roles, Table, usual_width
from lbfast.lexicon.text import Reading

TABLES = ("definitions", "counts", "ranks", "csv")
HUNSPELL = ("hunspell", "stems")
FLAGGED_SHARE = 1 / 3  # of lines; a list has far fewer such as and/or
HEAD = 4096  # characters that give a format away
JSON = re.compile(r'\[[\s\[]*["{\]]|\{\s*("[^"]*"\s*:|\})')
QUOTED_LIST = re.compile(ASSIGNMENT + r"""\s*(\w+:\s*)?["']""")
BRACKETED_LIST = re.compile(rf"{ASSIGNMENT}|[\[{{(]\s*['\"]?\w+['\"]?\s*,")
STEM_COUNT = re.compile(r"\d+([ \t]+\d+)?[ \t]*(#.*)?\n")
FLAGGED_STEM = re.compile(r"(?m)^[^\W\d]+/\S")


def sniff(source: Source, stated: Reading) -> Reading:
    """`stated`, with every option that its format needs. Only what was not stated can be in doubt."""
    reading = _with_encoding(source, stated)
    text = source.raw_text(reading.encoding)
    if stated.format == "plain":
        return _without_columns(reading, "plain", stated.skip_lines or 0)
    if stated.format == "saved":
        raise Error("this is not a saved lexicon")
    sample = Sample(text, stated.skip_lines)
    format = _evident_format(source, sample, stated)
    if format is None:
        return _of_lines(source, sample, reading)
    if format == "json":
        return _of_json(source, reading._replace(skip_lines=sample.start))
    if (
        format == "strings"
        and not stated.format
        and (lists := len(re.findall(ASSIGNMENT.encode(), text))) > 1
    ):
        reading = _doubted(reading, f"it is a program with {lists} lists")
    if format == "hunspell":
        return _of_hunspell(source, reading, sample.start)
    return _without_columns(reading, format, sample.start)


def _doubted(reading: Reading, *doubts: str | None) -> Reading:
    return reading._replace(doubts=(*reading.doubts, *filter(None, doubts)))


def _with_encoding(source: Source, stated: Reading) -> Reading:
    if stated.encoding is not None:
        return stated
    if _is_hunspell_file(source, stated) and (named := affix_rules(source).encoding):
        return stated._replace(encoding=real_encoding(encoding_of(source.data), named))
    encoding = encoding_of(source.data)
    doubt = "it is not UTF-8, so its encoding is a guess" if encoding in CODE_PAGES else None
    return _doubted(stated._replace(encoding=encoding), doubt)


def _is_hunspell_file(source: Source, stated: Reading) -> bool:
    return stated.format in HUNSPELL or (stated.format is None and source.has_suffix(".dic"))


def _of_hunspell(source: Source, reading: Reading, skip_lines: int) -> Reading:
    rules = affix_rules(source)
    if not rules.name:
        missing = "its .aff file" if str(source.path) == "-" else affix_file(source.path).name
        doubt = f"{missing} is not beside this Hunspell dictionary, so inflected words are missing"
        return _without_columns(_doubted(reading, doubt), "stems", skip_lines)
    note = "the dictionary allows compounds, which are endless, so they are left out"
    return _without_columns(
        reading._replace(note=note if rules.allows_compounds else None), "hunspell", skip_lines
    )


def _without_columns(reading: Reading, format: str, skip_lines: int, separator: str | None = None) -> Reading:
    if reading.columns:
        raise Error(f"a list in the format {format!r} has no columns to name")
    return reading._replace(format=format, separator=separator, skip_lines=skip_lines)


def _evident_format(source: Source, sample: Sample, stated: Reading) -> str | None:
    """A format that is not read line by line, if it is stated or the start of the text gives it away."""
    if stated.format in ("json", "strings", *HUNSPELL):
        return stated.format
    if stated.format == "csv" or stated.separator:
        return None
    head = sample.head(HEAD)
    if JSON.match(head) or (source.has_suffix(".json") and head.startswith(("[", "{"))):
        return "strings" if stated.format == "words" else "json"
    if stated.format in (None, "ordered", "words") and "=" in head and QUOTED_LIST.search(head):
        return "strings"
    if stated.format not in (None, "ordered"):
        return None
    if head.startswith("{\\rtf") or (re.match(r"<[?!a-zA-Z]", head) and re.search(r"</|/>|<\?xml", head)):
        raise Error("this is RTF, HTML or XML, not a word list")
    flagged = len(FLAGGED_STEM.findall(head)) if "/" in head else 0
    if STEM_COUNT.match(head) and (flagged or source.has_suffix(".dic")):
        return "hunspell"
    if source.has_suffix(".dic") and affix_rules(source).name:
        return "hunspell"
    mostly = (
        sum(map(bool, map(FLAGGED_STEM.match, sample.lines))) if "/" in head + "".join(sample.later) else 0
    )
    return "hunspell" if mostly >= max(2, FLAGGED_SHARE * len(sample.lines)) else None


def _of_json(source: Source, reading: Reading) -> Reading:
    table = json_table(source, reading)
    format = "ordered" if reading.format == "ordered" else "json"
    if reading.columns:
        return reading._replace(format=format)
    roles, doubts = roles_of(table.sample(SAMPLED_LINES), table.names, reading.format, table.is_keyed)
    if word := table.word_outside(roles.word):
        doubts.append(
            f"other arrays hold words too, as {shown(word)}; {option('format', 'strings')} reads all"
        )
    return _doubted(reading._replace(format=format, columns=str(roles)), table.doubt, *doubts)


def _of_lines(source: Source, sample: Sample, reading: Reading) -> Reading:
    """A word on each line, many words on each line, or a table."""
    is_table = bool(reading.columns or reading.separator) or reading.format in TABLES
    separator = reading.separator or sample.separator or separator_of(sample, is_table)
    is_bracketed = not is_table and BRACKETED_LIST.match(sample.head(HEAD))
    if reading.format == "words" or is_bracketed:
        return _without_columns(reading, "words", sample.start, separator or " ")
    skip_lines, doubt = (
        (sample.start, None) if reading.skip_lines is not None else title_of(sample, separator)
    )
    if separator is None and not is_table:
        if reading.skip_lines is None and not doubt:
            skip_lines, doubt = heading_of(sample, skip_lines, source.has_suffix(".csv", ".tsv"))
        return _doubted(_without_columns(reading, reading.format or "plain", skip_lines), doubt)
    reading = _doubted(reading._replace(separator=separator or " "), doubt)
    return _of_table(source, sample, reading, skip_lines, may_be_runs=not is_table)


def _of_table(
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
        return _doubted(reading._replace(format="words", skip_lines=skip_lines), doubt if is_even else None)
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
    columns = str(roles) + ",_" * (ends_in_word and usual_width(rows) > roles.width)
    return _doubted(reading._replace(format=format, skip_lines=skip_lines, columns=columns), doubt, *doubts)
