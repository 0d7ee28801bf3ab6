"""Judges one path, without solving its board."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from lbfast._arguments import iterate, whole_number
from lbfast._errors import Error, Problem
from lbfast._frozen import FrozenMap
from lbfast._messages import shown
from lbfast.grid.board import (
    Board,
    BoardLike,
    CellPath,
    Rules,
    Tile,
    as_board,
    as_played,
    as_swapped,
    cells_of,
    checked_rules,
    in_rows,
    named_tile,
    rules_for,
)
from lbfast.grid.walk import (
    Allowed,
    FoundView,
    Tracer,
    allowed_in,
    compiler_for,
    lexicon_for_board,
    walk,
)
from lbfast.lexicon import Lexicon, WordSource, is_word, normalise

NO_WORDS: Mapping[str, int] = FrozenMap({})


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
    board: BoardLike,
    path: Iterable[int],
    words: WordSource = None,
    rules: Rules | None = None,
    *,
    swaps: int | Mapping[int, str] | None = None,
    exclude: str | Iterable[str] = (),
    max_rank: int | None = None,
) -> Verdict:
    """Judge one path of cells. A fault of the path comes before one of its word.

    `swaps` is how many of its cells may be read as other letters, or else which letter each is read as.

    >>> check("ca ts", [0, 1, 2]).words, check("ca ts", [0, 1, 2], swaps={0: "b"}).words
    ({'cat': 7}, {'bat': 9})
    >>> print(*check("ca ts", [0, 1, 0]).problems)
    cell 0 is used more than once
    """
    board = as_board(board)
    rules, swaps = checked_rules(rules_for(board, rules)), board.swaps if swaps is None else swaps
    if not isinstance(swaps, int) and isinstance(swaps, Mapping):
        board, rules, swaps = _swapped(board, swaps, rules), replace(rules, readings={}), 0
    lexicon = lexicon_for_board(words, board, rules, swaps)
    return judge(board, path, lexicon, rules, allowed_in(lexicon, exclude, max_rank, swaps))


def _swapped(board: Board, swaps: Mapping[int, str], rules: Rules) -> Board:
    """The board as it is played, so that it needs no readings. A hole stays a hole."""
    tiles = [as_played(tile, rules) for tile in board.tiles]
    for given, letter in swaps.items():
        cell = whole_number("a swapped cell", given, 0, len(tiles) - 1)
        if not (isinstance(letter, str) and len(letter := normalise(letter)) == 1 and is_word(letter)):
            raise Error(f"cell {cell} must be swapped to one letter, not {shown(letter)}")
        tiles[cell] = as_swapped(tiles[cell], letter, rules) if tiles[cell].spellings else tiles[cell]
    return Board(in_rows(tiles, board.width))


def judge(board: Board, path: Iterable[int], lexicon: Lexicon, rules: Rules, allowed: Allowed) -> Verdict:
    names = cells_of(board)[0]
    last = len(names) - 1
    cells = tuple([whole_number("a cell", cell, 0, last) for cell in iterate("path", path)])
    tiles = [named_tile(names[cell]) for cell in cells]
    if problems := tuple(_path_problems(tiles, board.width, cells, rules, allowed.swaps)):
        return Verdict(NO_WORDS, problems)
    spelled = _words_along(board, cells, lexicon, rules, allowed)
    if scored := {word: points for word, points in spelled.items() if len(word) >= rules.min_length}:
        return Verdict(FrozenMap(scored), ())
    text = "".join(max(as_played(tile, rules).spellings, key=len) for tile in tiles)
    if spelled or len(text) < rules.min_length:
        word = next(iter(spelled), text)
        problem = Problem("short", f"{word!r} has fewer than {rules.min_length} letters", word)
    elif banned := _words_along(board, cells, lexicon, rules, allowed_in(lexicon, (), None, allowed.swaps)):
        word = next(iter(banned))
        code, cause = (
            ("excluded", "excluded") if word in allowed.excluded(lexicon) else ("rare", "ranked too high")
        )
        problem = Problem(code, f"{word!r} is {cause}", word)
    else:
        problem = Problem("unknown", f"{text!r} is not in the word list", text)
    return Verdict(NO_WORDS, (problem,))


def _words_along(
    board: Board, path: CellPath, lexicon: Lexicon, rules: Rules, allowed: Allowed
) -> dict[str, int]:
    """Each word that the whole path spells, however short, with its points."""
    if not path:
        return {}
    compiled = compiler_for(lexicon, rules).compile(board, allowed.swaps, path)
    found = FoundView(Tracer(board, rules, compiled, path), walk.find(compiled, allowed)[1])
    return {one.word: one.points for one in found}


def _path_problems(
    tiles: list[Tile], width: int, cells: CellPath, rules: Rules, swaps: int
) -> Iterator[Problem]:
    """`tiles` are those of the path. A swap can mend one that is out of place."""
    for nth, (cell, tile) in enumerate(zip(cells, tiles)):
        before = cells[nth - 1]
        if cells.index(cell) < nth:
            yield Problem("reused", f"cell {cell} is used more than once")
        elif nth and (cell // width - before // width, cell % width - before % width) not in rules.moves:
            yield Problem("move", f"no move leads from cell {before} to cell {cell}")
        if not tile.spellings:
            yield Problem("hole", f"cell {cell} is a hole")
        is_first = tile.place == "first"
        if (
            tile.place != "anywhere"
            and nth != (0 if is_first else len(cells) - 1)
            and (swaps := swaps - 1) < 0
        ):
            yield Problem(
                "place", f"{str(tile)!r}, in cell {cell}, can only {'start' if is_first else 'end'} a word"
            )
