"""Hunspell dictionaries: the stems of a .dic file, read as the .aff file beside it says."""

import re
from pathlib import Path
from typing import NamedTuple

from lbfast._io import read_bytes
from lbfast._limits import MAX_TEXT_BYTES
from lbfast._messages import warn
from lbfast.lexicon.formats._entries import Entries, Request, as_lines

# The options that name a flag for stems that are not words by themselves, and the reason for skipping each.
NOT_WORDS = {
    b"FORBIDDENWORD": "forbidden",
    b"ONLYINCOMPOUND": "only in compounds",
    b"NEEDAFFIX": "needs an affix",
    b"PSEUDOROOT": "needs an affix",
}
PYTHON_NAMES = {"microsoft-cp1251": "cp1251", "tis620-2533": "tis-620"}
OPTION = re.compile(rb"(?m)^(?:\xef\xbb\xbf)?[ \t]*(SET|FLAG|AF|" + b"|".join(NOT_WORDS) + rb")[ \t]+(\S+)")
ENTRY = re.compile(r"(?m)^((?:[^/\t\n ]| (?!\w\w:))+)(?:/(\S*))?")


class AffixRules(NamedTuple):
    encoding: str | None
    flag_type: str  # "long" is two characters for a flag, "num" is numbers between commas, and others are one
    aliases: list[bytes]  # sets of flags, which entries give by number
    reasons: dict[bytes, str]  # by flag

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


def affix_rules(dictionary: Path) -> AffixRules | None:
    """What the .aff file beside `dictionary` says, if there is one."""
    name = dictionary.name.removesuffix(".gz").rpartition(".")[0]
    beside = [path for suffix in (".aff", ".AFF") if (path := dictionary.parent / (name + suffix)).is_file()]
    if not beside:
        return None
    options = OPTION.findall(read_bytes(beside[0], MAX_TEXT_BYTES).replace(b"\r", b"\n"))
    first = {option: value.decode("latin-1").lower() for option, value in reversed(options)}
    return AffixRules(
        PYTHON_NAMES.get(first.get(b"SET", ""), first.get(b"SET")),
        first.get(b"FLAG", ""),
        [value for option, value in options if option == b"AF"],  # the first is a count, so they start at 1
        {value: NOT_WORDS[option] for option, value in options if option in NOT_WORDS},
    )


def hunspell_entries(text: str, encoding: str, rules: AffixRules | None, request: Request) -> Entries:
    without_rules = "" if rules else ", and with no .aff file beside it, some stems may not be words"
    warn(f"a Hunspell dictionary lists only stems, so inflected words are missing{without_rules}")
    stems, reason_for = [], dict[str, str | None]()
    for entry in ENTRY.finditer(re.sub(r"\A\s*\d+.*", "", text)):
        stem, flags = entry.groups("")
        if flags not in reason_for:
            own = rules.flags_in(flags, encoding) if rules else []
            reason_for[flags] = next((rules.reasons[f] for f in own if rules and f in rules.reasons), None)
        if reason := reason_for[flags]:
            request.skipped[reason] += 1
        else:
            stems.append(stem)
    return Entries(as_lines(stems), None, "hunspell")
