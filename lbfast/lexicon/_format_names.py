"""The names of the word-list formats, apart from their readers so that naming one imports nothing."""

from typing import Literal, TypeAlias, get_args

Format: TypeAlias = Literal[
    "plain", "ordered", "words", "definitions", "counts", "ranks", "csv", "json", "hunspell"
]
FORMATS: tuple[Format, ...] = get_args(Format)
