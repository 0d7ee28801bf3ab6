"""A box, the rules of a chain, and a Game: all that a search is given, checked."""

from lbfast.boxed.game._box import (
    USUAL_LETTERS, Box, BoxLike, as_box, is_puzzle, letters_in, need_of, need_of_letters, usual_box,
)  # fmt: skip
from lbfast.boxed.game._game import Game, Games, Vocabulary, load_game
from lbfast.boxed.game._words import own_words, words_for
from lbfast.boxed.game._rules import Chain, SomeWords, Verdict, broken_rules, listed, unused
from lbfast.boxed.game._tables import as_table

__all__ = [
    "USUAL_LETTERS", "Box", "BoxLike", "Chain", "Game", "Games", "SomeWords", "Verdict", "Vocabulary",
    "as_box", "as_table", "broken_rules", "is_puzzle", "letters_in", "listed", "load_game", "need_of",
    "need_of_letters", "own_words", "unused", "usual_box", "words_for",
]  # fmt: skip
