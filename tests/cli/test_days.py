"""An editor's year: making it, stopping, reading it and mending it."""

import errno
import gzip
import json
from pathlib import Path

import pytest
from samples import BOX, WORDS

import lbfast
from lbfast import Error, Puzzle
from lbfast.boxed.setting import Setter
from lbfast.cli import _setting

DAY = {
    "sides": BOX.split(),
    "dictionary": WORDS,
    "ourSolution": ["enclose", "epigram"],
    "printDate": "2099-01-01",
}
YEAR = Path("year.jsonl")


@pytest.fixture
def days(cli):
    assert cli("generate", "--count", 4, "--first-date", "2099-01-01", "--seed", 1, "--output", YEAR)[0] == 0
    YEAR.write_text(YEAR.read_text().replace('{"sides"', '{"theme":  "mine", "sides"'))
    return list(Puzzle.load_all(YEAR))


@pytest.fixture
def edit(cli):
    def edited(*options):
        status, _, said = cli("days", YEAR, "--seed", 1, *options)
        assert status == 0, said
        return list(Puzzle.load_all(YEAR)), said

    return edited


def test_a_row_for_each_day(cli, write):
    assert cli("days", write(json.dumps(DAY | {"par": 4})))[1].splitlines() == [
        "date        box              answer             par  answers  playable",
        f"2099-01-01  {BOX}  enclose - epigram    4  {lbfast.count(BOX, WORDS):7}        11",
    ]


def test_adding_goes_on_with_nothing_twice(days, edit):
    before = YEAR.read_text()
    longer, said = edit("--add", 3)  # with the seed that made the first days
    assert YEAR.read_text().startswith(before) and "added 3 days: 2099-01-05 to 2099-01-07" in said
    assert len({word for day in longer for word in day.solution}) == 14


def test_a_day_is_made_afresh_and_the_other_lines_stay(days, edit):
    before = YEAR.read_text().splitlines()
    redone, said = edit("--redo", "2099-01-03", "--include", "pumpkin")
    after = YEAR.read_text().splitlines()
    assert "pumpkin" in redone[2].solution and redone[2].date == days[2].date and "2099-01-03" in said
    assert json.loads(after.pop(2))["theme"] == "mine" and after == before[:2] + before[3:]


def test_a_ban_finds_another_answer_without_the_word_list(write, edit):
    write(json.dumps(DAY), YEAR.name)
    (day,), said = edit("--ban", "EPIGRAM", "--words", "no such file")
    assert "epigram" not in day.words and lbfast.check(day, day.solution).minimal and str(day.box) == BOX
    assert "took 'epigram' out of 1 day" in said and "another answer" in said


def test_a_ban_makes_the_day_afresh_where_it_must(cli, edit):
    cli("generate", "--count", 1, "--max-solutions", 1, "--seed", 1, "--output", YEAR)
    old = Puzzle.load(YEAR)
    (day,), said = edit("--ban", old.solution[0])
    assert day.box != old.box and lbfast.check(day, day.solution).minimal and "afresh" in said


def test_rulings_hold_for_later_days_until_they_are_reversed(days, edit):
    common = max(days[0].words, key=lambda word: sum(word in day.words for day in days))
    new = "".join(side[0] for side in days[1].box.sides) * 2
    assert new in edit("--ban", common, "--allow", new)[0][1].words
    later = edit("--add", 40)[0]
    assert not any(common in day.words for day in later)
    fits = [common in lbfast.playable(day.box) for day in later]
    assert any(fits[4:]) and [common in day.words for day in edit("--allow", common)[0]] == fits


def test_a_ruling_holds_even_if_no_day_yet_fits_its_word(cli, days, edit):
    before = YEAR.read_text()
    assert "not recorded" in edit("--ban", "pumpkin")[1] and YEAR.read_text() == before
    edit("--ban", "pumpkin", days[0].solution[0], "--allow", "quizflop")
    assert "not recorded" not in edit("--ban", "PUMPKIN")[1]
    assert cli("days", YEAR, "--add", 1, "--include", "pumpkin")[0] == 2
    assert "quizflop" in edit("--add", 1, "--include", "quizflop")[0][-1].solution


@pytest.mark.parametrize(
    "command",
    [("generate", "--count", 2, "--first-date", "2099-01-01", "--output", YEAR), ("days", YEAR, "--add", 1)],
)
def test_excluded_words_stay_out_of_later_days_and_are_not_published(cli, days, edit, command):
    unwanted = [word for word in lbfast.Lexicon.default() if word.endswith("s")]  # too many to overlook
    assert (
        cli(*command, "--seed", 1, "--exclude-file", "-", stdin="\n".join(unwanted).upper().encode())[0] == 0
    )
    for day in edit("--add", 2)[0][-3:]:
        assert set(day.words) == set(lbfast.playable(day.box, exclude=unwanted))
    assert cli("publish", YEAR, "site")[0] == 0
    assert not any("bannedWords" in day.read_text() for day in Path("site").rglob("*.json"))


def test_words_to_avoid_can_come_through_a_pipe(cli, days):
    options = "--ban", days[0].solution[0], "--add", 1, "--include", "pumpkin", "--seed", 1
    before = YEAR.read_text()
    assert cli("days", YEAR, *options)[0] == 0
    (partner,) = set(list(Puzzle.load_all(YEAR))[-1].solution) - {"pumpkin"}
    YEAR.write_text(before)
    assert cli("days", YEAR, *options, "--avoid-file", "-", stdin=partner.encode())[0] == 0
    assert partner not in list(Puzzle.load_all(YEAR))[-1].solution


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_an_array_stays_one_and_stays_packed(days, edit, pack):
    YEAR.write_bytes(pack(f"[{','.join(YEAR.read_text().splitlines())}]".encode()))
    assert edit("--add", 1)[0][:4] == days
    assert len(json.loads((bytes if pack is bytes else gzip.decompress)(YEAR.read_bytes()))) == 5


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--add", 1], "give the same --words"),
        (["--ban", "sail", "--redo", "2099-02-01"], "no day for 2099-02-01"),
        (["--ban", "x-ray"], "not a word"),
        (["--ban", "sail", "--allow", "SAIL"], "both"),
    ],
)
def test_an_edit_that_fails_changes_nothing(cli, write, options, cause):
    status, _, said = cli("days", path := write(json.dumps(DAY)), *options)
    assert status == 2 and cause in said and path.read_text() == json.dumps(DAY)


def test_an_archive_from_python(days, tmp_path):
    Puzzle.save_all(iter(days), path := tmp_path / "again.jsonl")
    with pytest.raises(Error, match="expected a Puzzle"):
        Puzzle.save_all([days[0], BOX], path)
    assert list(Puzzle.load_all(path)) == days


@pytest.mark.parametrize(
    ("owner", "name", "cause", "status"),
    [
        (Setter, "make", Error("no more"), 1),
        (Setter, "make", KeyboardInterrupt(), 130),
        (_setting, "puzzle_line", KeyboardInterrupt(), 130),
        (_setting, "puzzle_line", OSError(errno.ENOSPC, "full"), 2),
    ],
)
def test_a_stopped_run_keeps_its_days_and_any_older_file(cli, monkeypatch, owner, name, cause, status):
    real, calls = getattr(owner, name), []

    def third_fails(*args):
        calls.append(args)
        if len(calls) % 3 == 0:
            raise cause
        return real(*args)

    monkeypatch.setattr(owner, name, third_fails)
    for place in ("year.jsonl", "year.partial-1.jsonl", "year.partial-2.jsonl"):
        got, _, said = cli("generate", "--count", 5, "--output", YEAR)
        assert got == status and f"kept 2 of 5 puzzles in {place}" in said
    assert len({path.read_text() for path in Path().glob("year*")}) == 3
    assert all(len(list(Puzzle.load_all(path))) == 2 for path in Path().glob("year*"))
    assert cli("generate", "--count", 1, "--output", YEAR)[0] == 0 and Puzzle.load(YEAR)
    assert len(list(Path().iterdir())) == 3


@pytest.mark.parametrize(
    ("made_with", "options", "shortest"), [(5, (), 5), (5, ("--min-length", 3), 3), (3, (), 3)]
)
def test_added_days_keep_the_least_word_length(cli, edit, made_with, options, shortest):
    assert cli("generate", "--count", 1, "--min-length", made_with, "--seed", 2, "--output", YEAR)[0] == 0
    assert min(map(len, edit("--add", 1, *options)[0][1].words)) == shortest
