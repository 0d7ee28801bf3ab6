"""The workloads for grids."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import lbfast
from lbfast import grid
from lbfast.bench import _inputs
from lbfast.bench._workload import BOARDS, Setting, Workload, each, equals


def grid_workloads(setting: Setting) -> Iterator[Workload]:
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
    yield from _swap_workloads(setting)
    yield from _blank_workloads(setting)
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
