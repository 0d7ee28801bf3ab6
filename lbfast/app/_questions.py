"""The pages' questions, and their answers as JSON values. Nothing here knows of HTTP."""

import base64
import contextlib
import itertools
import json
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any, TypeVar

from lbfast import Box, Chain, Error, Lexicon, Puzzle, grid, views
from lbfast._arguments import one_of, whole_number
from lbfast._io import as_utf8
from lbfast._messages import shown
from lbfast.boxed import (
    Game,
    Report,
    Vocabulary,
    hints_toward,
    judge,
    parse_puzzle,
    unused,
)
from lbfast.boxed.search import search
from lbfast.grid import Board
from lbfast.grid.board import as_csv
from lbfast.lexicon import capitals, typed_words

Json = dict[str, Any]
Field = TypeVar("Field")

LISTED_WORDS = 5000
LISTED_CHAINS = 1000
TOUR_SECONDS = 5
KEPT_BOARDS = 4  # so that a word's paths and the tour need not solve theirs again
LONGEST_ROW = 32  # that is padded while it is typed
FAULTS_OF_THE_LIST = {"unknown", "excluded", "rare", "unused"}  # the game can go on despite these


class Answers:
    """Answers from one lexicon. `by_name` has the function for each kind of question."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._solution = lru_cache(KEPT_BOARDS)(self._solved)
        self.by_name: dict[str, Callable[[Json], Json]] = {
            "grid": self.grid,
            "grid/paths": self.paths,
            "grid/tour": self.tour,
            "grid/open": open_board,
            "box": self.box,
            "box/open": open_puzzle,
        }

    def _solved(self, board: Board, game: str) -> grid.Solution:
        one_of("rules", game, views.RULES)
        return grid.solve(board, self.lexicon, views.RULES[game])

    def _asked(self, question: Json) -> tuple[grid.Solution, bool]:
        board, unfinished = _board_so_far(_field(question, "board", str))
        return self._solution(board, _field(question, "rules", str)), unfinished

    def grid(self, question: Json) -> Json:
        solution, unfinished = self._asked(question)
        return views.grid_data(solution, LISTED_WORDS) | {
            "unfinished": unfinished,
            "file": as_csv(solution.board),
        }

    def paths(self, question: Json) -> Json:
        solution, word = self._asked(question)[0], _field(question, "word", str)
        if word not in solution:
            raise Error(f"{shown(word)} is not on the board")
        return views.word_data(solution, solution[word])

    def tour(self, question: Json) -> Json:
        solution = self._asked(question)[0]
        return views.tour_data(solution, solution.tour(time_limit=TOUR_SECONDS))

    def box(self, question: Json) -> Json:
        """The played words judged, and only as many hints and chains as were asked for."""
        box, refused = Box(_field(question, "box", str)), _field(question, "exclude", list)
        puzzle = None if question.get("puzzle") is None else parse_puzzle(json.dumps(question["puzzle"]))
        opening = Report.of(box, self.lexicon, puzzle, lambda words, _: Vocabulary(words, refused))
        start = opening.game
        played = typed_words("played", _field(question, "played", list), start.vocabulary.lexicon)
        verdict, left = judge(start, played), unused(box, played)
        can_go_on = bool(left) and {problem.code for problem in verdict.problems} <= FAULTS_OF_THE_LIST
        answer: Json = {
            "box": box.sides,
            "capitals": [capitals(side, box.letters) for side in box.sides],
            "playable": len(search.playable(start)),
            "played": played,
            "verdict": asdict(verdict),
            "unused": capitals(left, box.letters),
            "canGoOn": can_go_on,
            "hints": [],
        }
        hints = whole_number("hints", question.get("hints"), 0)
        chains = min(whole_number("chains", question.get("chains"), 0), LISTED_CHAINS)
        if can_go_on and (hints or chains):
            report = replace(opening, game=Game(box, start.vocabulary, played))
            best = search.solve(report.game, "common")
            every_hint = hints_toward(report.game, best)
            answer |= {"hints": every_hint[:hints], "hasMoreHints": hints < len(every_hint)}
            answer["answers"] = _chains(report, best, chains) if chains else None
        return answer


def _chains(report: Report, best: Chain | None, most: int) -> Json:
    def marked(chain: Chain) -> Json:
        marks = {"official": chain == report.official, "perfect": report.is_perfect(chain)}
        return {"words": chain, "rare": report.rare(chain[len(report.game.played) :]), **marks}

    facts = views.box_json(report, best, None)
    return facts | {
        "chains": list(map(marked, itertools.islice(report.chains(None, "common", False), most))),
        "safe": facts["safe"] and marked(facts["safe"]),
        "hasMore": most < min(facts["count"], LISTED_CHAINS),
    }


def open_board(question: Json) -> Json:
    board = Board.parse(_file_text(question))
    ignored = dict(board.ignored)
    cells = [
        {"tile": ignored.get(cell, str(tile)), "value": tile.value, "premium": tile.premium}
        for cell, tile in enumerate(board.tiles)
    ]
    return {"cells": cells, "width": board.width}


def open_puzzle(question: Json) -> Json:
    """A saved puzzle or a typed box, in the form that the page keeps."""
    text = _field(question, "text", str) if "text" in question else _file_text(question)
    is_puzzle = '"sides"' in text or "file" in question
    puzzle = parse_puzzle(text) if is_puzzle else Puzzle(Box(text), Lexicon.default())
    dictionary = None if puzzle.words is Lexicon.default() else list(puzzle.words)
    return {"sides": puzzle.box.sides, "dictionary": dictionary, "ourSolution": puzzle.solution}


def _board_so_far(text: str) -> tuple[Board, bool]:
    """The board, and whether it took holes to finish its last row or its square."""
    try:
        return Board.parse(text), False
    except Error:
        for holes, hole in itertools.product(range(1, 2 * LONGEST_ROW), (".", " .")):
            with contextlib.suppress(Error):
                return Board.parse(text.rstrip() + hole * holes), True
        raise


def _file_text(question: Json) -> str:
    try:
        data = base64.b64decode(_field(question, "file", str))
    except ValueError:
        raise Error("the file must be sent in base 64") from None
    return as_utf8(data)[0].decode()


def _field(question: Json, name: str, kind: type[Field]) -> Field:
    if not isinstance(value := question.get(name), kind):
        raise Error(f"{name} must be a {kind.__name__}, not {shown(value)}")
    return value
