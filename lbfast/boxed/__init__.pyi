from ._answers import (
    Prefer, SomeWords, check, count, fewest_letters, hints, hints_toward, judge, playable, solutions, solve,
)  # fmt: skip
from ._batch import Batch, solve_many, survey
from ._box import Box, BoxLike, as_box, need_of, need_of_letters, own_words
from ._box_files import archive_or_box_texts, box_texts
from ._game import Game, Vocabulary
from ._reports import Report, words_for
from ._rules import Chain, Verdict, listed, unused
from ._word_table import word_table, word_table_of
from .index import prepare
from .setting import (
    Puzzle, every_puzzle, generate, parse_puzzle, puzzle_fields, puzzle_line, puzzle_series, puzzles_in,
)  # fmt: skip
from .sliced import Census, arrangements, census

__all__ = [
    "Batch", "Box", "BoxLike", "Census", "Chain", "Game", "Prefer", "Puzzle", "Report", "SomeWords",
    "Verdict", "Vocabulary", "archive_or_box_texts", "arrangements", "as_box", "box_texts", "census", "check",
    "count", "every_puzzle", "fewest_letters", "generate", "hints", "hints_toward", "judge", "listed",
    "need_of", "need_of_letters", "own_words", "parse_puzzle", "playable", "prepare", "puzzle_fields",
    "puzzle_line", "puzzle_series", "puzzles_in", "solutions", "solve", "solve_many", "survey", "unused",
    "word_table", "word_table_of", "words_for",
]  # fmt: skip
