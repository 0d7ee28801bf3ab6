from ._answers import (
    Prefer, check, count, fewest_letters, hinted_words, hints, hints_toward, judge, playable, solutions,
    solve,
)  # fmt: skip
from ._batch import Batch, solve_many, survey
from ._box_files import archive_or_box_texts, box_texts
from ._reports import Report
from ._word_table import word_table, word_table_of
from .game import (
    Box, BoxLike, Chain, Game, SomeWords, Verdict, Vocabulary, as_box, listed, need_of, need_of_letters,
    own_words, unused, words_for,
)  # fmt: skip
from .index import prepare
from .setting import Puzzle, generate
from .sliced import Census, arrangements, census

__all__ = [
    "Batch", "Box", "BoxLike", "Census", "Chain", "Game", "Prefer", "Puzzle", "Report", "SomeWords",
    "Verdict", "Vocabulary", "archive_or_box_texts", "arrangements", "as_box", "box_texts", "census", "check",
    "count", "fewest_letters", "generate", "hinted_words", "hints", "hints_toward", "judge", "listed",
    "need_of", "need_of_letters", "own_words", "playable", "prepare", "solutions", "solve", "solve_many",
    "survey", "unused", "word_table", "word_table_of", "words_for",
]  # fmt: skip
