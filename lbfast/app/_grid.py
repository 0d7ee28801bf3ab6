"""The grid page's questions, and their answers as JSON values."""

from collections.abc import Iterator
from functools import lru_cache

from lbfast import Error, Lexicon, grid, views
from lbfast._arguments import one_of, whole_number
from lbfast._errors import located
from lbfast._limits import MAX_TILE_VALUE
from lbfast._messages import shown
from lbfast.app._fields import Json, field, file_text
from lbfast.grid import Board, Solution
from lbfast.grid.board import GAMES, Doubt, as_csv, game_of, odd_only, read_board, tile_texts
from lbfast.lexicon import common_rank, lost_letters, missing_accents, spelled, spelling_for

LISTED_WORDS, SHOWN_DOUBTS = 5000, 100
TOUR_SECONDS = 5
EXAMPLE, EXAMPLE_SECONDS = "pers latg sine ters", 0.1
SIDES = {"big-boggle": 5, "super-big-boggle": 6, "spellcast": 5}  # of each game's board, where it is not 4
KEPT_BOARDS = 4  # so that a search, a word's paths and the tour need not solve theirs again


class GridAnswers:
    """Answers from one lexicon."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self.common = lexicon, common_rank(lexicon)
        self._cached = lru_cache(KEPT_BOARDS)(self._solved)

    def _solved(self, text: str, game: str, swaps: int, only_common: bool) -> tuple[Solution, list[Doubt]]:
        one_of("rules", game, GAMES)
        board, doubts = read_board(text, SIDES.get(game, 4))
        words = Lexicon([]) if any(doubt.kind == "slip" for doubt in doubts) else self.lexicon
        most = self.common if only_common and words else None
        doubts += [Doubt("odd", message) for message in self._mismatches(board, game)]
        return grid.solve(board, words, GAMES[game], swaps=swaps, max_rank=most), doubts

    def _mismatches(self, board: Board, game: str) -> Iterator[str]:
        letters = "".join(filter(str.isalpha, str(board)))
        if letters and (doubt := lost_letters(self.lexicon, letters)):
            yield doubt
        elif letters and set(letters).isdisjoint(self.lexicon.alphabet):
            yield f"the word list has none of these letters; its own are {shown(self.lexicon.alphabet)}"
        elif letters and (doubt := missing_accents(self.lexicon, letters)):
            yield doubt
        if game_of(board) not in (None, game):
            yield f"the text names the rules {game_of(board)}, and it is scored by those chosen beside it"

    def setup(self) -> Json:
        """What page/grid/answers.js lists for a live page."""
        example = EXAMPLE
        if self.lexicon and self.lexicon is not Lexicon.default():
            board = grid.best_board(self.lexicon, by="words", time_limit=EXAMPLE_SECONDS, seed=0, workers=1)
            example = " / ".join(str(board).splitlines())
        sides = {game: SIDES.get(game, 4) for game in GAMES}
        return {
            "sides": sides,
            "hasRanks": self.common is not None,
            "mostValue": MAX_TILE_VALUE,
            "example": example,
        }

    def _asked(self, question: Json) -> tuple[Solution, list[Doubt]]:
        text, game = field(question, "board", str), field(question, "rules", str)
        return self._cached(text, game, _swaps(question), field(question, "common", bool, False))

    def board(self, question: Json) -> Json:
        solution, doubts = self._asked(question)
        return views.grid_data(solution, solution.sorted()[:LISTED_WORDS], bool(_swaps(question))) | {
            "doubts": [
                _as_json(doubt, question["board"]) for doubt in sorted(doubts, key=_is_odd)[:SHOWN_DOUBTS]
            ],
            "file": as_csv(solution.board, question["rules"], _swaps(question)),
        }

    def search(self, question: Json) -> Json:
        """For a board with too many words to list: those that hold `search` and pass any `cell`."""
        solution, swaps, plain = self._asked(question)[0], bool(_swaps(question)), spelling_for(True)
        typed = field(question, "search", str).strip()
        sought = plain(spelled(self.lexicon, typed))
        words = [word for word in solution.sorted() if sought in plain(word)]
        if (cell := question.get("cell")) is not None:
            words = views.words_passing(solution, words, cell, swaps)
        words.sort(key=lambda word: plain(word) != sought)  # so that the exact word is never cut off
        return views.grid_data(solution, words[:LISTED_WORDS], swaps) | {"matches": len(words)}

    def paths(self, question: Json) -> Json:
        solution, word = self._asked(question)[0], field(question, "word", str)
        if word not in solution:
            raise Error(f"{shown(word)} is not on the board")
        if _swaps(question):
            raise Error("with swaps, only the best path of a word is given")
        return views.word_data(solution, solution[word])

    def tour(self, question: Json) -> Json:
        solution = self._asked(question)[0]
        return views.tour_data(solution, solution.tour(time_limit=TOUR_SECONDS))


def _is_odd(doubt: Doubt) -> bool:
    return doubt.kind == "odd"


def _as_json(doubt: Doubt, text: str) -> Json:
    return {
        "kind": doubt.kind,
        "message": doubt.message,
        "cells": [*doubt.cells],
        "place": doubt.place_in(text),
    }


def open_board(question: Json) -> Json:
    with located(f"the file {shown(field(question, 'name', str, ''))} was not opened"):
        board, doubts = read_board(file_text(question))
        odd_only(doubts)
    cells = [
        {"tile": name, "value": tile.value, "premium": tile.premium}
        for name, tile in zip(tile_texts(board), board.tiles)
    ]
    return {"cells": cells, "width": board.width, "rules": game_of(board), "swaps": board.swaps}


def _swaps(question: Json) -> int:
    return whole_number("swaps", question.get("swaps", 0), 0)
