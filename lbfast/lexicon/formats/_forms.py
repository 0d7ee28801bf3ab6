"""Hands a dictionary's stems and affixes to _inflect.pyx as arrays, and runs it on every core."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate, starmap, zip_longest

import numpy as np

from lbfast._errors import Error
from lbfast._limits import MAX_TEXT_BYTES
from lbfast._messages import option, report, watcher
from lbfast._native import U32, Flags
from lbfast._threads import map_on_threads
from lbfast.lexicon.formats import _inflect as kernel
from lbfast.lexicon.formats._affixes import Affix, AffixFile, Flag, Test

STEMS_AT_ONCE = 1 << 12
SAMPLES, SAMPLES_IN_ALL, FAR_MORE = 10, 1024, 2  # so 2% of the limit is counted before a refusal
CODE_POINTS = 0x110000
TRAITS = {
    "NEEDAFFIX": kernel.NEEDS_AFFIX,
    "PSEUDOROOT": kernel.NEEDS_AFFIX,
    "CIRCUMFIX": kernel.CIRCUMFIX,
    "ONLYINCOMPOUND": kernel.ONLY_IN_COMPOUNDS,
}


class Forms:
    """The forms of stems that have these `flags`. None is given that has a character in `unwanted`."""

    def __init__(
        self,
        rules: AffixFile,
        prefixes: list[Affix],
        suffixes: list[Affix],
        stems: Sequence[str],
        flags: Sequence[frozenset[Flag]],
        unwanted: Iterable[str],
    ) -> None:
        self._pool, self._run = [0], cache(self._new_run)  # the run at 0 is empty
        self._flags = cache(self._traits_and_run)
        self._traits = [(flag, trait) for name, trait in TRAITS.items() for flag in rules.flags_of(name)]
        self._numbers = {flag: nth for nth, flag in enumerate({affix.flag for affix in prefixes + suffixes})}
        self._letters = np.frombuffer(("".join(stems) + "\n").encode("utf-32-le"), "<u4").astype(np.uint32)
        self._stems = np.empty((len(stems), 4), np.uint32)
        self._stems[:, 1] = lengths = np.fromiter(map(len, stems), np.uint32)
        self._stems[:, 0] = np.cumsum(lengths) - lengths
        self._stems[:, :1:-1] = np.fromiter(map(self._flags, flags), (np.uint32, 2))
        sides = self._rows(suffixes, -1), self._rows(prefixes, 1)
        _, lent = self._flags(frozenset(flag for prefix in prefixes for flag in prefix.flags))
        is_unwanted = np.zeros(CODE_POINTS, np.uint8)
        is_unwanted[list(map(ord, unwanted))] = True
        pool = np.array(self._pool, np.uint32)
        self._inflector = kernel.Inflector(
            *sides, len(self._numbers), pool, lent, is_unwanted, rules.has("FULLSTRIP")
        )

    def _new_run(self, items: str | tuple[int, ...]) -> int:
        self._pool += [len(items), *(map(ord, items) if isinstance(items, str) else items)]
        return len(self._pool) - len(items) - 1

    def _traits_and_run(self, flags: frozenset[Flag]) -> tuple[int, int]:
        traits = sum({trait for flag, trait in self._traits if flag in flags})
        return traits, self._run(tuple([self._numbers[flag] for flag in flags if flag in self._numbers]))

    def _rows(self, affixes: list[Affix], inward: int) -> U32:
        rows = []
        for flag, crosses, strip, add, flags, condition in affixes:
            tests = starmap(_both, zip_longest(condition[::inward], strip[::inward]))
            coded = tuple([2 * self._run(letters) + is_among for is_among, letters in tests])
            traits, run = self._flags(flags)
            traits |= kernel.CROSSES * crosses
            rows.append((self._numbers[flag], traits, len(strip), self._run(coded), self._run(add), run))
        return np.array(sorted(rows), np.uint32).reshape(-1, 6)

    def of(self, chosen: Flags) -> tuple[bytes, Flags]:
        """The forms of the `chosen` stems, a line each, and whether each of those stems has any.

        They are measured before they are made, so that too many take no memory.
        """
        stems, tell = self._stems[chosen], watcher.get() or report
        if self._is_evidently_too_many(stems):
            raise _too_many()
        sizes, measured, made = np.zeros(len(stems), np.uint32), list[int](), list[int]()
        parts = [slice(at, at + STEMS_AT_ONCE) for at in range(0, len(stems), STEMS_AT_ONCE)]

        def measure(part: slice) -> int:
            room = MAX_TEXT_BYTES - sum(measured)
            measured.append(size := self._inflector.run(self._letters, stems[part], room, None, sizes[part]))
            if sum(measured) > MAX_TEXT_BYTES:
                raise _too_many()
            tell(f"counting forms, {len(measured) / len(parts):.0%}")
            return size

        def make(nth: int) -> None:
            part, out = parts[nth], lines[edges[nth] : edges[nth + 1]]
            made.append(self._inflector.run(self._letters, stems[part], len(out), out, sizes[part]))
            tell(f"inflecting, {len(made) / len(parts):.0%}")

        edges = list(accumulate(map_on_threads(measure, parts), initial=0))
        lines = np.empty(edges[-1], np.uint8)
        map_on_threads(make, range(len(parts)))
        return lines.tobytes(), sizes > 0

    def _is_evidently_too_many(self, stems: U32) -> bool:
        """Whether each of a few random samples has far more than its share of the limit."""
        order, size = np.random.default_rng(0).permutation(len(stems)), len(stems) // SAMPLES_IN_ALL
        room, sizes = FAR_MORE * MAX_TEXT_BYTES * size // max(len(stems), 1), np.zeros(size, np.uint32)
        samples = (stems[order[nth * size : (nth + 1) * size]] for nth in range(SAMPLES))
        return all(self._inflector.run(self._letters, one, room, None, sizes) > room for one in samples)


def _too_many() -> Error:
    return Error(
        f"its inflected words are over the limit of {MAX_TEXT_BYTES >> 20} MiB; "
        f"{option('format', 'stems')} reads only its stems"
    )


def _both(test: Test | None, stripped: str | None) -> Test:
    """One test for a place that the condition and the stripped text may both cover."""
    is_among, letters = test or (False, "")
    if stripped is None:
        return is_among, letters
    return True, stripped if (stripped in letters) == is_among else ""
