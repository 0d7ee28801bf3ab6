"""Archives wherever a puzzle is taken, and the files that `publish` writes."""

import datetime
import json
import shutil
from pathlib import Path

import pytest
from samples import BOX, WORDS

from lbfast import Puzzle

DAY = {"sides": BOX.split(), "dictionary": WORDS}


def archive(*days, **fields):
    return "\n".join(json.dumps(DAY | {"printDate": f"2027-01-{n:02}", "par": n} | fields) for n in days)


def files(folder="site"):
    return {path.as_posix(): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_a_day_is_chosen_or_the_days_are_named(cli, write):
    path = write(archive(2, 3, 4, 9) + "\n" + archive(9, par=5))
    assert Puzzle.load(path, "2027-01-03").par == 3
    assert cli("check", "--puzzle", path, "--date", "2027-01-02", "enclose", "epigram")[0] == 0
    for options, cause in [
        ((), "2027-01-02 to 2027-01-04, 2027-01-09; choose one with --date"),
        (("--date", "2027-01-05"), "2027-01-09; none is for 2027-01-05"),
        (("--date", "2027-01-09"), "2 different puzzles"),
    ]:
        status, _, err = cli("solve", "--puzzle", path, *options)
        assert status == 2 and cause in err
    assert "needs --puzzle" in cli("solve", BOX, "--date", "2027-01-02")[2]


def test_a_folder_whose_files_are_named_by_their_days(cli):
    Path("days").mkdir()
    for day in (1, 2):
        Path(f"days/2027-01-0{day}.json").write_text(json.dumps(DAY | {"par": day}, indent=2))
    assert Puzzle.load("days", "2027-01-02").par == 2 and cli("publish", "days", "site")[0] == 0
    Path("days/broken.json").write_text("{")
    status, out, err = cli("batch", "days", "--json")
    assert status == 2 and "broken.json" in err and json.loads(out.splitlines()[1])["date"] == "2027-01-02"


def test_a_day_with_no_answer_or_par_gets_them(cli, write):
    assert cli("publish", write(archive(1, par=None)), "site")[0] == 0
    day = Puzzle.load("site/days")
    assert (len(day.solution), day.par) == (2, 6)


def test_until_leaves_days_out_and_removes_them(cli, write):
    path = write(archive(1, 2, 3).replace("2027", "9027"))
    assert "anyone can read" in cli("publish", path, "site")[2]
    assert "removed 2 days" in cli("publish", path, "site", "--until", "9027-01-01")[2]
    assert not any("01-02" in name for name in files())
    assert json.loads(files()["site/days.json"])["withheld"] == ["9027-01-02", "9027-01-03"]


@pytest.mark.parametrize("name", ["index.html", "days/2027-01-02.json"])
@pytest.mark.parametrize("is_published", [False, True])
def test_a_file_that_it_did_not_make_is_never_replaced(cli, write, name, is_published):
    if is_published:
        cli("publish", write(archive(1)), "site")
    (mine := Path("site", name)).parent.mkdir(parents=True, exist_ok=True)
    mine.write_text("mine")
    before = files()
    status, _, err = cli("publish", write(archive(2)), "site")
    assert status == 2 and mine.name in err and files() == before


def test_publishing_adds_and_leaves_all_else(cli, write):
    french = write('{"language": "fr", "title": "Boîte"}', "fr.json")
    cli("publish", write(archive(1)), "site", "--wording", french, "--title", "<Ma> boîte")
    Path("site/.git").mkdir()
    for name in ("CNAME", ".DS_Store", ".git/HEAD", "days/.lbfast-0.tmp"):
        Path("site", name).write_text("mine")
    before = files()
    assert cli("publish", write(archive(2)), "site")[:2] == (0, "site: 2 days, 2027-01-01 to 2027-01-02\n")
    changed = {name for name, data in before.items() if files().get(name) != data}
    assert changed == {"site/days.json", "site/lbfast-files.txt", "site/days/.lbfast-0.tmp"}


def test_a_day_that_has_come_anywhere_stays(cli, write):
    latest = (datetime.datetime.now(datetime.timezone.utc) + datetime.timedelta(hours=14)).date()
    come, to_come = str(latest), str(latest + datetime.timedelta(2))
    other = {"sides": ["era", "ipf", "tnc", "xom"], "dictionary": None}

    def publish(date, *options, **fields):
        return cli("publish", write(archive(1, printDate=date, **fields)), "site", *options)

    publish(come), publish(to_come)
    before = files()
    status, _, err = publish(come, **other)
    assert status == 2 and come in err and "--replace-past" in err and files() == before
    assert publish(to_come, **other)[0] == publish(come, sides=BOX[::-1].split(), dictionary=None)[0] == 0
    assert publish("2020-01-01", "--until", "2020-01-01")[1] == f"site: 2 days, 2020-01-01, {come}\n"
    assert (
        publish(come, "--replace-past", **other)[0] == 0
        and Puzzle.load("site/days", come).box.sides[0] == "era"
    )


def test_a_site_of_the_fourth_release_is_taken_over(cli, write):
    shutil.copytree(Path(__file__).parents[1] / "data/0.4.0/site", "site")
    before = files()
    status, out, err = cli("publish", write(archive(2)), "site")
    assert (status, out) == (0, "site: 2 days, 2020-01-01, 2027-01-02\n") and "lacks" not in err
    assert b"<title>Tom &amp; Co</title>" in files()["site/index.html"]
    assert files()["site/days/2020-01-01.json"] == before["site/days/2020-01-01.json"]


def test_wording_may_be_edited_where_it_is(cli, write):
    cli("publish", path := write(archive(1)), "site")
    Path("site/wording.json").write_text('{"title": "Mine"}')
    status, _, err = cli("publish", path, "site", "--wording", "site/wording.json")
    assert status == 0 and "lacks these" in err and b"<title>Mine" in files()["site/index.html"]


@pytest.mark.parametrize(
    ("text", "wording", "cause"),
    [
        (json.dumps(DAY), "{}", 'no "printDate"'),
        (archive(1) + "\n" + archive(1, par=7), "{}", "line 2: this is a second puzzle"),
        (archive(1, dictionary=["pig"]), "{}", "has no solution"),
        (archive(1, ourSolution=["pig"]), "{}", "answer for 2027-01-01 is wrong"),
        ("[]", "{}", "has no puzzle"),
        (archive(1), "[]", "one JSON object"),
        (archive(1), '{"titel": "x"}', "no phrase called 'titel'"),
        (archive(1), '{"notInBox": "{lettre}"}', "may have are: {letter}"),
        (archive(1), '{"solved": {"one": "x"}}', 'needs the form "other"'),
        (archive(1), '{"title": {"other": "x"}}', "must be some text"),
        (archive(1), '{"language": "French"}', "such as fr"),
        (archive(1), '{"direction": "up"}', "ltr or rtl"),
    ],
)
def test_bad_input_writes_nothing(cli, write, text, wording, cause):
    status, _, err = cli("publish", write(text), "site", "--wording", write(wording, "wording.json"))
    assert status == 2 and cause in err and not Path("site").exists()


def test_a_date_is_never_guessed(cli, write):
    path = write(archive(1, printDate=None) + "\n" + archive(2, printDate=None), "saved-2027-01-01.jsonl")
    assert [day.date for day in Puzzle.load_all(path)] == [None, None]
    path = write(archive(1, 2).replace("2027-01-01", "01/02/2027"))
    assert "'01/02/2027'" in cli("solve", "--puzzle", path, "--date", "2027-02-01")[2]
