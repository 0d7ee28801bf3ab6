"""Hunspell dictionaries: the words that the stems of a .dic file make, by the .aff file beside it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import compress, filterfalse

import numpy as np

from lbfast._messages import report
from lbfast._native import Flags
from lbfast.lexicon.formats._affixes import Affix, AffixFile, Flag
from lbfast.lexicon.formats._damage import damage_in
from lbfast.lexicon.formats._forms import Forms
from lbfast.lexicon.formats._source import Entries, in_pieces
from lbfast.lexicon.text import is_word, normalise

FORBIDDEN, IN_COMPOUNDS, NEEDS_AFFIX = "forbidden", "only in compounds", "needs an affix"
# A stem may have spaces, but a space before "po:" starts a note.
ENTRY = re.compile(r"(?m)^ *([^/\t\n ]+(?: +(?!\w\w:)[^/\t\n ]+)*) *(?:/([^ \t\n]*))?")


def hunspell_entries(text: str, rules: AffixFile, inflected: bool, skipped: Counter[str]) -> Entries:
    """Every form that is all letters; or if not `inflected`, the stems that are words as they stand."""
    report("reading its stems")
    stems, flags = _stems(text, rules)
    prefixes, suffixes = rules.affixes("PFX"), rules.affixes("SFX")
    doubts = damage_in(text, stems, flags, rules, prefixes, suffixes)
    reason_of = _reasons(rules)
    reasons = np.array(list(map(reason_of, flags)), object)
    is_mirrored, is_forbidden = rules.has("COMPLEXPREFIXES"), reasons == FORBIDDEN
    turned = [stem[::-1] for stem in stems] if is_mirrored else stems
    forms = _forms(rules, prefixes, suffixes, turned, flags, inflected)

    def lines_of(chosen: Flags) -> tuple[bytes, Flags]:
        lines, has_forms = forms.of(chosen)
        return lines.decode()[::-1].encode() + b"\n" if is_mirrored else lines, has_forms

    is_usable = ~is_forbidden & (reasons != IN_COMPOUNDS)
    lines, is_usable[is_usable.copy()] = lines_of(is_usable)
    skipped.update(reason or "not all letters" for reason in reasons[~is_usable])
    refused = set[str]()
    if inflected and is_forbidden.any():
        refused = _forbidden(set(lines_of(is_forbidden)[0].decode().split("\n")), stems, reasons.tolist())
    return Entries(_respelled(lines, rules, refused), skipped, None, True, doubts)


def _stems(text: str, rules: AffixFile) -> tuple[list[str], list[frozenset[Flag]]]:
    entries = ENTRY.findall(re.sub(r"\A\s*\d+.*", "", text))
    if rules.ignored:
        entries = [(bare, flags) for stem, flags in entries if (bare := stem.translate(rules.ignored))]
    flags_in = cache(rules.flags_in)
    return [stem for stem, _ in entries], [flags_in(flags) for _, flags in entries]


def _reasons(rules: AffixFile) -> Callable[[frozenset[Flag]], str]:
    """What says why a stem with some flags is no word as it stands, or else gives ""."""
    marks = {
        FORBIDDEN: rules.flags_of("FORBIDDENWORD", *["WARN"] * rules.has("FORBIDWARN")),
        IN_COMPOUNDS: rules.flags_of("ONLYINCOMPOUND"),
        NEEDS_AFFIX: rules.flags_of("NEEDAFFIX", "PSEUDOROOT"),
    }
    return cache(lambda flags: next((reason for reason in marks if marks[reason] & flags), ""))


def _forms(
    rules: AffixFile,
    prefixes: list[Affix],
    suffixes: list[Affix],
    stems: list[str],
    flags: list[frozenset[Flag]],
    inflected: bool,
) -> Forms:
    if rules.has("COMPLEXPREFIXES"):  # two prefixes and a suffix, which is the usual way in a mirror
        prefixes, suffixes = ([affix.mirrored() for affix in side] for side in (suffixes, prefixes))
    if not inflected:
        prefixes, suffixes = ([a for a in side if not a.strip + a.add] for side in (prefixes, suffixes))
        return Forms(rules, prefixes, suffixes, stems, flags, "")
    characters = set("".join([*stems, *(affix.add for affix in prefixes + suffixes)]))
    converted = "".join(old for old, new in rules.conversions("OCONV").items() if is_word(new))
    unwanted = {one for one in characters if not is_word(normalise(f"a{one}")) and one not in converted}
    # French has six forms with an apostrophe for each without. Only a later suffix could strip one.
    prefixes = [affix for affix in prefixes if unwanted.isdisjoint(affix.add)]
    lasting = unwanted.difference(*(affix.strip for affix in suffixes))
    suffixes = [affix for affix in suffixes if (lasting if affix.flags else unwanted).isdisjoint(affix.add)]
    return Forms(rules, prefixes, suffixes, stems, flags, unwanted)


def _forbidden(forms: set[str], stems: list[str], reasons: list[str]) -> set[str]:
    """Of the `forms` of forbidden stems, those that are ruled out. A word's own first entry settles it."""
    is_listed = list(map(forms.__contains__, stems))
    first = dict(reversed(list(compress(zip(stems, reasons), is_listed))))
    return {form for form in forms if first.get(form) != ""}


def _respelled(lines: bytes, rules: AffixFile, refused: set[str]) -> bytes:
    """Spelled as OCONV says. The `refused` go, and so do those that ICONV lets nobody type."""
    (typed, as_typed), (shown, as_shown) = _converter(rules, "ICONV"), _converter(rules, "OCONV")
    if not (typed or shown or refused):
        return lines
    pieces = []
    for piece in in_pieces(lines):
        if typed and typed.search(piece):
            refused |= {
                form for form in filter(typed.search, piece.split("\n")) if as_typed(as_shown(form)) != form
            }
        if refused:
            piece = "\n".join(filterfalse(refused.__contains__, piece.split("\n"))) + "\n"
        pieces.append(as_shown(piece).encode(errors="replace"))
    return b"".join(pieces)


def _converter(rules: AffixFile, directive: str) -> tuple[re.Pattern[str] | None, Callable[[str], str]]:
    """What finds text that the table changes, and what changes it. NFC is left to the spelling."""
    table = {
        old: new
        for old, new in rules.conversions(directive).items()
        if unicodedata.normalize("NFC", old) != unicodedata.normalize("NFC", new)
    }
    if not table:
        return None, str
    pattern = re.compile("|".join(map(re.escape, sorted(table, key=len, reverse=True))))
    return pattern, lambda text: pattern.sub(lambda found: table[found[0]], text)
