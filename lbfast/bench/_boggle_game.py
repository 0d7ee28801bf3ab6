"""Boggle, as other solvers are judged on it."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import cycle, islice

from lbfast import Error, Lexicon, grid
from lbfast._messages import shown
from lbfast.bench._game import Game, Kinds
from lbfast.bench._inputs import any_boards, as_rows, board_stream
from lbfast.bench._workload import Setting

TIMED_KINDS = ("dice", "dense", "5x5")
LONG_WORD = 12
OBLONGS = ((3, 5), (5, 3), (2, 8), (8, 2), (4, 6), (12, 1))  # rows and columns
SHOWN_WORDS = 5
EMPTY_TRIES = 2000


def make_solver(words: list[str]) -> Callable[[tuple[str, ...]], Iterable[str]]:
    lexicon = grid.prepare(words)
    return lambda rows: _words_on(rows, lexicon)


def _words_on(rows: Sequence[str], lexicon: Lexicon) -> grid.Solution:
    """A square is read fastest as text, where one row alone might be taken for a square."""
    text = " ".join(rows)
    board = text if len(rows) == len(rows[0]) and text.isascii() else grid.Board(map(list, rows))
    return grid.solve(board, lexicon, grid.BOGGLE)


def board_in(line: str) -> str:
    board = grid.Board.parse(line)
    tiles = ["q" if str(tile) == "qu" else str(tile) for tile in board.tiles]
    if odd := next((tile for tile in tiles if len(tile) > 1 or not tile.isalpha()), None):
        raise Error(f"a solver is given only tiles of one letter, and not {shown(odd)}")
    return as_rows("".join(tiles), board.width)


def words_fault(setting: Setting, board: str, words: tuple[str, ...], _: int | None) -> str | None:
    """lbfast can pass an answer, which is quick, but only the plain reference can fail one."""
    if set(words) == set(_words_on(board.split(), setting.lexicon)):
        return None
    right = set(setting.reference.in_rows(board.split()))
    wrong = {"missing": sorted(right - set(words)), "extra": sorted(set(words) - right)}
    causes = [f"{len(some):,} {name}: {_first_few(some)}" for name, some in wrong.items() if some]
    return "; ".join(causes) or None


def _first_few(words: list[str]) -> str:
    listed = ", ".join(word[:40] for word in words[:SHOWN_WORDS])
    return f"{listed}, ..." if len(words) > SHOWN_WORDS else listed


def usual_boards(setting: Setting) -> Kinds:
    boards = {kind: list(map(as_rows, setting.boards(kind))) for kind in TIMED_KINDS}
    return boards | {"dice": setting.own_inputs} if setting.own_inputs else boards


def hard_boards(setting: Setting, each: int) -> Kinds:
    """Each but the last kind is built around a word, so that a solver which cannot do it misses that."""
    rng, lexicon = random.Random(7), setting.lexicon
    filler = (tile for board in any_boards("dice", lexicon.alphabet, rng) for tile in board)
    spellable = [word for word in setting.reference.words if word.count("q") == word.count("qu")]
    spellable = rng.sample(spellable, len(spellable))

    def around(words: Iterable[str], shapes: Iterable[tuple[int, int]]) -> Iterator[str]:
        """The word winds along the rows, from a corner."""
        shape = next(turns := cycle(shapes))
        for word in words:
            (height, width), tiles = shape, word.replace("qu", "q")
            if len(tiles) <= height * width:
                rows = as_rows(tiles + "".join(islice(filler, height * width - len(tiles))), width).split()
                yield " ".join(row[::-1] if nth % 2 else row for nth, row in enumerate(rows))
                shape = next(turns)

    longest_first = sorted((word for word in spellable if len(word) >= LONG_WORD), key=len, reverse=True)
    rare = (as_rows("".join(rng.choices(lexicon.alphabet[:26][-5:], k=16))) for _ in range(EMPTY_TRIES))
    kinds = {
        "q tiles": around((word for word in spellable if "qu" in word), [(4, 4)]),
        f"{LONG_WORD} letters or more": around(longest_first, [(4, 4), (4, 4), (5, 5)]),
        "not square": around((word for word in spellable if len(word) > 4), OBLONGS),
        "one row": around((word for word in spellable if len(word) > 4), [(1, 9), (1, 16)]),
        "no words": (board for board in rare if not _words_on(board.split(), lexicon)),
    }
    return {kind: list(islice(boards, each)) for kind, boards in kinds.items()}


BOGGLE = Game(
    noun="boards",
    own_kind="dice",
    read=board_in,
    stream=board_stream,
    usual=usual_boards,
    hard=hard_boards,
    fault=words_fault,
    lbfast_solver=f"{__name__}:make_solver",
)
