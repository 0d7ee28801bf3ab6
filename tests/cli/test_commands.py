import gzip
import json
import os
import subprocess
import sys

import pytest
from samples import BOX, ELSEWHERE, WORDS, random_boxes

import lbfast

SIDES = BOX.split()
COMMANDS = ["solve", "check", "hint", "count", "generate", "batch", "grid", "compile"]


@pytest.fixture
def small(write):
    return "--words", write("\n".join(WORDS))


def test_solve_shows_the_best_and_how_many(cli, small):
    wanted = "enclose - epigram\npilgrimage - enclose\nsomnolence - epigram\n3 of 3 chains of 2 words.\n"
    assert cli("solve", *SIDES, *small) == (0, wanted, "")
    assert cli("solve", "-", "--all", "--exclude", "enclose", *small, stdin=b"ico\nmre\ngns\napl\n")[1] == (
        "somnolence - epigram\n"
    )


def test_solve_json(cli, small):
    status, out, _ = cli("solve", BOX, "--json", "--played", "crops,sail", "--max-words", "5", *small)
    answer, chain = json.loads(out), ["crops", "sail", "lean", "nope", "enigma"]
    assert (status, answer["chain"], answer["chains"][0], answer["count"]) == (
        0,
        chain,
        chain,
        len(answer["chains"]),
    )


def test_rare_words_are_marked(cli):
    out = cli("solve", BOX, "--prefer", "short")[1]
    marked = [word for word in out.partition(" of ")[0].split() if word.endswith("*")]
    assert marked and all(lbfast.Lexicon.default().rank(word[:-1]) > 50 for word in marked)
    assert "*" not in cli("solve", BOX, "--prefer", "short", "--common")[1]


def test_the_official_answer_is_marked(cli, write):
    puzzle = write(
        json.dumps({"sides": SIDES, "dictionary": WORDS, "ourSolution": ["SOMNOLENCE", "EPIGRAM"]})
    )
    assert "somnolence - epigram  (official)\n" in cli("solve", "--puzzle", puzzle)[1]
    assert (
        "The official answer is somnolence - epigram." in cli("solve", "--puzzle", puzzle, "--limit", "1")[1]
    )
    assert cli("solve", "abc def ghi jkl", "--puzzle", puzzle)[0] == 2


def test_no_solution_says_why(cli, small):
    assert cli("solve", "ico mre gns apq", *small)[::2] == (
        1,
        "lbfast: no solution: no playable word has Q\n",
    )
    assert "it takes 2 words" in cli("solve", BOX, "--max-words", "1", *small)[2]
    assert json.loads(cli("solve", "bcd fgh jkl mnp", "--json")[1])["chain"] is None


def test_uneven_sides_get_a_warning(cli):
    assert "uneven (4, 2, 3, 3 letters)" in cli("solve", "icom re gns apl")[2]


def test_check(cli, small):
    assert cli("check", BOX, "pilgrimage", "enclose", *small)[:2] == (0, "Valid and minimal: 2 words.\n")
    assert "where 2 would do" in cli("check", BOX, "crops sail lean nope enigma", *small)[1]
    status, out, _ = cli("check", BOX, "pilgrimage", "economies", "--json", *small)
    assert (status, json.loads(out)["problems"][0]["letters"]) == (1, "co")


def test_hint_count_and_generate(cli, small):
    assert cli("hint", BOX, "--level", "2", *small)[1] == "It takes 2 words.\nLetters in each word: 7, 7.\n"
    assert cli("count", BOX, *small)[:2] == (0, "3\n")
    made = json.loads(cli("generate", "--shape", "3x3", "--length", "3", "--seed", "5", "--json")[1])
    assert lbfast.check(made["box"], made["chain"]).minimal and len(made["chain"]) == len(made["box"]) == 3


def test_compile(cli, tmp_path):
    status, _, err = cli(
        "compile", "-", "mine.lex", "--keep-letters", "ñ", stdin="Año\ncafé\nx-ray\n".encode()
    )
    assert (status, list(lbfast.Lexicon.load(tmp_path / "mine.lex"))) == (0, ["año", "cafe"])
    assert "not all letters: 1" in err
    assert "is the list itself" in cli("compile", "mine.lex")[2]


def test_grid(cli, write):
    words = "--words", write("cat\nact\ncats\n")
    status, out, err = cli("grid", "c a t", "3# . s", *words)
    assert (
        out
        == " C  A  T    0 1 2\n .  .  S    3 4 5\n\ncats  9  0 1 2 5\ncat   7  0 1 2\n\n2 words, 16 points\n"
    )
    assert status == 0 and "row 2, column 1: '3#' is not a tile" in err
    found = json.loads(
        cli("grid", "cats", "--rules", "boggle", "--order", "alphabet", "--limit", "1", "--json", *words)[1]
    )
    assert (found["total"], found["words"]) == (3, [{"word": "act", "points": 1, "path": [1, 0, 2]}])
    assert json.loads(cli("grid", "c at . .", "--bonus", "--json", *words)[1])["total"] == 3 + 9 + 5
    assert cli("grid", "zzzz", *words)[0] == 1


def test_grid_tour_and_common_words(cli):
    pytest.importorskip("scipy")
    found = json.loads(cli("grid", "cat", "ers", "--common", "--tour", "--json")[1])
    words = [entry["word"] for entry in found["words"]]
    assert words == [word for step in found["tour"]["steps"] for word in step["words"]]
    assert words and max(map(lbfast.Lexicon.default().rank, words)) <= 50


@pytest.mark.parametrize(
    "pack", [str.encode, lambda text: text.encode("utf-16"), lambda text: gzip.compress(text.encode())]
)
def test_batch_goes_on_past_bad_lines(cli, small, pack):
    text = f"{BOX}\r\nnot a box 1\n\n{'x' * 10**6}\nbcdf gh jkl mnp"
    status, out, err = cli("batch", "-", "--json", *small, stdin=pack(text))
    good, bad, blank, long, unsolved = map(json.loads, out.splitlines())
    assert (status, good["chain"], blank["skipped"], unsolved["line"]) == (
        2,
        ["enclose", "epigram"],
        True,
        5,
    )
    assert "'1'" in bad["error"] and "limit" in long["error"] and unsolved["chain"] is None
    assert "line 2: the box" in err and "line 5: the sides are uneven" in err


def test_batch_keeps_order_across_reads(cli, write, monkeypatch):
    monkeypatch.setattr("lbfast.cli._batch.READ_SIZE", 1000)
    boxes = random_boxes(500)
    status, out, _ = cli("batch", write("\n".join(boxes)), "--prefer", "none")
    wanted = [f"{box}\t{' - '.join(lbfast.solve(box) or ['(no solution)'])}" for box in boxes]
    assert (status, out.splitlines()) == (0, wanted)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["solve", "ico mre gns api"], "'i' more than once"),
        (["solve", "ico mre gns ap1"], "not a letter"),
        (["solve", "icomregnsap"], "11 letters"),
        (["solve", BOX, "--words", "missing.txt"], "missing.txt: No such file"),
        (["solve", BOX, "--limit", "0"], "from 1 up"),
        (["solve", BOX, "--svg", "nowhere/box.svg"], "nowhere/box.svg"),
        (["solve", "ab\x1b[2J cd"], r"\x1b"),
        (["solve"], "give a box"),
        (["grid", "abc", "de"], "ragged"),
        (["generate", "--shape", "big"], "4x3"),
        (["batch", "missing.txt"], "missing.txt"),
        (["unknown"], "invalid choice"),
    ],
)
def test_bad_input_gets_one_line(cli, args, cause):
    status, out, err = cli(*args)
    assert (status, out, err.count("\n")) == (2, "", 1) and cause in err


@pytest.mark.parametrize("command", COMMANDS)
def test_the_example_in_each_help_runs(cli, capsys, write, command):
    write(BOX, "boxes.txt"), write("cat", "words.txt")
    with pytest.raises(SystemExit):
        cli(command, "--help")
    assert cli(*capsys.readouterr().out.partition("example:")[2].split()[1:])[0] == 0


def test_a_closed_pipe_ends_quietly():
    command = [sys.executable, "-m", "lbfast", "solve", BOX, "--all", "--max-words", "9"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, cwd=ELSEWHERE) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def on_a_terminal(*args, **env):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    environment = (
        {name: value for name, value in os.environ.items() if name != "NO_COLOR"} | {"TERM": "xterm"} | env
    )
    subprocess.run(
        [sys.executable, "-m", "lbfast", *args],
        stdout=theirs,
        stderr=theirs,
        env=environment,
        cwd=ELSEWHERE,
        check=True,
    )
    shown = os.read(ours, 1 << 16).decode()
    os.close(ours), os.close(theirs)
    return shown


def test_a_terminal_gets_a_board_and_colour(write):
    assert "\x1b[" in on_a_terminal("grid", "cats", "--limit", "1")
    assert "1 lines" in on_a_terminal("batch", write(BOX + "\n"))
    plain = on_a_terminal("solve", BOX, NO_COLOR="1")
    assert "\x1b" not in plain and "L │       │ M" in plain
