"""Word lists with more than one thing on a line: tables, definitions, and runs of words."""

import csv
import itertools
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from lbfast._arrays import U32
from lbfast._errors import Error, shown
from lbfast.lexicon._layout import COMMENT, HEADER, NAME_FORMAT, WORD_COLUMNS
from lbfast.lexicon._ranks import MISSING, is_number, is_sum_of_others, to_ranks
from lbfast.lexicon._spelling import is_word
from lbfast.lexicon._store import in_pieces

Row = Sequence[str]
SAMPLE_ROWS = 500
COUNT_COLUMN = re.compile(r"count|freq|score|occurrence|weight|zipf|prob|^n$")
OTHER_COLUMN = re.compile(
    r"id|index|no|length|len|letters|year|definition|meaning|gloss|pos|part of speech|notes?|"
)


def column_entries(
    text: str, separator: str, format: str | None, skipped: Counter[str]
) -> tuple[str, U32 | None]:
    """An entry a line, and their ranks if a column gives any."""
    if format != "words":
        rows = _rows(text, separator, skipped)
        head = list(itertools.islice(rows, SAMPLE_ROWS))
        if len(head) > 2 and _has_header(head) and _has_header(head[1:]):  # a header in two rows
            skipped[HEADER] += 1
            del head[0]
        if format or not _is_run_of_words(head, separator):
            if not format and separator == " " and not all(map(_marks_its_word, head[1:])):
                warnings.warn(
                    f"only the first word of each line was read; to be sure, {NAME_FORMAT}", stacklevel=5
                )
            return table_entries(head, rows, format, skipped)
    text = re.sub(r"\A\s*\w[\w .]*=\s*(?=[\[{(])", "", text)  # a list in a program: words = [...]
    text = re.sub(rf"(?m)^[ \t]*{COMMENT}.*", "", text) if re.search(COMMENT, text) else text
    gap = r"[\n\t,;|\[\]{}()]+" if separator in ",;|" else r"[\s,;|\[\]{}()]+"
    return re.sub(gap, "\n", text), None


def _rows(text: str, separator: str, skipped: Counter[str]) -> Iterator[Row]:
    def lines() -> Iterator[str]:
        comment = re.compile(rf"\s*{COMMENT}")
        for piece in in_pieces(text):
            for line in piece.split("\n"):
                if comment.match(line):
                    skipped["comment"] += 1
                elif line.strip():
                    yield line.strip(" ") + "\n"

    rows: Iterable[Row]
    if separator == " ":
        rows = (line.split(None, 100) for line in lines())
    elif separator in ",;" and '"' in text:  # with other separators, a quote is part of a definition
        rows = csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True)
    else:
        rows = (line.split(separator, 100) for line in lines())
    row: Row = ()
    try:
        for row in rows:
            if any(fields := [field.strip().strip('"') for field in row]):
                yield fields
    except csv.Error as error:
        raise Error(
            f"broken CSV after the row {shown(separator.join(row))} ({error}); {NAME_FORMAT}"
        ) from None


def _marks_its_word(row: Row) -> bool:
    """Whether capitals, a number or a bracket show where a line's word ends and the rest begins."""
    return row[0].isupper() or len(row) == 1 or any(map(is_number, row)) or not row[1][:1].isalpha()


def _is_run_of_words(rows: list[Row], separator: str) -> bool:
    """Whether every field is a word of the list, and not a word followed by facts about it."""
    if not rows or _has_header(rows):
        return False
    fields = [field.strip("'[]{}()") for row in rows for field in row[:100] if field]
    later = [field for row in rows for field in row[1:100] if field]
    if len(rows) == 1:
        return len(fields) > 2 or not any(map(is_number, fields))
    if sum(bool(re.fullmatch(r"[^\s\d.,:;\[\]()]+", field)) for field in fields) < 0.95 * len(fields):
        return False
    if all(row[0].isupper() for row in rows) != all(field.isupper() for field in later):
        return False
    if len(set(later)) < 0.75 * len(later):  # definitions and tags repeat themselves
        return False
    lower = [field.lower() for field in fields]
    widths = {len(row) for row in rows[:-1]}
    if lower == sorted(lower) or (len(later) >= 3 * len(rows) and (separator != " " or len(widths) == 1)):
        return True
    if len(later) >= 7 * len(rows) and len(set(later)) > 0.98 * len(later):
        return True
    raise Error(
        f"{shown(separator.join(rows[0]))} could be several words or one word and its meaning; "
        f"{NAME_FORMAT} as 'words' or 'definitions'"
    )


def _names(row: Row) -> list[str]:
    return [field.lower().strip("#: ") for field in row]


def _share(rows: Sequence[Row], column: int) -> float:
    """The share of a column's filled cells that are numbers."""
    cells = [row[column] for row in rows if column < len(row) and row[column].lower() not in MISSING]
    return sum(map(is_number, cells)) / max(len(cells), 1)


def _has_header(rows: list[Row]) -> bool:
    names = _names(rows[0])
    if any(map(is_number, names)):
        return False
    if any(name not in MISSING and _share(rows[1:], column) > 0.5 for column, name in enumerate(names)):
        return True
    known = [name for name in names if name and (COUNT_COLUMN.match(name) or OTHER_COLUMN.fullmatch(name))]
    return (
        len(names) < 20
        and any(name in WORD_COLUMNS for name in names)
        and (bool(known) or names[0] == "word")
    )


def table_entries(
    head: list[Row], rest: Iterable[Row], format: str | None, skipped: Counter[str], names: Row | None = None
) -> tuple[str, U32 | None]:
    """The words and ranks of a table. `head` is its first rows, and `names` a header known already."""
    repeated = None
    if names is None and head and (format == "csv" or _has_header(head)):
        repeated = names = head[0]
        head = head[1:]
        skipped[HEADER] += 1
    if not head:
        return "", None
    header = _names(names or ())
    width = Counter(map(len, head)).most_common(1)[0][0]
    numeric = [column for column in range(width) if _share(head, column) > 0.5]
    word_column = 0 if format == "definitions" and not header else _word_column(head, header, numeric, width)
    number_column, rising = _number_column(head, header, numeric, word_column, format)

    words, numbers = [], []
    for row in itertools.chain(head, rest):
        if repeated and row == repeated:  # files joined end to end
            skipped[HEADER] += 1
            continue
        word = row[word_column] if word_column < len(row) else ""
        if number_column is not None:
            if number_column > word_column and len(row) > width and not is_number(row[number_column]):
                word = " ".join(row)  # a phrase that the separator cut up, so not a word
            numbers.append(row[number_column] if number_column < len(row) and " " not in word else "")
        words.append(word.replace("\n", " ") or "-")
    if number_column is None:
        return "\n".join(words), None
    if words[-1].lower() in ("total", "sum") and is_sum_of_others(numbers, words):
        skipped["total row"] += 1
        del words[-1], numbers[-1]
    return "\n".join(words), to_ranks(numbers, words, rising)


def _word_column(head: list[Row], header: list[str], numeric: list[int], width: int) -> int:
    for name in WORD_COLUMNS:
        if name in header:
            return header.index(name)
    for column in range(width):
        cells = [row[column] for row in head if column < len(row) and is_word(row[column])]
        if column not in numeric and 2 * len(set(cells)) >= len(head):
            return column
    return next((column for column in range(width) if column not in numeric), 0)


def _number_column(
    head: list[Row], header: list[str], numeric: list[int], word_column: int, format: str | None
) -> tuple[int | None, bool]:
    """The column that says how common a word is, and whether it rises as words get rarer."""
    if format == "definitions":
        return None, False
    for column, name in enumerate(header):
        if column in numeric and ("rank" in name or COUNT_COLUMN.search(name)):
            return column, format == "ranks" or ("rank" in name and format != "counts")
    named_otherwise = {column for column, name in enumerate(header) if OTHER_COLUMN.fullmatch(name)}
    columns = [column for column in numeric if column not in named_otherwise]
    if format in ("counts", "ranks"):
        if not columns:
            raise Error(f"there is no column of numbers to read as {format}")
        return columns[-1], format == "ranks"
    for column in columns:
        if not _counts_up(head, column):
            return column, False
    words = [row[word_column].lower() for row in head if word_column < len(row)]
    if columns and words != sorted(words):  # numbered in order of commonness, not merely numbered
        return columns[0], True
    return None, False


def _counts_up(head: list[Row], column: int) -> bool:
    cells = [row[column].rstrip(".)") for row in head if column < len(row)]
    return len(cells) > 2 and any(cells == [str(start + i) for i in range(len(cells))] for start in (0, 1))
