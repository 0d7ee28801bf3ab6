"""What each release offered, and what it stored, keeps working. Each wrote its own folder in data/."""

import datetime
import inspect
import pickle
import re
import shutil
import typing
from functools import reduce
from pathlib import Path

import pytest
from samples import BOX, WORDS, public_members

import lbfast
from lbfast import Lexicon, grid

DATA = Path(__file__).with_name("data")
BOARD = grid.Board([["c", "a/o"], ["t", "-ing"]], [[3, 20], [None, 12]])
LATER_WORDS = Lexicon(
    ["pilgrimage", "enclose", "epigram", "año", "fuss", "cats"],
    [4, 2, 9, 1, 7, 3],
    fold_accents="ñ",
    respell={"ß": "ss"},
)
LATER_GRIDS = [["c", "a/o"], ["t", "s"]], [[3, None], [2, 4]], [["DL", None], [None, "TW"]]
CHAIN = "pilgrimage", "enclose"


def written(parameter):
    """As names.txt has it: * for keyword only, and = for a default."""
    return (
        "*" * (parameter.kind == parameter.KEYWORD_ONLY)
        + parameter.name
        + "=" * (parameter.default is not parameter.empty)
    )


def test_names_and_their_parameters():
    for name, *old in map(str.split, (DATA / "names.txt").read_text().splitlines()):
        thing = reduce(getattr, name.split(".")[1:], lbfast)
        if old:
            new = list(map(written, inspect.signature(thing).parameters.values()))
            positional = [parameter for parameter in old if parameter[0] != "*"]
            assert new[: len(positional)] == positional and set(old) <= set(new), name
            assert all(parameter.endswith("=") for parameter in set(new) - set(old)), name


def test_flags(cli, capsys):
    for command, *flags in map(str.split, (DATA / "flags.txt").read_text().splitlines()):
        with pytest.raises(SystemExit):
            cli(command, "--help")
        assert set(flags) <= set(re.findall(r"--[a-z-]+", capsys.readouterr().out)), command


def test_the_first_saved_board():
    assert grid.Board.load(DATA / "0.1.0/board.csv") == BOARD


def test_the_first_pickles():
    old = pickle.loads((DATA / "0.1.0/objects.pickle").read_bytes())
    words = old["words"]
    assert list(zip(words, words.ranks.tolist())) == [
        ("cat", 3),
        ("enclose", 2),
        ("i\u0307zmir", 4),
        ("pilgrimage", 1),
    ]
    assert all(word in words for word in words) and words.skipped == {"not all letters": 1}
    assert (old["board"], old["box"], old["tile"]) == (BOARD, lbfast.Box(BOX), grid.Tile("qu", value=8))
    assert old["rules"] == grid.Rules(min_length=2, scoring=grid.Scoring(multipliers={1: 2}, bonus=1))
    assert grid.solve(old["board"], words, old["rules"]).total == 50
    assert old["verdict"] == lbfast.check(BOX, ["cat"], words) and list(old["batch"]) == [
        ("pilgrimage", "enclose")
    ]
    assert old["solution"] == grid.solve(BOARD, Lexicon(["cat"])) and old["tour"].steps[0].words == ("cat",)
    assert old["puzzle"] == lbfast.Puzzle(lbfast.Box("ab cd"), words, ("cat",), 4)


@pytest.mark.parametrize("read", [Lexicon.load, Lexicon.open])
def test_a_lexicon_with_its_spelling_and_indexes(read):
    words = read(DATA / "0.2.0/indexed.lex")
    assert words == LATER_WORDS and "FUß" in words and words.skipped == {"not all letters": 1}
    assert lbfast.solve_many([BOX], words, prefer="common")[0] == CHAIN
    assert list(grid.solve("cats", words)) == ["cats"]


@pytest.mark.filterwarnings("ignore:.*is not a tile")
def test_boards_with_premiums_and_rules():
    assert grid.Board.load(DATA / "0.2.0/board.csv") == grid.Board(*LATER_GRIDS)
    assert grid.Board.load(DATA / "0.3.0/board.csv") == grid.Board(*LATER_GRIDS, rules=grid.RUZZLE)
    odd = grid.Board.load(DATA / "0.3.0/odd-board.csv")
    assert (odd, odd.ignored) == (grid.Board([".a", "ts"]), ((0, "# rules: ruzzle"),))


@pytest.mark.parametrize("release", ["0.2.0", "0.3.0"])
def test_later_puzzles_and_pickles(release):
    old = pickle.loads((DATA / release / "objects.pickle").read_bytes())
    for puzzle in (old["puzzle"], lbfast.Puzzle.load(DATA / release / "puzzle.json")):
        assert (str(puzzle.box), puzzle.solution, puzzle.par) == (BOX, CHAIN, 5)
        assert puzzle.date == datetime.date(2026, 3, 1)
        assert lbfast.playable(BOX, puzzle.words) == ["enclose", "epigram", "pilgrimage"]
    assert ("ÉNCLOSE" in puzzle.words) == (release == "0.3.0")  # which first saved the spelling
    assert (old["words"], old["board"], old["rules"]) == (LATER_WORDS, grid.Board(*LATER_GRIDS), grid.RUZZLE)
    assert old["found"] == grid.solve(old["board"], LATER_WORDS, grid.RUZZLE)["cats"]
    assert old["verdict"] == grid.check(old["board"], old["found"].path, LATER_WORDS)
    assert lbfast.check(BOX, old["batch"][0], LATER_WORDS).minimal


def test_the_third_releases_series_census_and_pickles(tmp_path):
    days = [
        (day.date.day, day.par, day.solution) for day in lbfast.Puzzle.load_all(DATA / "0.3.0/series.jsonl")
    ]
    assert days == [(1, 2, ("blowhard", "dative")), (2, 2, CHAIN)]
    options = {"words": WORDS, "letters": "icomregnsaplbu"}
    resumed = lbfast.census(checkpoint=shutil.copy(DATA / "0.3.0/census.json", tmp_path), **options)
    whole = lbfast.census(**options)
    assert (resumed.counts.tolist(), resumed.hardest) == (whole.counts.tolist(), whole.hardest)
    old = pickle.loads((DATA / "0.3.0/objects.pickle").read_bytes())
    assert old["census"].counts.tolist() == lbfast.census(LATER_WORDS, letters="icomregnsapl").counts.tolist()
    assert (old["swapped"].swaps, old["batch"].table()["box"][0]) == ({1: "u"}, BOX)


def test_the_fourth_releases_board_and_pickles():
    old = pickle.loads((DATA / "0.4.0/objects.pickle").read_bytes())
    board = grid.Board(["ca", "ts"], rules=grid.SPELLCAST, swaps=1)
    assert old["board"] == grid.Board.load(DATA / "0.4.0/board.csv") == board
    assert (old["found"].word, old["found"].swaps) == ("cuts", {1: "u"})


@pytest.mark.parametrize("read", [Lexicon.load, Lexicon.open])
def test_the_arrays_that_were_saved_wrongly_under_numpy_1(read):
    words = read(DATA / "0.4.0/numpy-1.lex")
    numbers = [list(map(words.alphabet.index, word)) for word in words]
    assert words.masks.tolist() == [sum({1 << letter for letter in word}) for word in numbers]
    assert list(zip(words.first.tolist(), words.last.tolist())) == [(word[0], word[-1]) for word in numbers]


@pytest.mark.slow
@pytest.mark.parametrize("release", ["0.2.0", "0.3.0"])
def test_a_stored_benchmark_still_compares(cli, release):
    pytest.importorskip("pytest_benchmark")
    stored = "--compare", DATA / release / "bench.json", "--fail-over", "1e9"
    status, out, _ = cli("bench", "--quick", "-k", "count, published", *stored)
    assert status == 0 and "than in the earlier run" in out


def test_every_public_annotation_resolves():
    hinted = [
        typing.get_type_hints(thing) for _, thing in public_members() if not isinstance(thing, property)
    ]
    assert typing.get_type_hints(lbfast.Puzzle)["box"] is lbfast.Box and len(hinted) > 40
