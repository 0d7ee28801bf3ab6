"""A workbook's first sheet that has cells, as CSV.

python-calamine reads it in another process, which runs this module. It aborts when it cannot get the memory
that a damaged file asks for, or that a stray cell far from the others does.
"""

import csv
import io
import json
import subprocess
import sys
from pathlib import Path

from lbfast._errors import Error
from lbfast._limits import MAX_TEXT_BYTES


def sheet_as_csv(workbook: bytes) -> tuple[bytes, list[str]]:
    """The CSV in UTF-8; and the sheet's name, followed by that of the next with cells, if there is one."""
    command, beside_lbfast = [sys.executable, "-m", __name__], Path(__file__).parents[2]
    done = subprocess.run(command, input=workbook, capture_output=True, cwd=beside_lbfast, check=False)
    if done.returncode:
        said = done.stderr.decode(errors="replace").splitlines()
        cause = said[-1] if done.returncode == 1 and said else "it is damaged, or has a cell far out"
        raise Error(f"it cannot be read as a workbook ({cause}); save it as CSV")
    names, _, table = done.stdout.partition(b"\n")
    return table, json.loads(names)


def _converted(workbook: bytes) -> str:
    """The names as a line of JSON, and then the CSV."""
    from python_calamine import CalamineWorkbook

    book = CalamineWorkbook.from_filelike(io.BytesIO(workbook))
    sheets = (sheet for sheet in map(book.get_sheet_by_name, book.sheet_names) if sheet.height)
    first, second = next(sheets, None), next(sheets, None)
    if first is None:
        sys.exit("it has no cells")
    print(json.dumps([sheet.name for sheet in (first, second) if sheet]), file=(text := io.StringIO()))
    table = csv.writer(text, lineterminator="\n")
    for row in first.iter_rows():
        table.writerow(map(_as_text, row))
        if text.tell() > MAX_TEXT_BYTES:  # a long string is stored once, however many cells have it
            sys.exit(f"its text is over the limit of {MAX_TEXT_BYTES >> 20} MiB")
    return text.getvalue()


def _as_text(cell: object) -> str:
    if isinstance(cell, float):  # with an exponent, as the point in 1.234 could group thousands
        return str(int(cell)) if cell.is_integer() else f"{cell:.15e}"
    return str(cell).lower() if isinstance(cell, bool) else str(cell)  # a typed "true" becomes a boolean


if __name__ == "__main__":
    sys.stdout.buffer.write(_converted(sys.stdin.buffer.read()).encode(errors="replace"))
