"""Every workload: seeded inputs, the call that is timed, and a check of each answer."""

import json
import math
import multiprocessing
import random
import subprocess
import sys
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

import lbfast
from lbfast import Lexicon, grid
from lbfast.bench import _inputs
from lbfast.bench._reference import Reference

BOXES = {"published": 300, "common letters": 100, "deep": 600}
BOARDS = {"dice": 500, "dense": 60, "5x5": 300, "6x6": 60, "8x8": 30, "12x12": 8}
LARGE_LIST = 1_000_000
LONG_CHAIN = 30  # words, which no minimal chain has been seen to need
ORDERS: tuple[lbfast.Prefer, ...] = "common", None
PRIME = 1_000_003
QUICK = 10  # times smaller


@dataclass(eq=False)
class Workload:
    """`run` gives an answer for each of `inputs`, and `fault` says what is wrong with one, or None."""

    name: str
    inputs: Sequence[Any]
    run: Callable[[], Sequence[Any]]
    fault: Callable[[Any, Any], str | None]
    repeats: int = 1  # runs in a round, so that a round is long enough to time
    items: int = 0  # that one run does, if not one for each input
    against: str | None = None  # another workload, which the table compares it with
    uses_every_core: bool = False  # and so depends on the machine too much to be compared between runs
    lasting: Callable[[Any], Any] = repr  # the part of an answer that no release may change
    clock: Callable[[], float] = time.perf_counter
    notes: dict[str, Any] = field(default_factory=dict)

    def faults(self, answers: Sequence[Any]) -> list[str]:
        found = (
            (given, self.fault(given, answer)) for given, answer in zip(self.inputs, answers, strict=True)
        )
        return [f"{given}: {fault}" for given, fault in found if fault]

    @property
    def size(self) -> int:
        return self.items or len(self.inputs)

    @property
    def digest(self) -> str:
        return f"{zlib.crc32(json.dumps([self.inputs, self.repeats]).encode()):08x}"


@dataclass
class Setting:
    """The words, any boxes of the user's own, a folder for files, and what to close afterwards."""

    lexicon: Lexicon
    own_boxes: list[str] | None
    quick: bool
    folder: Path
    cleanup: ExitStack

    def sized(self, count: int) -> int:
        return max(count // QUICK, 1) if self.quick else count

    @cached_property
    def reference(self) -> Reference:
        return Reference(self.lexicon)

    @cached_property
    def common_words(self) -> list[str]:
        ranks, rarer = self.lexicon.ranks.tolist(), set(self.lexicon.alphabet[64:])
        most = sorted(ranks)[len(ranks) // 4]
        ranked = zip(self.reference.words, ranks)
        return [word for word, rank in ranked if rank <= most and len(word) > 2 and rarer.isdisjoint(word)]

    @cached_property
    def boxes(self) -> dict[str, list[str]]:
        """By kind. A list that is too small to make published-style boxes from has none of those."""
        lexicon, sizes = self.lexicon, {kind: self.sized(count) for kind, count in BOXES.items()}
        boxes = {
            "published": self.own_boxes or _inputs.puzzle_boxes(self.common_words, sizes["published"]),
            "common letters": _inputs.random_boxes(lexicon.alphabet[:14], sizes["common letters"]),
            "deep": _inputs.random_boxes(lexicon.alphabet, sizes["deep"]),
        }
        return {kind: some for kind, some in boxes.items() if some}

    def boards(self, kind: str) -> list[str]:
        return _inputs.boards(kind, self.lexicon.alphabet, self.sized(BOARDS[kind]))


def workloads(setting: Setting) -> list[Workload]:
    return [*_box_workloads(setting), *_grid_workloads(setting), *_list_workloads(setting)]


def each(name: str, inputs: Sequence[Any], ask: Callable[[Any], Any], *more: Any, **named: Any) -> Workload:
    """A workload that calls `ask` on each input."""
    return Workload(name, inputs, lambda: [ask(given) for given in inputs], *more, **named)


def equals(right: Callable[[Any], Any]) -> Callable[[Any, Any], str | None]:
    return lambda given, answer: (
        None if answer == right(given) else f"got {answer!r:.80}, not {right(given)!r:.80}"
    )


def length_of(chain: Sequence[str] | None) -> int:
    return len(chain or ())


def _box_workloads(setting: Setting) -> Iterator[Workload]:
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
    if not hasattr(lbfast, "word_table"):  # the gate also runs these on earlier revisions
        return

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


def _grid_workloads(setting: Setting) -> Iterator[Workload]:
    words, reference = setting.lexicon, setting.reference

    def listed(text: str, rules: grid.Rules = grid.BOGGLE) -> list[tuple[str, int, tuple[int, ...]]]:
        return [(found.word, found.points, found.path) for found in grid.solve(text, words, rules).values()]

    def paths_fault(text: str, found: list[tuple[str, int, tuple[int, ...]]]) -> str | None:
        spelled = ["".join(text[cell] for cell in path).replace("q", "qu") for _, _, path in found]
        return equals(reference.on_board)(text, spelled) or equals(reference.boggle_total)(
            text, sum(f[1] for f in found)
        )

    def wordament_total(text: str) -> int:
        tiles, rules = grid.solve(text, words).tiles, grid.WORDAMENT
        return sum(
            rules.scoring(word, [tiles[cell] for cell in path]) for word, _, path in listed(text, rules)
        )

    def scores(boards: list[str]) -> Any:
        return grid.score_many(boards, words, workers=1).tolist()

    for kind in BOARDS:
        boards = setting.boards(kind)
        yield Workload(
            f"score_many, {kind}", boards, partial(scores, boards), equals(reference.boggle_total), 10
        )
    dice = setting.boards("dice")
    yield each(
        "grid.solve total, dice", dice, lambda text: grid.solve(text, words).total, equals(wordament_total), 2
    )
    if hasattr(grid, "best"):  # the gate also runs these on revisions that have no swaps
        yield from _swap_workloads(setting)
        yield from _blank_workloads(setting)
    if hasattr(grid, "best_board"):
        yield _best_board_workload(setting)
    yield each("grid.solve every path, dice", dice[: len(dice) // 4], listed, paths_fault)


def _best_board_workload(setting: Setting) -> Workload:
    """From random letters to the score of the board that is best for ENABLE2K, with several seeds."""
    target = int(grid.score_many([_inputs.BEST_BOARD], setting.lexicon)[0])

    def search(seed: int) -> str:
        board = grid.best_board(setting.lexicon, target=target, seed=seed, workers=1)
        return "".join(map(str, board.tiles))

    def fault(_: int, text: str) -> str | None:
        return None if setting.reference.boggle_total(text) >= target else f"{text} scores under {target}"

    return each("grid.best_board", list(range(setting.sized(7))), search, fault)


def _swap_workloads(setting: Setting) -> Iterator[Workload]:
    words, rules, reference = setting.lexicon, grid.SPELLCAST, setting.reference
    texts = [text[:25] for text in setting.boards("6x6")[: setting.sized(10)]]
    premiums: Any = [[{6: "DW", 18: "TL"}.get(5 * row + at) for at in range(5)] for row in range(5)]
    boards = {
        text: grid.Board([list(text[at : at + 5]) for at in range(0, 25, 5)], None, premiums)
        for text in texts
    }

    def ways(found: Iterable[grid.Found]) -> list[tuple[str, int, tuple[int, ...]]]:
        return [(one.word, one.points, one.path) for one in found]

    def best(text: str) -> Any:
        return ways(grid.best(boards[text], words, rules, swaps=3))

    def best_fault(text: str, found: Any) -> str | None:
        """A plain search is too slow, so each word is scored anew, and set beside those with 2 swaps."""
        for word, points, path in found:
            worth = sum(rules.letter_values.get(c, 1) * (3 if at == 18 else 1) for c, at in zip(word, path))
            swaps = sum(text[cell] != letter for letter, cell in zip(word, path))
            if swaps > 3 or points != worth * (1 + (6 in path)) + 10 * (len(word) >= 6):
                return f"{word!r} does not score {points} on {path}"
        rivals = sorted(one.points for one in every_word(text).values())[::-1][:10]
        is_beaten = len(found) < len(rivals) or any(rival > one[1] for rival, one in zip(rivals, found))
        return "two swaps give better words" if is_beaten else None

    def every_word(text: str) -> grid.Solution:
        return grid.solve(boards[text], words, rules, swaps=2)

    def sample_fault(text: str, _: int) -> str | None:
        found, sample = every_word(text), reference.words[:: len(reference.words) // 200 + 1]
        wrong = [word for word in sample if (word in found) != reference.can_be_swapped_in(word, text, 2)]
        return f"{wrong[0]!r} is wrongly found or missed" if wrong else None

    yield each("grid.best, 3 swaps", texts, best, best_fault)
    yield each("grid.solve total, 2 swaps", texts[:4], lambda text: every_word(text).total, sample_fault)


def _blank_workloads(setting: Setting) -> Iterator[Workload]:
    words, every = setting.lexicon, setting.reference.words
    few = lbfast.Lexicon(every[:: len(every) // setting.sized(5000) + 1])
    count_fault = equals(lambda _: sum(3 <= len(word) <= 9 for word in every))

    def total_fault(text: str, total: int) -> str | None:
        """A plain search is too slow. Each word must fit its path, and any that the blanks hold is found."""
        found = grid.solve(text, few)
        for word in few:
            tiles = [text[cell] for cell in found[word].path] if word in found else []
            fits = len(tiles) == len(word) and all(tile in (letter, "?") for tile, letter in zip(tiles, word))
            if not fits and (tiles or 3 <= len(word) <= 9):
                return f"{word!r} is wrongly found or missed"
        return equals(lambda _: sum(one.points for one in found.values()))(text, total)

    def total(text: str) -> int:
        return grid.solve(text, few).total

    yield each(
        "grid.solve, all blanks", ["??? ??? ???"], lambda text: len(grid.solve(text, words)), count_fault
    )
    yield each("grid.solve, blanks among letters", ["???e???s???train"], total, total_fault)


class _LargeList:
    """Generated words, in files that are written when first needed."""

    def __init__(self, setting: Setting) -> None:
        self.setting, self.size = setting, setting.sized(LARGE_LIST)
        self.boxes = _inputs.random_boxes(_inputs.GENERATED_LETTERS[:16], 20)

    def _written(self, name: str, text: str) -> Path:
        (path := self.setting.folder / name).write_text(text, "utf-8")
        return path

    @cached_property
    def plain(self) -> Path:
        return self._written("plain.txt", _inputs.generated_words(self.size))

    @cached_property
    def counted(self) -> Path:
        rng, words = random.Random(5), self.plain.read_text("utf-8").split()
        return self._written(
            "counts.csv", "word,count\n" + "".join(f"{w},{int(rng.paretovariate(0.5))}\n" for w in words)
        )

    @cached_property
    def saved(self) -> Path:
        Lexicon.load(self.counted).save(path := self.setting.folder / "saved.lex", indexes=True)
        return path

    @cached_property
    def strings(self) -> list[str]:
        return self.plain.read_text("utf-8").split()

    @cached_property
    def reference(self) -> Reference:
        return Reference(Lexicon(set(self.strings)))

    @cached_property
    def opened(self) -> Lexicon:
        return Lexicon.open(self.saved)

    @cached_property
    def pool(self) -> ProcessPoolExecutor:
        return self.setting.cleanup.enter_context(
            ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))
        )


def _raw_workloads(large: _LargeList) -> Iterator[Workload]:
    """From words that are not yet a Lexicon to one answer, beside a line of Python that only filters."""
    box = _inputs.random_boxes(_inputs.GENERATED_LETTERS, 1)[0]
    board = _inputs.boards("dice", _inputs.GENERATED_LETTERS, 1)[0]

    def filtered(words: list[str]) -> int:
        return len(list(filter(set(box).issuperset, words)))

    def chain_fault(_: str, chain: Any) -> str | None:
        return large.reference.fault(box, chain)

    def command(_: str) -> tuple[str, ...] | None:
        line = [sys.executable, "-m", "lbfast", "solve", box, "--words", str(large.plain), "--json"]
        chains = json.loads(subprocess.run(line, capture_output=True, check=False).stdout)["chains"]
        return tuple(chains[0]) if chains else None

    is_filtered = equals(lambda _: sum(not word.strip(box) for word in large.strings))
    from_text, from_list = "raw: Python reads and filters", "raw: Python filters a list"
    yield each(from_text, [box], lambda _: filtered(large.plain.read_text("utf-8").split()), is_filtered)
    yield each(from_list, [box], lambda _: filtered(large.strings), is_filtered)
    for name, words, against in (
        ("a path", "plain", from_text),
        ("a list", "strings", from_list),
        ("a path with counts", "counted", from_text),
    ):
        ask = partial(lambda words, box: lbfast.solve(box, getattr(large, words)), words)
        yield each(f"raw: solve from {name}", [box], ask, chain_fault, against=against, lasting=length_of)
    yield each(
        "raw: grid.solve from a path",
        [board],
        lambda text: grid.solve(text, large.plain, grid.BOGGLE).total,
        equals(lambda text: large.reference.boggle_total(text)),
        against=from_text,
    )
    yield each(
        "raw: the command",
        [box],
        command,
        chain_fault,
        against=from_text,
        uses_every_core=True,
        lasting=length_of,
    )


def _list_workloads(setting: Setting) -> Iterator[Workload]:
    large = _LargeList(setting)

    def loading(name: str, load: Callable[[], Lexicon], against: str, repeats: int = 1) -> Workload:
        def run() -> list[tuple[int, Any]]:
            return [(len(lexicon := load()), lbfast.solve(large.boxes[0], lexicon, prefer="short"))]

        def fault(_: int, answer: tuple[int, Any]) -> str | None:
            return is_whole(_, answer[0]) or large.reference.fault(large.boxes[0], answer[1])

        return Workload(
            f"large list: {name}", [large.size], run, fault, repeats, large.size, f"large list: {against}"
        )

    def chain_fault(box: str, chain: Any) -> str | None:
        return large.reference.fault(box, chain)

    is_whole = equals(lambda _: len(large.reference.words))
    as_set, as_text = "read into a set", "load and solve"
    yield Workload(
        f"large list: {as_set}",
        [large.size],
        lambda: [len(set(large.plain.read_text("utf-8").split()))],
        is_whole,
        1,
        large.size,
    )
    yield from _raw_workloads(large)
    yield loading(as_text, lambda: Lexicon.load(large.plain), as_set)
    yield loading("load, index and solve", lambda: lbfast.prepare(Lexicon.load(large.plain)), as_set)
    yield loading("load counts and solve", lambda: Lexicon.load(large.counted), as_text)
    yield loading("open and solve", lambda: Lexicon.open(large.saved), as_set, 10)
    ranked = partial(lbfast.solve, prefer="common")
    yield each(
        "large list: solve prefer=common", large.boxes, lambda box: ranked(box, large.opened), chain_fault, 10
    )

    many = large.boxes * setting.sized(1000)
    two = partial(lbfast.solve_many, many, prefer=None, workers=2)
    threads = "large list: two threads"
    for name, run in (
        (threads, lambda: two(large.opened)),
        ("large list: two processes", lambda: two(large.opened, executor=large.pool)),
    ):
        yield Workload(name, many, run, chain_fault, against=threads, uses_every_core=True, lasting=length_of)
