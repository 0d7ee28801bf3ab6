import gzip
import json
import os
import re
import subprocess
import sys
import time
import typing

import pytest
from samples import BOX, ELSEWHERE, WORDS, random_boxes, run_python

import lbfast
from lbfast import grid
from lbfast.cli import _parser, _progress
from lbfast.grid.board import GAMES

SIDES = BOX.split()
COMMANDS = [command for command in _parser.COMMANDS if command not in ("serve", "bench")]  # these run long


@pytest.fixture
def small(write):
    return "--words", write("\n".join(WORDS))


def test_solve_shows_the_best_and_how_many(cli, small):
    wanted = "enclose - epigram\npilgrimage - enclose\nsomnolence - epigram\n3 of 3 chains of 2 words.\n"
    assert cli("solve", *SIDES, *small) == (0, wanted, "")
    assert cli("solve", "-", "--all", "--exclude", "enclose", *small, stdin=b"ico\nmre\ngns\napl\n")[1] == (
        "somnolence - epigram\n"
    )


def test_solve_for_the_fewest_letters(cli, write):
    command = "solve", "ab cd", "--fewest-letters", "--words", write("acbcbda\nacb\nbda")
    assert cli(*command)[:2] == (0, "acb - bda\n6 letters in 2 words.\n")
    assert json.loads(cli(*command, "--json")[1])["chains"] == [["acb", "bda"]]
    assert (cli(*command, "--exclude", "acb", "acbcbda")[0], cli(*command, "--max-words", 2)[0]) == (1, 2)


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
    assert "is being read" in cli("compile", "mine.lex")[2]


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


def test_a_comment_may_follow_a_box(cli, small):
    assert cli("batch", "-", *small, stdin=f"{BOX}  # Monday\n".encode())[:2] == (
        0,
        f"{BOX}\tenclose - epigram\n",
    )


def test_a_damaged_byte_spoils_only_its_line_of_a_batch(cli, small):
    data = "# día de año\n".encode() + b"caf\xe9\n" + f"{BOX}\n".encode()
    status, out, _ = cli("batch", "-", "--json", *small, stdin=data)
    _, bad, good = map(json.loads, out.splitlines())
    assert (status, bad["line"], "error" in bad, good["chain"]) == (2, 2, True, ["enclose", "epigram"])


def test_batch_keeps_order_across_reads(cli, write, monkeypatch):
    monkeypatch.setattr("lbfast._io._text.STREAM_PIECE", 1000)
    boxes = random_boxes(500)
    status, out, _ = cli("batch", write("\n".join(boxes)), "--prefer", "none")
    wanted = [f"{box}\t{' - '.join(lbfast.solve(box, prefer=None) or ['(no solution)'])}" for box in boxes]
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
        (["grid", "abc", "de"], "row 2 has 2"),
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
    write(json.dumps({"sides": BOX, "printDate": "2027-01-01"}), "year.jsonl")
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


@pytest.mark.parametrize("command", [["count"], ["solve"], ["solve", "--json"]])
def test_a_count_with_more_digits_than_python_writes(write, command):
    words = write("ababa\naba\naca\nabca\nacba\nacaca\nabd")
    arguments = "-m", "lbfast", *command, "ad b c", "--words", words, "--max-words", "1000"
    result = run_python(*arguments, env=os.environ | {"PYTHONINTMAXSTRDIGITS": "640"})
    assert result.returncode == 0 and re.search(r"[\d,]{700}", result.stdout)


def test_escapes_never_reach_the_terminal(cli, write):
    day = write(json.dumps({"sides": SIDES, "dictionary": WORDS, "ourSolution": ["\x1b[2Jx"]}))
    for args in (
        ("solve", "--puzzle", day),
        ("check", BOX, "a\x1b[2Jb"),
        ("compile", write("cat", "w"), "\x9b2J"),  # the one-byte escape, which Windows allows in a name
    ):
        _, out, err = cli(*args)
        assert not {"\x1b", "\x9b"} & set(out + err) and ("\\x1b" in out or "\\x9b" in out)


def test_the_days_words_borrow_their_ranks(cli, write):
    day = write(json.dumps({"sides": SIDES, "dictionary": ["programs", "silence", "scaline", "salice"]}))
    assert json.loads(cli("solve", "--puzzle", day, "--json")[1])["chain"] == ["programs", "silence"]
    bare = write(json.dumps({"sides": SIDES}), "bare.json")
    assert cli("count", "--puzzle", bare, "--words", write("enclose\nepigram", "w"))[1] == "1\n"


def test_a_rare_answer_comes_with_a_safe_one(cli, small):
    box = "lme iuf wcb oas"
    answer = json.loads(cli("solve", box, "--json")[1])
    assert answer["rare"] and answer["safe"] == list(lbfast.solve(box, prefer="common", max_rank=50))
    assert f"With only common words: {' - '.join(answer['safe'])}\n" in cli("solve", box)[1]
    assert json.loads(cli("solve", BOX, "--json", *small)[1])["safe"] is None


def test_a_perfect_answer_is_marked(cli, write):
    assert cli("solve", "ac bd", "--words", write("abc\ncda\nadc"), "--all")[1].count("(perfect)") == 0
    assert cli("solve", "ace bdf", "--words", write("abc\ncdef"), "--all")[1] == "abc - cdef  (perfect)\n"


@pytest.mark.parametrize("box", [[], [BOX], SIDES, ["icomregnsapl"]])
def test_check_takes_the_box_in_any_form(cli, write, small, box):
    day = write(json.dumps({"sides": SIDES, "dictionary": WORDS}), "day.json")
    assert cli("check", *box, "--puzzle", day, "pilgrimage", "enclose")[0] == 0
    assert cli("check", *box, "pilgrimage", "enclose", *small)[0] == (0 if box else 2)
    assert cli("check", "abc-def-ghi-jkl", "pilgrimage", "--puzzle", day)[0] == 2


def test_words_and_a_file_to_exclude(cli, write, small):
    assert cli("words", BOX, "--starts-with", "EN", *small)[:2] == (0, "enclose\nenigma\n")
    for content in ("# refused\r\nENCLOSE\r\n", '["enclose", "cat"]'):
        assert (
            cli("words", BOX, "--starts-with", "en", "--exclude-file", write(content, "no"), *small)[1]
            == "enigma\n"
        )
    assert cli("words", BOX, "--exclude-file", write("", "no"), "--starts-with", "z", *small)[0] == 1
    assert "--exclude-file" in cli("solve", BOX, "--exclude", "refused.txt")[2]


def test_arrange(cli):
    table, answer = lbfast.arrangements(BOX), json.loads(cli("arrange", BOX, "--json", "--limit", "1")[1])
    assert answer["easiest"][0]["pairs"] == table["pairs"].max() and sum(answer["lengths"].values()) == 15_400
    assert answer["hardest"][0]["length"] == table["length"].max()


def test_a_generated_puzzle_is_saved_and_solved(cli):
    made = json.loads(
        cli("generate", "--playable", "700-800", "--seed", "2", "--output", "day.json", "--json")[1]
    )
    solved = json.loads(cli("solve", "--puzzle", "day.json", "--json")[1])
    assert 700 <= made["playable"] <= 800 and (solved["official"], solved["count"]) == (
        made["chain"],
        made["count"],
    )


def test_compile_says_how_it_read_the_list(cli, write):
    path = write("1\tFuß\t5\n2\tdog\t9\n".encode("utf-16"))
    out = cli("compile", path, "mine.lex", "--columns", "_,word,count", "--respell", "ß=ss", "--indexes")[1]
    assert out.splitlines()[1:] == [
        "  read with: --encoding utf-16 --format counts "
        "--separator tab --skip-lines 0 --columns _,word,count",
        "  commonest: dog, fuss",
    ]
    assert cli("compile", path, "again.lex", *out.splitlines()[1].split()[2:])[::2] == (0, "")
    assert grid.solve("do gz", lbfast.Lexicon.open("mine.lex"))["dog"].path == (0, 1, 2)


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(["ICOMREGNSAPL", BOX], indent=1),
        json.dumps([SIDES, {"sides": SIDES}]),
        f"{json.dumps(SIDES)}\n" * 2,
    ],
)
def test_batch_reads_json(cli, write, small, text):
    status, out, _ = cli("batch", write(text, "boxes"), "--json", *small)
    assert (status, [json.loads(line)["chain"] for line in out.splitlines()]) == (
        0,
        [["enclose", "epigram"]] * 2,
    )


def test_grid_reads_and_writes_files(cli, write, tmp_path):
    board, words = write("ca\nts\n\nTW -\n- -", "board"), write("cat\ncats", "words")
    status, out, _ = cli(
        "grid", "--file", board, "--words", words, "--rules", "ruzzle", "--svg", "a.svg", "--html", "a.html"
    )
    assert status == 0 and " C:TW " in out and "cats  21" in out
    assert "CATS · 21 points" in (tmp_path / "a.svg").read_text("utf-8") and ">TW<" in (
        tmp_path / "a.svg"
    ).read_text("utf-8")
    assert '"totals":"2 words, 39 points"' in (tmp_path / "a.html").read_text("utf-8")


def test_grid_makes_a_board(cli):
    wish = "--generate --shape 3x5 --word-count 90-99 --include python --seed 1 --rules boggle"
    wish += " --output b.csv --json"
    made = json.loads(cli("grid", *wish.split())[1])
    found = grid.solve(grid.Board.load("b.csv"), rules=grid.BOGGLE)
    assert 90 <= made["count"] == len(found) <= 99 and "python" in found and len(made["board"]) == 3


def test_every_game_and_order_has_its_option():
    assert tuple(GAMES) == _parser.GRID_RULES
    assert tuple(order.replace("_", "-") for order in typing.get_args(grid.Order)) == _parser.GRID_ORDERS


def test_slow_work_shows_its_stage_on_a_terminal(monkeypatch, capsys):
    (
        monkeypatch.setenv("TTY_COMPATIBLE", "1"),
        monkeypatch.setenv("FORCE_COLOR", "1"),
        monkeypatch.setenv("TERM", "xterm"),
    )
    (
        monkeypatch.setattr(_progress, "shows_progress", lambda: True),
        monkeypatch.setattr(_progress, "QUIET_SECONDS", 0),
    )
    shown = ""
    with _progress.slow_work("[b]list"):
        lbfast.Lexicon(["cat"])
        for _ in range(300):
            time.sleep(0.05)
            if "[b]list: encoding" in (shown := shown + capsys.readouterr().err):
                break
    assert "[b]list: encoding" in shown


def test_no_file_that_was_read_is_replaced(cli, write):
    rules, words, other = (
        write("SET UTF-8\n", "h.aff"),
        write("1\ncat\n", "h.dic"),
        write("dog\n", "other.txt"),
    )
    for line, cause in {
        "compile h.dic h.aff": "h.aff is being read",
        "grid cats --words h.dic --svg h.aff": "h.aff is being read",
        "compile h.dic other.txt": "not a saved lexicon",
        "compile h.dic a.lex -o b.lex": "both a.lex and b.lex",
        "compile h.dic -o b.lex a.lex": "a.lex",
        "grid cats --exclude-file h.dic --exclude-file other.txt": "takes one file",
        "grid cats --exclude other.txt": "use --exclude-file",
        "bench --solver other:make --output other.txt": "is not JSON",
    }.items():
        status, _, err = cli(*line.split())
        assert status == 2 and cause in err, line
    assert (rules.read_text(), other.read_text()) == ("SET UTF-8\n", "dog\n")
    assert set(words.parent.iterdir()) == {rules, words, other}


def test_a_played_word_that_the_list_lacks_gets_a_note(cli):
    for command in ("hint", "solve", "count"):
        assert "'pilgrimge' is not in the word list" in cli(command, BOX, "--played", "pilgrimge")[2]
        assert "word list" not in cli(command, BOX, "--played", "pilgrimage")[2]


def test_a_puzzle_does_not_call_a_word_unknown_for_breaking_a_rule(cli, write):
    day = write(json.dumps({"sides": BOX.split(), "dictionary": ["pilgrimage", "enclose"]}))
    problems = json.loads(cli("check", "--puzzle", day, "pilgrimage", "economies", "--json")[1])["problems"]
    assert [problem["code"] for problem in problems] == ["side"]


def test_a_batch_of_objects_with_no_sides(cli, write):
    status, _, said = cli("batch", write(json.dumps([{"date": "2027-01-03", "square": SIDES}])))
    assert status == 2 and "has no 'sides'; its keys are ['date', 'square']" in said
