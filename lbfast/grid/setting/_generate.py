"""The two things to ask of a board search: a number of words, or the highest score."""

from collections.abc import Callable, Iterable
from typing import Literal

import numpy as np

from lbfast._arguments import number_range, one_of, whole_number
from lbfast._errors import Error
from lbfast._messages import named, option, plural, shown
from lbfast._threads import usable_cores
from lbfast.grid.board import BOGGLE, Board, Rules, checked_rules
from lbfast.grid.setting._search import Search
from lbfast.grid.walk import Allowed, lexicon_for
from lbfast.lexicon import WordSource, store_of

NO_BOUND = 2**63 - 1  # no board scores so much


def generate(
    words: WordSource = None,
    rules: Rules = BOGGLE,
    *,
    shape: tuple[int, int] = (4, 4),
    word_count: tuple[int, int] | None = None,
    include: str | Iterable[str] = (),
    seed: int | str | None = None,
    every_tile: bool = False,
    time_limit: float = 30,
    exclude: str | Iterable[str] = (),
    max_rank: int | None = None,
) -> Board:
    """A board of `shape` (rows, columns) that has every word of `include`, and whose number of words is in
    the range `word_count` (least, most). With `every_tile`, each tile is in some word. Words in `exclude` or
    ranked above `max_rank` do not count. The same `seed` gives the same board. After `time_limit` seconds
    without one, it raises Error. The board keeps its `rules`.

    >>> from lbfast import grid
    >>> found = grid.solve(generate(word_count=(200, 220), include="python", seed=1))
    >>> 200 <= len(found) <= 220, "python" in found
    (True, True)
    """
    lexicon, rules = lexicon_for(words), checked_rules(rules)
    search = Search(lexicon, rules, Allowed(lexicon, exclude, max_rank), "words", shape, include)
    least, most = (0, len(lexicon)) if word_count is None else number_range("word_count", word_count)
    if (included := len(search.layer.words)) > most:
        raise Error(f"{named('word_count')} allows {most}, and there are {included} words to include")
    lengths, longest = store_of(lexicon).lengths, search.cells * max([1, *map(len, rules.readings.values())])
    if least > (possible := int(np.count_nonzero((lengths >= rules.min_length) & (lengths <= longest)))):
        raise Error(f"the list has only {plural(possible, 'word')} of a length that such a board can spell")

    workers = usable_cores() if seed is None else 1
    nearest = search.run((least, min(most, NO_BOUND)), bool(every_tile), time_limit, seed, workers)
    if nearest.merit < 0:
        wish = f"{least:,} to {most:,} words" + (" and every tile in one" if every_tile else "")
        raise Error(
            f"no {search.height}x{search.width} board with {wish} was found in {float(time_limit):g} s; "
            f"the closest had {nearest.score:,}. Allow a longer {option('time_limit')}, "
            f"or a wider {option('word_count')}"
        )
    return nearest.board


def best_board(
    words: WordSource = None,
    rules: Rules = BOGGLE,
    *,
    shape: tuple[int, int] = (4, 4),
    by: Literal["points", "words"] = "points",
    include: str | Iterable[str] = (),
    target: int | None = None,
    time_limit: float = 10,
    seed: int | str | None = None,
    workers: int | None = None,
    exclude: str | Iterable[str] = (),
    max_rank: int | None = None,
    on_best: Callable[[Board, int], object] | None = None,
) -> Board:
    """The board of `shape` with the most "points" or "words" that a search finds, among those that have every
    word of `include`. It stops at a score of `target`, or after `time_limit` seconds. The board keeps its
    `rules`.

    It runs on `workers` threads (by default, one for each core). With one, a `seed` gives the same board
    whenever `target` is reached. `on_best(board, score)` is told of each better board, from one of those
    threads, so a long search can be watched and its result outlasts Ctrl-C.

    >>> from lbfast import grid
    >>> board = best_board(shape=(3, 3), target=500, seed=1, workers=1)
    >>> grid.solve(board).total >= 500
    True
    """
    lexicon = lexicon_for(words)
    one_of("by", by, ["points", "words"])
    least = NO_BOUND if target is None else min(whole_number("target", target, -NO_BOUND), NO_BOUND)
    threads = usable_cores() if workers is None else whole_number("workers", workers, 1)
    if on_best is not None and not callable(on_best):
        raise Error(f"on_best must be a function, not {shown(on_best)}")
    search = Search(lexicon, checked_rules(rules), Allowed(lexicon, exclude, max_rank), by, shape, include)
    return search.run((least, NO_BOUND), False, time_limit, seed, threads, on_best).board
