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
        (TEXT + json.dumps(GAME | {"par": 9}), "holds 2 puzzles"),
        ('{"dictionary": []}', 'no "sides"'),
        (json.dumps(GAME | {"dictionary": "words.txt"}), "must be a list"),
        (json.dumps(GAME | {"par": "four"}), "par"),
        ('{"a":' * 100_000, "nested"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_puzzles(write, content, cause):
    with pytest.raises(Error, match=f"file.txt: .*{cause}"):
        Puzzle.load(write(content))


def test_no_dictionary_and_odd_dates(write):
    puzzle = Puzzle.load(write(json.dumps({"sides": BOX, "printDate": "November 7, 2024"})))
    assert (puzzle.words, puzzle.date) == (lbfast.Lexicon.default(), datetime.date(2024, 11, 7))
    with pytest.warns(UserWarning, match="no date"):
        assert Puzzle.load(write(json.dumps(GAME | {"printDate": "01/02/2025"}))).date is None


@pytest.mark.parametrize(
    ("box", "word", "written"),
    [("fa ußx", "fuaßfx", "FUAẞFX"), ("iı kl", "kılik", "KILİK"), ("ıa kl", "kılak", "KıLAK")],
)
def test_a_saved_puzzle_reads_back(tmp_path, box, word, written):
    puzzle = Puzzle(lbfast.Box(box), lbfast.Lexicon([word]), (word,), 1, datetime.date(2025, 1, 31))
    Puzzle(puzzle.box, puzzle.words | "other", *list(vars(puzzle).values())[2:]).save(tmp_path / "day.json")
    assert Puzzle.load(tmp_path / "day.json") == puzzle
    assert json.loads((tmp_path / "day.json").read_text("utf-8"))["dictionary"] == [written]
