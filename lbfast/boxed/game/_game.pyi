from collections.abc import Iterable
from typing import Any

from lbfast._errors import Problem
from lbfast.boxed.game._box import Box, BoxLike
from lbfast.lexicon import Lexicon, WordSource

class Vocabulary:
    lexicon: Lexicon
    exclude: tuple[str, ...]
    min_length: int
    max_rank: int | None
    options: tuple[Any, int, int | None]
    def __init__(
        self, words: WordSource, exclude: Iterable[str] = (), min_length: int = 3, max_rank: int | None = None
    ) -> None: ...
    def vet(self, word: str) -> Problem | None: ...

class Game:
    vocabulary: Vocabulary
    played: tuple[str, ...]
    finished: bool
    must_have: str | None
    box: Box
    def __init__(
        self, box: BoxLike, vocabulary: Vocabulary, played: Iterable[str] = (), must_have: str | None = None
    ) -> None: ...

class Games:
    boxes: list[BoxLike]
    def __init__(self, boxes: list[Any], vocabulary: Vocabulary, first: int = 0) -> None: ...
    def names(self) -> str: ...

def load_game(
    box: BoxLike,
    words: WordSource,
    exclude: Iterable[str],
    min_length: int,
    max_rank: int | None,
    played: Iterable[str] = (),
    must_have: str | None = None,
    typed: tuple[str, ...] = (),
) -> Game: ...
