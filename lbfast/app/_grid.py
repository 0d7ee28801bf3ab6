"""The grid page's questions, and their answers as JSON values."""

from functools import lru_cache

from lbfast import Error, Lexicon, grid, views
from lbfast._arguments import one_of, whole_number
from lbfast._messages import shown
from lbfast.app._fields import Json, field, file_text
from lbfast.grid import Board, Solution
from lbfast.grid.board import GAMES, Draft, as_csv, board_so_far, game_of, tile_texts
from lbfast.lexicon import common_rank, spelled, spelling_for

LISTED_WORDS = 5000
TOUR_SECONDS = 5
KEPT_BOARDS = 4  # so that a search, a word's paths and the tour need not solve theirs again


class GridAnswers:
    """Answers from one lexicon."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self.common = lexicon, common_rank(lexicon)
        self._cached = lru_cache(KEPT_BOARDS)(self._solved)

    def _solved(self, text: str, game: str, swaps: int, only_common: bool) -> tuple[Solution, Draft]:
        one_of("rules", game, GAMES)
        draft, most = board_so_far(text), self.common if only_common else None
        return grid.solve(draft.board, self.lexicon, GAMES[game], swaps=swaps, max_rank=most), draft

    def _asked(self, question: Json) -> tuple[Solution, Draft]:
        text, game = field(question, "board", str), field(question, "rules", str)
        return self._cached(text, game, _swaps(question), field(question, "common", bool, False))

    def board(self, question: Json) -> Json:
        solution, draft = self._asked(question)
        return views.grid_data(solution, solution.sorted()[:LISTED_WORDS], bool(_swaps(question))) | {
            "missing": draft.missing,
            "file": as_csv(solution.board, question["rules"]),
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


def open_board(question: Json) -> Json:
    board = Board.parse(file_text(question))
    cells = [
        {"tile": name, "value": tile.value, "premium": tile.premium}
        for name, tile in zip(tile_texts(board), board.tiles)
    ]
    return {"cells": cells, "width": board.width, "rules": game_of(board)}


def _swaps(question: Json) -> int:
    return whole_number("swaps", question.get("swaps", 0), 0)
