"""Hunspell dictionaries: the stems of a .dic file, read as the .aff file beside it says."""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lbfast._io import read_bytes
from lbfast._limits import MAX_TEXT_BYTES
from lbfast.lexicon._reading import Reading
from lbfast.lexicon.formats._source import Entries, Source, as_lines

NEEDS_AFFIX = "needs an affix"
# The options that name a flag for stems that are not words by themselves, and the reason for skipping each.
NOT_WORDS = {
    b"FORBIDDENWORD": "forbidden",
    b"ONLYINCOMPOUND": "only in compounds",
    b"NEEDAFFIX": NEEDS_AFFIX,
    b"PSEUDOROOT": NEEDS_AFFIX,
}
PYTHON_NAMES = {"microsoft-cp1251": "cp1251", "tis620-2533": "tis-620"}
OPTION = re.compile(rb"(?m)^(?:\xef\xbb\xbf)?[ \t]*(SET|FLAG|AF|" + b"|".join(NOT_WORDS) + rb")[ \t]+(\S+)")
CONDITION_PART = re.compile(r"\[(\^?)([^\]^][^\]]*)\]|(.)")  # a set of letters, or one
EMPTY_AFFIX = re.compile(rb"(?m)^([SP])FX[ \t]+(\S+)[ \t]+0[ \t]+0(?:/(\S*))?(?:[ \t]+(\S+))?")
ENTRY = re.compile(r"(?m)^((?:[^/\t\n ]| (?!\w\w:))+)(?:/(\S*))?")


class AffixRules(NamedTuple):
    encoding: str | None
    flag_type: str  # "long" is two characters for a flag, "num" is numbers between commas, and others are one
    aliases: list[bytes]  # sets of flags, which entries give by number
    reasons: dict[bytes, str]  # by flag
    empty_affixes: list[tuple[bytes, bytes, bytes, bytes]]  # S or P, its flag, its own flags, its condition

    def flags_in(self, text: str, encoding: str) -> list[bytes]:
        flags = text.encode(encoding, "replace")
        if self.aliases and text.isdecimal() and len(text) < 10 and int(text) < len(self.aliases):
            flags = self.aliases[int(text)]
        if self.flag_type == "num":
            return flags.split(b",")
        if self.flag_type == "utf-8":
            return [flag.encode() for flag in flags.decode(errors="replace")]
        size = 2 if self.flag_type == "long" else 1
        return [flags[at : at + size] for at in range(0, len(flags), size)]

    def why_no_word(self, text: str, encoding: str) -> tuple[str | None, re.Pattern[str]]:
        """Why stems with these flags are no words, if so; and which of them an empty affix makes words."""
        flags, conditions = self.flags_in(text, encoding), []
        reasons = [self.reasons[flag] for flag in flags if flag in self.reasons]
        for side, flag, own_flags, condition in self.empty_affixes if set(reasons) == {NEEDS_AFFIX} else ():
            if flag in flags and self.reasons.keys().isdisjoint(
                self.flags_in(own_flags.decode(encoding, "replace"), encoding)
            ):
                parts = CONDITION_PART.findall(condition.decode(encoding, "replace"))
                pattern = "".join(
                    f"[{no}{re.escape(some)}]" if some else one if one == "." else re.escape(one)
                    for no, some, one in parts
                )
                conditions.append(f"{pattern}$" if side == b"S" else f"^{pattern}")
        return next(iter(reasons), None), re.compile("|".join(conditions) or "(?!)")


def affix_rules(dictionary: Path) -> AffixRules | None:
    """What the .aff file beside `dictionary` says, if there is one."""
    name = re.sub(r"\.(gz|xz|bz2)$", "", dictionary.name).rpartition(".")[0]
    beside = [path for suffix in (".aff", ".AFF") if (path := dictionary.parent / (name + suffix)).is_file()]
    if not beside:
        return None
    options = OPTION.findall(data := read_bytes(beside[0], MAX_TEXT_BYTES).replace(b"\r", b"\n"))
    first = {option: value.decode("latin-1").lower() for option, value in reversed(options)}
    return AffixRules(
        PYTHON_NAMES.get(first.get(b"SET", ""), first.get(b"SET")),
        first.get(b"FLAG", ""),
        [value for option, value in options if option == b"AF"],  # the first is a count, so they start at 1
        {value: NOT_WORDS[option] for option, value in options if option in NOT_WORDS},
        EMPTY_AFFIX.findall(data),
    )


def hunspell_entries(text: str, source: Source, reading: Reading, skipped: Counter[str]) -> Entries:
    rules, encoding = affix_rules(source.path), reading.encoding or "utf-8"
    stems, why_no_word = [], cache((rules or AffixRules(None, "", [], {}, [])).why_no_word)
    for entry in ENTRY.finditer(re.sub(r"\A\s*\d+.*", "", text)):
        stem, flags = entry.groups("")
        reason, completed = why_no_word(flags, encoding)
        if reason and not completed.search(stem):
            skipped[reason] += 1
        else:
            stems.append(stem)
    return Entries(as_lines(stems), skipped, None, True)
