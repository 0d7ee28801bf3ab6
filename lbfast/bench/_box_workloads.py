"""The workloads for Letter Boxed."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

import lbfast
from lbfast.bench._workload import Setting, Workload, each, equals, length_of

LONG_CHAIN = 30  # words, which no minimal chain has been seen to need
ORDERS: tuple[lbfast.Prefer, ...] = "common", None
PRIME = 1_000_003


def box_workloads(setting: Setting) -> Iterator[Workload]:
    words, reference = setting.lexicon, setting.reference

    def ranked_fault(prefer: Any, box: str, chain: Any) -> str | None:
        best = next(lbfast.solutions(box, words, prefer=prefer), None)  # from the graph of chains
        return reference.fault(box, chain) or (None if chain == best else f"{chain} does not rank first")

    def listing_fault(box: str, chains: list[tuple[str, ...]]) -> str | None:
        if not len(chains) == len(set(chains)) == reference.minimal(box)[1]:
            return f"{len(chains)} chains were listed, not {reference.minimal(box)[1]}"
        return next(filter(None, (reference.fault(box, chain) for chain in chains)), None)

    def letters_fault(box: str, chain: Any) -> str | None:
        """Proving the fewest is too slow in Python, so it must only be valid and beat every minimal chain."""
        short = lbfast.solve(box, words, prefer="short") or ()
        if (fault := reference.fault(box, chain)) and not fault.startswith("not minimal"):
            return fault
        return f"{short} has fewer letters" if len("".join(short)) < len("".join(chain or ())) else None

    def row_of(box: str) -> tuple[str, int, int, int]:
        return box, reference.minimal(box)[0], up_to(2, box), len(reference.playable(box))

    def up_to(most: int, box: str) -> int:
        return sum(islice(reference.chains_by_length(box), most))

    def arrangement_fault(box: str, table: Any) -> str | None:
        if not (table == lbfast.survey(table["box"], words)).all():
            return "some rows differ from a survey of their boxes"
        return equals(row_of)(table["box"][-1], table[-1].tolist())

    solve, count = partial(lbfast.solve, words=words), partial(lbfast.count, words=words)
    for kind, boxes in setting.boxes.items():
        is_deep = kind == "deep"
        first, repeats = partial(solve, prefer=None), 2 if is_deep else 10
        yield each(f"solve prefer=None, {kind}", boxes, first, reference.fault, repeats, lasting=length_of)
        for prefer in ["common"] if is_deep else ["common", "short"]:
            ask, fault = partial(solve, prefer=prefer), partial(ranked_fault, prefer)
            yield each(f"solve prefer={prefer}, {kind}", boxes, ask, fault, 1 if is_deep else 4)
        yield each(f"count, {kind}", boxes, count, equals(lambda box: reference.minimal(box)[1]), 2)

    deep, boxes = setting.boxes["deep"], next(iter(setting.boxes.values()))
    for order in ORDERS:
        many = partial(lbfast.solve_many, deep, words, prefer=order, workers=1)
        yield Workload(f"solve_many prefer={order}, deep", deep, many, reference.fault, 2, lasting=length_of)
    unplayable = [word for word in reference.words if word[-2:-1] == word[-1]][:2]
    excluding = partial(lbfast.solve, words=words, prefer=None, exclude=unplayable)
    yield each(
        "solve with sides and exclude",
        boxes,
        lambda box: excluding(box.split()),
        reference.fault,
        10,
        lasting=length_of,
    )
    yield each(
        "solutions", boxes, lambda box: list(lbfast.solutions(box, words)), listing_fault, lasting=sorted
    )
    three = partial(lbfast.count, words=words, max_words=3)
    yield each("count max_words=3", boxes[: setting.sized(50)], three, equals(partial(up_to, 3)), 2)
    yield from _word_workloads(setting, boxes)
    yield each("playable", boxes, partial(lbfast.playable, words=words), equals(reference.playable))
    yield Workload(
        "survey", boxes, lambda: lbfast.survey(boxes, words, workers=1).tolist(), equals(row_of), 2
    )
    yield each("fewest_letters", boxes, lambda box: lbfast.fewest_letters(box, words), letters_fault)
    if usual := [box for box in boxes if len(box.replace(" ", "")) == 12][: setting.sized(4)]:
        yield each("arrangements", usual, lambda box: lbfast.arrangements(box, words), arrangement_fault)
    any_letters, sets = deep[: setting.sized(40)], setting.sized(100)
    yield each(
        "arrangements, deep", any_letters, lambda box: lbfast.arrangements(box, words), arrangement_fault
    )

    def census(letters: str) -> tuple[list[int], tuple[str, ...]]:
        result = lbfast.census(words, letters=letters, limit=sets, workers=1)
        return result.counts.tolist(), result.hardest

    def census_fault(letters: str, answer: tuple[list[int], tuple[str, ...]]) -> str | None:
        """One by one, only the hardest boxes and a census of the first of their sets are affordable."""
        counts, hardest = answer
        if sum(counts) != 15_400 * min(sets, math.comb(len(letters), 12)):
            return f"it counted {sum(counts):,} boxes"
        if any(reference.minimal(box)[0] != len(counts) - 1 for box in hardest[:2]):
            return f"not all of {hardest[:2]} need {len(counts) - 1} words"
        one_set = hardest[0] if hardest else letters[:12]
        lengths = lbfast.solve_many(lbfast.arrangements(one_set, ["x"])["box"], words).lengths
        return equals(lambda _: np.bincount(lengths).tolist())(one_set, census(one_set)[0])

    yield each("census", [words.alphabet[:26]], census, census_fault, items=sets)


def _word_workloads(setting: Setting, boxes: list[str]) -> Iterator[Workload]:
    """Long counts, and questions about one word."""
    words, reference = setting.lexicon, setting.reference

    def up_to(most: int, box: str) -> int:
        return sum(islice(reference.chains_by_length(box), most))

    four = partial(lbfast.count, words=words, max_words=4)
    yield each("count max_words=4", boxes[: setting.sized(10)], four, equals(partial(up_to, 4)), 5)

    def hundred_fault(box: str, total: int) -> str | None:
        return equals(lambda _: reference.count_modulo(box, 100, PRIME))(box, total % PRIME)

    yield each(
        "count max_words=100", boxes[:1], partial(lbfast.count, words=words, max_words=100), hundred_fault
    )
    middle = {box: some[len(some) // 2] for box in boxes if (some := lbfast.playable(box, words))}

    def including(box: str) -> Any:
        return lbfast.solve(box, words, prefer=None, include=middle[box])

    def including_fault(box: str, chain: Any) -> str | None:
        """The shortest is confirmed by the count, which is made in another way."""
        if chain and (fault := reference.fault(box, chain)) and not fault.startswith("not minimal"):
            return fault
        shorter = len(chain) - 1 if chain else LONG_CHAIN
        others = lbfast.count(box, words, max_words=shorter, exclude=middle[box])
        is_right = lbfast.count(box, words, max_words=shorter) == others and (
            not chain or middle[box] in chain
        )
        return None if is_right else f"{chain} is not the shortest with {middle[box]!r}"

    def table_fault(box: str, table: Any) -> str | None:
        length, chains = reference.minimal(box)
        if table["word"].tolist() != reference.playable(box) or table["uses"].sum() != length * chains:
            return "the words or their uses are wrong"
        row = table[len(table) // 2]
        lengths = length_of(lbfast.solve(box, words, played=middle[box])), length_of(including(box))
        return equals(lambda _: lengths)(box, (row["as_next"], row["anywhere"]))

    yield each("solve include", list(middle), including, including_fault, 2, lasting=length_of)
    table = partial(lbfast.word_table, words=words)
    yield each(
        "word_table", list(middle)[: setting.sized(100)], table, table_fault, lasting=np.ndarray.tolist
    )
