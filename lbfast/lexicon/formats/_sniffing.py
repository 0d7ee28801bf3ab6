"""Guesses how a word list is to be read. It is quiet only on evidence, and in doubt it claims less.

What only tables, JSON or Hunspell need is imported when one is met, so a plain list does not wait for it.
"""

import re

from lbfast._errors import Error
from lbfast._io import CODE_PAGES, encoding_of
from lbfast.lexicon.formats._layout import Sample, heading_of, separator_of, title_of
from lbfast.lexicon.formats._parsing import ASSIGNMENT
from lbfast.lexicon.formats._source import Source, encoding_advice
from lbfast.lexicon.text import Reading

TABLES = ("definitions", "counts", "ranks", "csv")
HUNSPELL = ("hunspell", "stems")
FLAGGED_SHARE = 1 / 3  # of lines; a list has far fewer such as and/or
HEAD = 4096  # characters that give a format away
JSON = re.compile(r'\[[\s\[]*["{\]]|\{\s*("[^"]*"\s*:|\})')
QUOTED_LIST = ASSIGNMENT + r"""\s*(\w+:\s*)?["']"""
BRACKETED_LIST = re.compile(rf"{ASSIGNMENT}|[\[{{(]\s*['\"]?\w+['\"]?\s*,")
STEM_COUNT = r"\d+([ \t]+\d+)?[ \t]*(#.*)?\n"
FLAGGED_STEM = r"(?m)^[^\W\d]+/\S"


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
        from lbfast.lexicon.formats._table_sniffing import json_reading

        return json_reading(source, reading._replace(skip_lines=sample.start))
    if format == "strings" and not stated.format:
        lists = len(re.findall(ASSIGNMENT.encode(), text))
        reading = reading.doubted(f"it is a program with {lists} lists" if lists > 1 else None)
    if format == "hunspell":
        return _of_hunspell(source, reading, sample.start)
    return _without_columns(reading, format, sample.start)


def _with_encoding(source: Source, stated: Reading) -> Reading:
    if (named := source.encoding or stated.encoding) is not None:
        return stated._replace(encoding=named).doubted(None if stated.format else source.doubt)
    encoding = encoding_of(source.data, encoding_advice())
    if _is_hunspell_file(source, stated) and source.affix_rules.name:
        from lbfast.lexicon.formats._affixes import real_encoding

        return stated._replace(encoding=real_encoding(encoding, source.affix_rules.encoding))
    doubt = "it is not UTF-8, so its encoding is a guess" if encoding in CODE_PAGES else None
    return stated._replace(encoding=encoding).doubted(doubt)


def _is_hunspell_file(source: Source, stated: Reading) -> bool:
    return stated.format in HUNSPELL or (stated.format is None and source.has_suffix(".dic"))


def _of_hunspell(source: Source, reading: Reading, skip_lines: int) -> Reading:
    from lbfast.lexicon.formats._affixes import affix_file

    rules = source.affix_rules
    if not rules.name:
        missing = "its .aff file" if str(source.path) == "-" else affix_file(source.path).name
        doubt = f"{missing} is not beside this Hunspell dictionary, so inflected words are missing"
        return _without_columns(reading.doubted(doubt), "stems", skip_lines)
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
    if stated.format in (None, "ordered", "words") and "=" in head and re.search(QUOTED_LIST, head):
        return "strings"
    if stated.format not in (None, "ordered"):
        return None
    if head.startswith("{\\rtf") or (re.match(r"<[?!a-zA-Z]", head) and re.search(r"</|/>|<\?xml", head)):
        raise Error("this is RTF, HTML or XML, not a word list")
    flagged = len(re.findall(FLAGGED_STEM, head)) if "/" in head else 0
    if (flagged or source.has_suffix(".dic")) and re.match(STEM_COUNT, head):
        return "hunspell"
    if source.has_suffix(".dic") and source.affix_rules.name:
        return "hunspell"
    mostly = sum(bool(re.match(FLAGGED_STEM, line)) for line in sample.lines if "/" in line)
    return "hunspell" if mostly >= max(2, FLAGGED_SHARE * len(sample.lines)) else None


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
        return _without_columns(reading, reading.format or "plain", skip_lines).doubted(doubt)
    from lbfast.lexicon.formats._table_sniffing import table_reading

    reading = reading._replace(separator=separator or " ").doubted(doubt)
    return table_reading(source, sample, reading, skip_lines, may_be_runs=not is_table)
