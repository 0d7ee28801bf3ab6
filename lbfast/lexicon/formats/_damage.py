"""Whether a Hunspell dictionary agrees with itself and with its .aff file.

Real ones have rough counts and stray flags, so only a large disagreement is a doubt.
"""

import re
from collections import defaultdict
from itertools import chain

from lbfast.lexicon.formats._affixes import Affix, AffixFile, Flag

LEAST_STEMS = 0.75  # of those that the first line counts
LEAST_STEMS_IF_UNENDED = 0.98  # the same, where the file stops in the middle of a line
FEW = 20  # stems, or flags
SAMPLED_STEMS = 400
MOST_IDLE = 0.2  # of the flags
MOST_FOREIGN = 0.15  # of the stems


def damage_in(
    text: str,
    stems: list[str],
    flags: list[frozenset[Flag]],
    rules: AffixFile,
    prefixes: list[Affix],
    suffixes: list[Affix],
) -> tuple[str, ...]:
    doubts = []
    if count := re.match(r"\s*(\d{1,12})\b", text):
        least = LEAST_STEMS if text.endswith("\n") else LEAST_STEMS_IF_UNENDED
        if len(stems) < min(least * int(count[1]), int(count[1]) - FEW):
            doubts.append(f"it has {len(stems):,} of its {int(count[1]):,} stems, so it may be cut short")
    if rules.is_cut_short():
        doubts.append(f"{rules.name} stops in the middle of a group of rules, so inflected words are missing")
    elif rules.name and (idle := _idle_share(stems, flags, rules, prefixes, suffixes)) > MOST_IDLE:
        doubts.append(
            f"{rules.name} has no rule for {idle:.0%} of the stems' flags, so inflected words are missing; "
            "it may be empty, cut short, another language's, or no .aff file"
        )
    elif rules.has("TRY") and _foreign_share(stems, rules) > MOST_FOREIGN:
        doubts.append(f"{rules.name} lacks letters that many stems have, so it may be another language's")
    return tuple(doubts)


def _foreign_share(stems: list[str], rules: AffixFile) -> float:
    """The share of stems with a letter that is nowhere in the rules, though their TRY lists an alphabet."""
    known = set("".join(chain.from_iterable(chain.from_iterable(rules.lines.values()))).lower())
    sampled = stems[:: len(stems) // SAMPLED_STEMS + 1]
    foreign = sum(any(map(str.islower, set(stem) - known)) for stem in sampled)
    return foreign / len(sampled) if foreign >= FEW else 0


def _idle_share(
    stems: list[str],
    flags: list[frozenset[Flag]],
    rules: AffixFile,
    prefixes: list[Affix],
    suffixes: list[Affix],
) -> float:
    """The share of flags that do nothing to their stem, on stems from all over the file."""
    by_flag = defaultdict[Flag, list[tuple[Affix, bool]]](list)
    for affixes, is_suffix in ((prefixes, False), (suffixes, True)):
        for affix in affixes:
            by_flag[affix.flag].append((affix, is_suffix))

    def fits(stem: str, affix: Affix, is_suffix: bool) -> bool:
        if is_suffix:
            return stem.endswith(affix.strip) and affix.fits(stem[len(stem) - len(affix.condition) :])
        return stem.startswith(affix.strip) and affix.fits(stem)

    step, meant = len(stems) // SAMPLED_STEMS + 1, rules.options_flags()
    sampled = list(zip(stems[::step], flags[::step]))
    uses = [(stem, flag) for stem, its_flags in sampled for flag in its_flags - meant]
    idle = sum(not any(fits(stem, *rule) for rule in by_flag[flag]) for stem, flag in uses)
    return idle / len(uses) if idle >= (FEW if any(rules.lines.values()) else 1) else 0
