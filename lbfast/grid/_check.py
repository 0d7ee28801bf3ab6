"""Judges one path, without solving its board."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from lbfast._arguments import iterate, whole_number
from lbfast._errors import Problem
from lbfast._frozen import FrozenMap
from lbfast.grid.board import BLANK, WORDAMENT, BoardLike, Rules, Tile, as_board, as_played
from lbfast.grid.walk import checked_rules, lexicon_for, points_of
from lbfast.lexicon import Lexicon, WordSource, store_of


@dataclass(frozen=True)
class Verdict:
    """What `check` found: the `words` that a path spells, each with its points on that path, or else its
    `problems`. It is truthy when the path is valid.
    """

    __module__ = "lbfast.grid"

    words: Mapping[str, int]
    problems: tuple[Problem, ...]

    def __bool__(self) -> bool:
        return not self.problems


def check(
    board: BoardLike, path: Iterable[int], words: WordSource = None, rules: Rules = WORDAMENT
) -> Verdict:
    """Judge one path of cells. A fault of the path comes before one of its word.

    >>> check("ca ts", [0, 1, 2]).words
    {'cat': 7}
    >>> print(*check("ca ts", [0, 1, 0]).problems)
    cell 0 is used more than once
    """
    board, rules = as_board(board), checked_rules(rules)
    return judge(
        [as_played(tile, rules) for tile in board.tiles], board.width, path, lexicon_for(words), rules
    )


def judge(tiles: Sequence[Tile], width: int, path: Iterable[int], lexicon: Lexicon, rules: Rules) -> Verdict:
    """`tiles` are those of the whole board, as played."""
    cells = [whole_number("a cell", cell, 0, len(tiles) - 1) for cell in iterate("path", path)]
    if problems := tuple(_path_problems(tiles, width, cells, rules)):
        return Verdict(FrozenMap({}), problems)
    on_path, store, spelled = [tiles[cell] for cell in cells], store_of(lexicon), {""}
    for tile in on_path:
        options = {*tile.spellings, *(lexicon.alphabet if BLANK in tile.spellings else "")}
        spelled = set(filter(store.has_prefix, {start + option for start in spelled for option in options}))
    known = sorted(word for word in spelled if store.number_of(word) is not None)
    if scored := {word: points_of(word, on_path, rules) for word in known if len(word) >= rules.min_length}:
        return Verdict(FrozenMap(scored), ())
    text = "".join(max(tile.spellings, key=len) for tile in on_path)
    if known or len(text) < rules.min_length:
        word = known[0] if known else text
        return Verdict(
            FrozenMap({}), (Problem("short", f"{word!r} has fewer than {rules.min_length} letters", word),)
        )
    return Verdict(FrozenMap({}), (Problem("unknown", f"{text!r} is not in the word list", text),))


def _path_problems(tiles: Sequence[Tile], width: int, cells: list[int], rules: Rules) -> Iterator[Problem]:
    used: set[int] = set()
    for nth, (before, cell) in enumerate(pairwise(cells[:1] + cells)):
        tile = tiles[cell]
        if cell in used:
            yield Problem("reused", f"cell {cell} is used more than once")
        elif nth and (cell // width - before // width, cell % width - before % width) not in rules.moves:
            yield Problem("move", f"no move leads from cell {before} to cell {cell}")
        if not tile.spellings:
            yield Problem("hole", f"cell {cell} is a hole")
        if tile.place == "first" and nth > 0:
            yield Problem("place", f"{str(tile)!r}, in cell {cell}, can only start a word")
        if tile.place == "last" and nth < len(cells) - 1:
            yield Problem("place", f"{str(tile)!r}, in cell {cell}, can only end a word")
        used.add(cell)
