"""Reads a Hunspell .aff file. `man 5 hunspell` has the format."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from lbfast._errors import Error, located
from lbfast._io import CODE_PAGES, decoded, encoding_of, read_bytes
from lbfast._limits import MAX_TEXT_BYTES
from lbfast._messages import shown

DEFAULT_ENCODING = "iso8859-1"  # with no SET
PYTHON_NAMES = {"microsoft-cp1251": "cp1251", "tis620-2533": "tis-620"}
SET = re.compile(rb"(?:^|[\r\n])(?:\xef\xbb\xbf)?[ \t]*SET[ \t]+(\S+)")
DIRECTIVE = re.compile(r"(?m)^[ \t]*([A-Z]+)\b(.*)")
FIELD = re.compile(r"[^ \t]+")  # other spaces may be flags
CONDITION_PART = re.compile(r"\[(\^?)([^\]]*)\]|(.)")  # a set of letters, or one
UNDECODED = re.compile("[\udc80-\udcff]")
FLAG_OPTION = re.compile("COMPOUND|FORBID|AFFIX|SUGGEST|CASE|WARN|CIRCUMFIX|SUBSTANDARD|ROOT|LEMMA")
COMPOUNDING = ("COMPOUNDFLAG", "COMPOUNDBEGIN", "COMPOUNDRULE")

Flag = str
Test = tuple[bool, str]  # whether a letter must be among these, or must not be


class Affix(NamedTuple):
    """One rule: where a word's edge passes `condition`, `strip` is taken from it and `add` is put there."""

    flag: Flag
    crosses: bool  # it may go with an affix at the other end
    strip: str
    add: str
    flags: frozenset[Flag]  # of what may be added next, and of the affix's own kind
    condition: tuple[Test, ...]

    def fits(self, edge: str) -> bool:
        """Whether the letters at a word's edge meet the condition. There is one for each of its tests."""
        tests = zip(edge, self.condition)
        return all((letter in letters) == is_among for letter, (is_among, letters) in tests)

    def mirrored(self) -> "Affix":
        return self._replace(strip=self.strip[::-1], add=self.add[::-1], condition=self.condition[::-1])


def affix_file(dictionary: Path) -> Path:
    """Where the .aff file of `dictionary` is, or would be."""
    name = re.sub(r"\.(gz|xz|bz2)$", "", dictionary.name)
    name = name.rpartition(".")[0] or name
    places = [dictionary.parent / (name + suffix) for suffix in (".aff", ".AFF", f".aff{dictionary.suffix}")]
    return next((path for path in places if path.is_file()), places[0])


class AffixFile:
    """`encoding` is that of its dictionary. With no name, there is no such file."""

    def __init__(self, name: str = "", data: bytes = b"") -> None:
        self.lines = defaultdict[str, list[list[str]]](list)  # the fields of each, by directive
        self.name, self.encoding = name, DEFAULT_ENCODING
        self._bytes_in = "utf-8"  # the encoding whose bytes are the flags
        with located(name):
            text = self._text_in(data).replace("\r", "\n") if data else ""
        for directive, rest in DIRECTIVE.findall(text):
            self.lines[directive].append(FIELD.findall(rest))
        self._flag_type = self.value("FLAG").lower()
        self._aliases = [fields[0] if fields else "" for fields in self.lines["AF"]]  # the first is a count
        self.ignored = dict.fromkeys(map(ord, self.value("IGNORE")))
        self.allows_compounds = any(map(self.has, COMPOUNDING))

    @classmethod
    def read(cls, path: Path) -> "AffixFile":
        with located(path.name):
            data = read_bytes(path, MAX_TEXT_BYTES)
        return cls(path.name, data)

    def _text_in(self, data: bytes) -> str:
        """Flags are bytes, so a file in UTF-8 may have some that are not UTF-8."""
        if (encoding := encoding_of(data)).startswith(("utf-16", "utf-32")):
            data, encoding = decoded(data, encoding).encode(), "utf-8"
        if named := SET.search(data):
            name = named[1].decode("latin-1").lower()
            self.encoding = PYTHON_NAMES.get(name, name)
        encoding = real_encoding(encoding, self.encoding)
        decoded(b"", encoding)  # which refuses an unknown one
        self._bytes_in = "utf-8" if not named and encoding.startswith("utf") else self.encoding
        is_utf8 = encoding.startswith("utf-8")
        text = data.decode(encoding, "surrogateescape") if is_utf8 else decoded(data, encoding)
        return text.removeprefix("\ufeff")

    def has(self, directive: str) -> bool:
        return bool(self.lines[directive])

    def value(self, directive: str) -> str:
        return next((fields[0] for fields in self.lines[directive] if fields), "")

    def flags_of(self, *directives: str) -> set[Flag]:
        """The flags that directives such as NEEDAFFIX name."""
        return {flag for directive in directives for flag in self._split(self.value(directive))[:1]}

    def flags_in(self, text: str) -> frozenset[Flag]:
        """The flags after a slash, which may be given by the number of an alias."""
        if self._aliases and text.isdecimal() and len(text) < 10 and 0 < int(text) < len(self._aliases):
            text = self._aliases[int(text)]
        return frozenset(self._split(text))

    def _split(self, text: str) -> list[Flag]:
        if self._flag_type == "num":
            return re.findall(r"(?:^|,)0*(\d+)", text)
        if not text.isascii():
            errors = "surrogateescape" if UNDECODED.search(text) else "replace"
            data = text.encode("utf-8" if errors == "surrogateescape" else self._bytes_in, errors)
            text = data.decode("utf-8" if self._flag_type == "utf-8" else "latin-1", "replace")
        return re.findall("..", text) if self._flag_type == "long" else list(text)

    def conversions(self, directive: str) -> dict[str, str]:
        """The table of ICONV or OCONV."""
        return {fields[0]: fields[1] for fields in self.lines[directive] if len(fields) > 1}

    def options_flags(self) -> set[Flag]:
        """The flags that any directive but PFX and SFX gives a meaning."""
        names = [name for name in self.lines if FLAG_OPTION.search(name)]
        texts = [text for name in names for fields in self.lines[name] for text in fields[:1]]
        texts += [flag for text in texts for flag in re.findall(r"\((.+?)\)", text)]  # as in COMPOUNDRULE
        return {flag for text in texts for flag in self._split(text)}

    def is_cut_short(self) -> bool:
        """Whether the last PFX or SFX header is followed by fewer rules than it says."""
        for lines in (self.lines["PFX"], self.lines["SFX"]):
            header = next((at for at in reversed(range(len(lines))) if _is_header(lines[at])), None)
            if header is not None and len(lines) - header - 1 < float(lines[header][2]):
                return True
        return False

    def affixes(self, directive: str) -> list[Affix]:
        """The rules of PFX or SFX."""
        crosses, affixes = dict[Flag, bool](), []
        for fields in self.lines[directive]:
            flag = "".join(self._split(fields[0])[:1]) if len(fields) >= 3 else ""
            if flag and _is_header(fields):
                crosses[flag] = fields[1] == "Y"
                continue
            line = shown(" ".join([directive, *fields]))
            if flag not in crosses:
                raise Error(f"{self.name}: the rule {line} is cut short, or has no header above it")
            strip, (add, _, flags), condition = fields[1], fields[2].partition("/"), "".join(fields[3:4])
            if UNDECODED.search(strip + add + condition):
                raise Error(f"{self.name}: the rule {line} is not valid UTF-8")
            strip, add = ("" if part == "0" else part for part in (strip, add.translate(self.ignored)))
            affixes.append(Affix(flag, crosses[flag], strip, add, self.flags_in(flags), _tests(condition)))
        return affixes


def _is_header(fields: list[str]) -> bool:
    return len(fields) >= 3 and fields[1] in ("Y", "N") and fields[2].isdecimal()


def real_encoding(guess: str, named: str) -> str:
    """What SET names; but Unicode is evident, and an editor that saves a file as that leaves SET alone."""
    return named if guess in CODE_PAGES else guess


def _tests(condition: str) -> tuple[Test, ...]:
    parts = CONDITION_PART.findall("" if condition == "." else condition)
    return tuple([(False, "") if one == "." else (not negated, one or some) for negated, some, one in parts])
