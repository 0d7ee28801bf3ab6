"""Word lists in workbooks and zip files, and the files that are left to Python."""

import io
import pickle
import re
import sqlite3
import zipfile
from contextlib import closing

import pytest

from lbfast import Error, Lexicon
from lbfast.lexicon.formats import _containers

openpyxl, pandas, xlwt = map(pytest.importorskip, ("openpyxl", "pandas", "xlwt"))

ROWS = [["Word", "Count"], ["cat", 1.234], ["żaba", 90], [True, 7], ["a, b", 2]]
WANTED = Lexicon(["żaba", "true", "cat"], [1, 2, 4])


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def workbook(kind, **sheets):
    out = io.BytesIO()
    if kind == "xls":
        book = xlwt.Workbook()
        for name, rows in sheets.items():
            sheet = book.add_sheet(name)
            for nth, row in enumerate(rows):
                for column, cell in enumerate(row):
                    sheet.write(nth, column, cell)
        book.save(out)
    else:
        with pandas.ExcelWriter(out, engine={"xlsx": "openpyxl", "ods": "odf"}[kind]) as book:
            for name, rows in sheets.items():
                pandas.DataFrame(rows).to_excel(book, sheet_name=name, header=False, index=False)
    return out.getvalue()


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_the_first_sheet_with_cells_is_a_table(write, kind):
    assert Lexicon.load(write(workbook(kind, cover=[], words=ROWS, spare=[]))) == WANTED
    path = write(workbook(kind, words=ROWS, more=[["dog"]]))
    with pytest.warns(UserWarning, match="only the sheet 'words' was read, and 'more' has cells too"):
        assert Lexicon.load(path) == WANTED
    assert Lexicon.load(path, format="csv") == WANTED


def test_a_workbook_that_cannot_be_read_is_refused(write):
    book = openpyxl.Workbook()
    book.save(path := write(""))
    with pytest.raises(Error, match="it has no cells"):
        Lexicon.load(path)
    book.active["A1"] = book.active["XFD1048576"] = "cat"
    book.save(path)
    for content in (path.read_bytes(), workbook("xls", words=ROWS)[:900], zipped({"content.xml": "<a>"})):
        with pytest.raises(Error, match="cannot be read as a workbook"):
            Lexicon.load(write(content))


@pytest.mark.parametrize(
    "files",
    [
        {"a/words.txt": "cat\ncats\n", "a/": "", "__MACOSX/a/._words.txt": "\0\5", "README.md": "Mine"},
        {"en.dic": "1\ncat/S\n", "en.aff": "SFX S Y 1\nSFX S 0 s .\n", "hyph_en.dic": "a1b", "notes.txt": ""},
        {"words.xlsx": workbook("xlsx", words=[["cat"], ["cats"]])},
    ],
)
def test_a_zip_file_with_one_list(write, files):
    assert list(Lexicon.load(write(zipped(files)))) == ["cat", "cats"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({"a.txt": "cat", "b.txt": "dog"}), "holds 2 lists, such as 'a.txt', 'b.txt'"),
        (zipped({}), "holds 0 lists"),
        (zipped({"a.zip": zipped({"a.txt": "cat"})}), "another zip file"),
        (zipped({"a.txt": "cat"})[:-30], "cannot be unpacked"),
        (zipped({"a.txt": "cat\n" * 300_000}), "unpacked size is over the limit of 1 MiB"),
        (zipped({"xl/workbook.xml": " " * (2 << 20)}), "unpacked size is over the limit of 1 MiB"),
    ],
    ids=range(6),
)
def test_other_zip_files_are_refused(write, monkeypatch, content, cause):
    monkeypatch.setattr(_containers, "MAX_TEXT_BYTES", 1 << 20)
    with pytest.raises(Error, match=cause):
        Lexicon.load(write(content))


def test_no_changed_byte_of_a_zip_file_is_misread(write):
    good = zipped({"words.txt": "cat\ndog\n"})
    for at in range(4, len(good)):
        try:
            words = list(Lexicon.load(write(good[:at] + bytes([good[at] ^ 85]) + good[at + 1 :])))
        except Error:
            continue
        assert words == ["cat", "dog"]


@pytest.mark.filterwarnings("ignore::ResourceWarning", "ignore::pytest.PytestUnraisableExceptionWarning")
def test_the_line_of_python_in_a_refusal_works(write, tmp_path):
    table, paths = pandas.DataFrame({"word": ["cat", "dog"]}), [tmp_path / "a.db", tmp_path / "a.parquet"]
    with closing(sqlite3.connect(paths[0])) as link:
        table.to_sql("words", link)
    table.to_parquet(paths[1])
    paths += [write(pickle.dumps(["cat", "dog"], protocol), f"{protocol}.pkl") for protocol in range(6)]
    for path in paths:
        with pytest.raises(Error, match="read it in Python") as refusal:
            Lexicon.load(path)
        assert list(eval(re.search(r"Lexicon\(.*", str(refusal.value))[0])) == ["cat", "dog"]
