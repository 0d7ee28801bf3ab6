"""Many puzzles: making a series, and reading an archive."""

import datetime
import gzip
import json

import pytest
from samples import BOX, WORDS

import lbfast
from lbfast import Error, Lexicon, Puzzle

DAYS = [
    {"sides": BOX.upper().split(), "dictionary": ["ENCLOSE", "EPIGRAM"], "printDate": "2025-01-31"},
    {"sides": BOX.upper().split(), "dictionary": ["PILGRIMAGE", "ENCLOSE"]},
]
LINES = "".join(json.dumps(day) + "\n" for day in DAYS)
ARCHIVES = {
    "lines": LINES,
    "saved on Windows": ("\n" + LINES).replace("\n", "\r\n").encode("utf-16"),
    "array": gzip.compress(json.dumps(DAYS, indent=1).encode()),
    "by date": json.dumps(dict(zip(["2025-01-31", "2025-02-01"], DAYS))),
    "wrapped": json.dumps({"source": "mine", "puzzles": DAYS}),
    "with notes": json.dumps({"meta": {"v": 1}, "made": 2025, "puzzles": DAYS}),
    "a key twice": "{" + ",".join(f'"day": {json.dumps(day)}' for day in DAYS) + "}",
    "each wrapped": "\n".join(json.dumps({"date": "today", "puzzle": day}) for day in DAYS),
    "joined": "".join(json.dumps(day, indent=1) for day in DAYS),
}


@pytest.mark.parametrize("name", ARCHIVES)
def test_an_archive(write, cli, name):
    path = write(ARCHIVES[name])
    assert [list(puzzle.words) for puzzle in Puzzle.load_all(path)] == [
        ["enclose", "epigram"],
        ["enclose", "pilgrimage"],
    ]
    assert cli("batch", path)[:2] == (0, f"{BOX}\tenclose - epigram\n{BOX}\tpilgrimage - enclose\n")


@pytest.mark.parametrize(
    ("bad", "cause"), [('{"sides": ["AB", "C1"]}', "'1'"), ('{"sides": ', "broken JSON"), ("7", "sides")]
)
def test_a_bad_entry_is_named_by_its_line(write, cli, bad, cause):
    first, second = LINES.splitlines()
    puzzles = Puzzle.load_all(
        path := write(f"{first}\n\n{bad}]\n{second}".replace("}]", "}").replace("7]", "7"))
    )
    assert next(puzzles).date == datetime.date(2025, 1, 31)
    with pytest.raises(Error, match=f"file.txt: line 3: .*{cause}"):
        next(puzzles)
    status, out, _ = cli("batch", path, "--json")
    day, error, last = map(json.loads, out.splitlines())
    assert (status, day["date"], error["line"], last["chain"]) == (
        2,
        "2025-01-31",
        3,
        ["pilgrimage", "enclose"],
    )


@pytest.mark.parametrize("bad", [json.dumps(DAYS[0]), None, 7, {"error": 404}, ["x"]])
def test_no_entry_is_dropped_in_silence(write, bad):
    for archive in ({"a": DAYS[0], "b": bad}, {"days": [DAYS[0], bad]}, {"a": {"game": DAYS[0]}, "b": bad}):
        with pytest.raises(Error, match=r"at \[.*sides"):
            list(Puzzle.load_all(write(json.dumps(archive))))


def test_a_puzzle_with_two_dictionaries_is_refused(write):
    with pytest.raises(Error, match="two values for 'dictionary'"):
        Puzzle.load(write(json.dumps(DAYS[0])[:-1] + ', "dictionary": []}'))


def test_an_array_names_lines_too_and_must_end(write):
    with pytest.raises(Error, match=r"line 3: .*sides"):
        list(Puzzle.load_all(write(f"[\n{json.dumps(DAYS[0])},\n{{}}]")))
    with pytest.raises(Error, match="cut short"):
        list(Puzzle.load_all(write(json.dumps(DAYS)[:-1])))


def test_a_saved_puzzle_keeps_its_spelling(tmp_path):
    words = Lexicon(["pilgrimage", "énclose"], fold_accents="ñ", respell={"k": "c", "o": "oo", "0": "o"})
    words |= Lexicon(["épigram"])
    Puzzle(lbfast.Box(BOX), words).save(path := tmp_path / "day.json")
    again = Puzzle.load(path).words
    assert list(again) == lbfast.playable(BOX, words) == ["epigram", "pilgrimage"] and "ÉPIGRAM" in again
    assert list(again | ["KÑÉ"]) == ["cñe", "epigram", "pilgrimage"]


@pytest.mark.parametrize("date", ["2027-01-01", datetime.date(2027, 1, 1), datetime.datetime(2027, 1, 1, 9)])
def test_a_date_in_any_form_is_saved(tmp_path, date):
    Puzzle(BOX, WORDS, ["ENCLOSE", "epigram"], "4", date).save(path := tmp_path / "day.json")
    again = Puzzle.load(path)
    assert (again.date, again.par, again.solution) == (datetime.date(2027, 1, 1), 4, ("enclose", "epigram"))
    with pytest.raises(Error, match="date must be"):
        Puzzle(BOX, WORDS, date="soon").save(path)


@pytest.mark.slow
def test_an_avoided_word_stays_playable():
    puzzle = lbfast.generate(WORDS, avoid=["pilgrimage", "somnolence"], seed=1, include="enclose")
    assert not {"pilgrimage", "somnolence"} & set(puzzle.solution) and puzzle.words == Lexicon(WORDS)


@pytest.mark.slow
def test_an_unsuitable_word_is_an_answer_only_if_it_is_asked_for():
    words = ["homicide", "expunges"]
    with pytest.raises(Error, match="no puzzle"):
        lbfast.generate([*words, "elegants"], attempts=500, seed=1)
    puzzle = lbfast.generate(include="homicide", seed=1)
    assert "homicide" in puzzle.solution and "homicide" in lbfast.Lexicon.unsuitable()


@pytest.mark.slow
def test_a_series(cli, tmp_path):
    options = "generate", "--max-rank", 20, "--count", 12, "--first-date", "2027-02-27", "--seed", 1
    assert cli(*options, "--output", "days.jsonl")[0] == 0
    assert cli(*options)[1] == (tmp_path / "days.jsonl").read_text()
    days = list(Puzzle.load_all(tmp_path / "days.jsonl"))
    assert len({word for day in days for word in day.solution}) == 24
    assert days[-1].date == datetime.date(2027, 3, 10)
    assert all(list(day.words) == lbfast.playable(day.box) for day in days)
