"""What the first release offered, and what it stored, keeps working. It wrote the files in data/."""

import inspect
import pickle
import re
import typing
from functools import reduce
from pathlib import Path

import pytest
from samples import BOX, public_members

import lbfast
from lbfast import Lexicon, grid

DATA = Path(__file__).with_name("data")
BOARD = grid.Board([["c", "a/o"], ["t", "-ing"]], [[3, 20], [None, 12]])


def written(parameter):
    """As released-names.txt has it: * for keyword only, and = for a default."""
    return (
        "*" * (parameter.kind == parameter.KEYWORD_ONLY)
        + parameter.name
        + "=" * (parameter.default is not parameter.empty)
    )


def test_names_and_their_parameters():
    for name, *old in map(str.split, (DATA / "released-names.txt").read_text().splitlines()):
        thing = reduce(getattr, name.split(".")[1:], lbfast)
        if old:
            new = list(map(written, inspect.signature(thing).parameters.values()))
            positional = [parameter for parameter in old if parameter[0] != "*"]
            assert new[: len(positional)] == positional and set(old) <= set(new), name
            assert all(parameter.endswith("=") for parameter in set(new) - set(old)), name


def test_flags(cli, capsys):
    for command, *flags in map(str.split, (DATA / "released-flags.txt").read_text().splitlines()):
        with pytest.raises(SystemExit):
            cli(command, "--help")
        assert set(flags) <= set(re.findall(r"--[a-z-]+", capsys.readouterr().out)), command


def test_a_saved_board():
    assert grid.Board.load(DATA / "released-board.csv") == BOARD


def test_pickles():
    old = pickle.loads((DATA / "released-objects.pickle").read_bytes())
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


def test_every_public_annotation_resolves():
    hinted = [
        typing.get_type_hints(thing) for _, thing in public_members() if not isinstance(thing, property)
    ]
    assert typing.get_type_hints(lbfast.Puzzle)["box"] is lbfast.Box and len(hinted) > 40
