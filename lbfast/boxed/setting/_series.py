"""A puzzle for each day."""

import dataclasses
import datetime
import random
from collections.abc import Iterable, Iterator
from typing import Any

from lbfast._errors import Error
from lbfast.boxed.setting._generate import generate
from lbfast.boxed.setting._puzzle import Puzzle
from lbfast.lexicon import Lexicon, typed_words

MOST_REPEATS = 50  # puzzles in a row that repeat a box, or a word within their answer


def puzzle_series(
    words: Lexicon, first_date: datetime.date | None, seed: int | None, avoid: Iterable[str], **wish: Any
) -> Iterator[Puzzle]:
    """Puzzles with no box twice, and no answer word twice unless `include` names it.

    `wish` is for `generate`. It raises Error when it can make no more.
    """
    rng, used, boxes = random.Random(seed), list(avoid), set[frozenset[frozenset[str]]]()
    included, repeats = typed_words("include", wish["include"], words), 0
    while repeats < MOST_REPEATS:
        puzzle = generate(words, seed=rng.getrandbits(64), avoid=used, **wish)
        box = frozenset(map(frozenset, puzzle.box.sides))
        answer = [word for word in puzzle.solution or () if word not in included]
        if box in boxes or len(set(answer)) < len(answer):
            repeats += 1
            continue
        try:
            date = first_date and first_date + datetime.timedelta(len(boxes))
        except OverflowError:
            raise Error(f"dates end at {datetime.date.max}") from None
        yield dataclasses.replace(puzzle, date=date)
        boxes.add(box)
        used, repeats = used + answer, 0
    raise Error(
        f"{MOST_REPEATS} puzzles in a row repeated a box or a word; allow more solutions or more words"
    )
