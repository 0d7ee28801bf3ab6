"""Word lists inside other files: zip archives and workbooks. Each gives the bytes of an ordinary list."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable
from lzma import LZMAError
from pathlib import Path, PurePosixPath
from typing import Any

from lbfast._errors import Error
from lbfast._io import sheet_as_csv
from lbfast._limits import MAX_TEXT_BYTES
from lbfast._messages import plural, shown
from lbfast.lexicon.formats._source import ZIP, Source

WORKBOOK_PARTS = {"[Content_Types].xml", "xl/workbook.xml", "content.xml"}
NO_LIST = re.compile(r"(?i)(^|/)(\.|__MACOSX/|thumbs\.db|desktop\.ini)")  # what a file manager adds
ABOUT = re.compile(r"(?i)(^|/)(read_?me|licen[cs]e|copying|notice)[^/]*$")
DAMAGE = (zipfile.BadZipFile, zlib.error, LZMAError, EOFError, OSError, RuntimeError, ValueError)
SHOWN_NAMES = 3


def source_inside(data: bytes, is_inner: bool = False) -> Source:
    """The list in a zip file or a workbook. A zip file may hold a workbook, but no other zip file."""
    if not data.startswith(ZIP):
        return _of_workbook(data)
    archive = _unzipping(zipfile.ZipFile, io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > MAX_TEXT_BYTES:
        raise Error(f"the unpacked size is over the limit of {MAX_TEXT_BYTES >> 20} MiB")
    if not WORKBOOK_PARTS.isdisjoint(archive.namelist()):
        if damaged := _unzipping(archive.testzip):  # which also holds each part to its stated size
            raise Error(f"the workbook is damaged, in {shown(damaged)}")
        return _of_workbook(data)
    if is_inner:
        raise Error("it holds another zip file; unpack it")
    name, rules = _chosen([name for name in archive.namelist() if not name.endswith("/")])
    content, inner = _unzipping(archive.read, name), Path(PurePosixPath(name).name)
    if Source.is_container(content):
        return source_inside(content, is_inner=True)
    beside = {PurePosixPath(rules).name: _unzipping(archive.read, rules)} if rules else {}
    return Source(content, inner, beside)


def _unzipping(call: Callable[..., Any], *args: Any) -> Any:
    try:
        return call(*args)
    except DAMAGE as error:
        raise Error(f"the zip file cannot be unpacked ({error})") from None


def _chosen(names: list[str]) -> tuple[str, str | None]:
    """The one list, and its .aff file if it has one."""
    names = [name for name in names if not NO_LIST.search(name)]
    affixes = {name[:-4]: name for name in names if name.lower().endswith(".aff")}
    dictionaries = [name for name in names if name.lower().endswith(".dic") and name[:-4] in affixes]
    lists = dictionaries or [name for name in names if not ABOUT.search(name)] or names
    if len(lists) != 1:
        listed = ", ".join(map(shown, lists[:SHOWN_NAMES]))
        advice = f", such as {listed}; unpack the one that you want" if lists else ""
        raise Error(f"the zip file holds {plural(len(lists), 'list')}{advice}")
    return lists[0], affixes[lists[0][:-4]] if dictionaries else None


def _of_workbook(data: bytes) -> Source:
    table, (name, *others) = sheet_as_csv(data)
    source = Source(table, Path("sheet.csv"), {})
    source.encoding = "utf-8"
    if others:
        source.doubt = f"only the sheet {shown(name)} was read, and {shown(others[0])} has cells too"
    return source
