from . import bench, grid
from ._errors import Error, Problem
from ._io import FilePath
from .boxed import (
    Batch, Box, BoxLike, Census, Chain, Prefer, Puzzle, SomeWords, Verdict, arrangements, census, check,
    count, fewest_letters, generate, hints, playable, prepare, solutions, solve, solve_many, survey,
    word_table,
)  # fmt: skip
from .lexicon import Format, Lexicon, WordSource
from .views import Picture, draw

__version__: str
__all__ = [
    "Batch", "Box", "BoxLike", "Census", "Chain", "Error", "FilePath", "Format", "Lexicon", "Picture",
    "Prefer", "Problem", "Puzzle", "SomeWords", "Verdict", "WordSource", "arrangements", "bench", "census",
    "check", "count", "draw", "fewest_letters", "generate", "grid", "hints", "playable", "prepare",
    "solutions", "solve", "solve_many", "survey", "word_table",
]  # fmt: skip
