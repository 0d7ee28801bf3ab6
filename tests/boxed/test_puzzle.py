import datetime
import json

import pytest
from samples import BOX, WORDS

import lbfast
from lbfast import Error, Puzzle

GAME = {
    "sides": BOX.upper().split(),
    "dictionary": [word.upper() for word in WORDS],
    "ourSolution": ["SOMNOLENCE", "EPIGRAM"],
    "par": 4,
    "printDate": "2025-01-31",
}
TEXT = json.dumps(GAME)


@pytest.mark.parametrize(
    "content", [TEXT, TEXT.encode("utf-16"), f"<script>window.gameData = {TEXT}</script>{{}}"]
)
def test_json_and_pages(write, content):
    puzzle = Puzzle.load(write(content))
    date = datetime.date(2025, 1, 31)
    assert puzzle == Puzzle(lbfast.Box(BOX), lbfast.Lexicon(WORDS), ("somnolence", "epigram"), 4, date)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<html></html>", "neither"),
        (TEXT[:60], "broken JSON"),
        (TEXT + TEXT, "more than one"),
        ('{"sides": ["ab", "cd"]}', 'no "dictionary"'),
        (json.dumps(GAME | {"dictionary": "words.txt"}), "must be a list"),
        (json.dumps(GAME | {"printDate": "01/02/2025"}), "printDate"),
        (json.dumps(GAME | {"par": "four"}), "par"),
        ('{"a":' * 100_000, "nested"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_puzzles(write, content, cause):
    with pytest.raises(Error, match=f"file.txt: .*{cause}"):
        Puzzle.load(write(content))
