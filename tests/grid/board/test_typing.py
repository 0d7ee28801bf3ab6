"""Boards that are unfinished, or have a slip."""

import pytest

from lbfast import Error, grid
from lbfast.grid import RUZZLE, Board
from lbfast.grid.board import as_csv, read_board

BOARD, VALUES = "pers latg sine ters", "4122 3224 2222 2122"


@pytest.mark.parametrize(
    ("text", "whole", "missing"),
    [
        ("pers/latg/si", "pers latg si..", [10, 11]),
        ("pers l", "pers l...", [5, 6, 7]),
        ("quits latg si", "qu i t s\nl a t g\ns i . .", [10, 11]),
        ("qu -ing c", "qu -ing c ." + "\n. . . ." * 3, [*range(3, 16)]),
        ("perslatgsineter", "perslatgsineter.", [15]),
    ],
)
def test_an_unfinished_board_is_read_as_far_as_it_goes_and_refused_by_parse(text, whole, missing):
    board, (doubt,) = read_board(text, 4)
    assert (board, doubt.kind, list(doubt.cells)) == (Board.parse(whole), "unfinished", missing)
    with pytest.raises(Error, match="tiles"):
        Board.parse(text)


@pytest.mark.parametrize(
    ("text", "cause", "cells"),
    [
        ("pers lat sine ters", "row 1 has 4 tiles and row 2 has 3", [4, 5, 6, 7]),
        ("per latg sine ters", "row 2 has 4 tiles and row 1 has 3", [0, 1, 2, 3]),
        ("pers latgg sine ters", "row 2 has 5", [4, 5, 6, 7]),
        ("pers latg sine ter 4122 3224 2222 2122", "row 4 has 3", [15]),
        (f"{BOARD} 122 3224 2222 2122", "row 1 has 4 tiles and 3 values", [0, 1, 2, 3]),
        (f"{BOARD} 4122 10224", "row 2 has 4 tiles and 5 values", [4, 5, 6, 7]),
        (f"pers latg sine {VALUES}", "12 tiles and 16 values", []),
        ("perslatgsiineters 4122322422222122", "17 tiles do not make a square", []),
        ("p,e,r,Remarks\nl,a,t,ok\ns,i,n,", "'Remarks' is long for a tile", [3]),
    ],
)
def test_a_slip_is_named_and_marked(text, cause, cells):
    doubt = read_board(text, 4)[1][0]
    assert (doubt.kind, list(doubt.cells)) == ("slip", cells)
    with pytest.raises(Error, match=cause):
        Board.parse(text)


@pytest.mark.parametrize(
    "text",
    [
        "| c | a |\n| t | s |",
        "+---+---+\n| c | a |\n+---+---+\n| t | s |\n+---+---+",
        "|c|a|\n|-|-|\n|t|s|",
        "┌─────┐\n│ c a │\n│ t s │\n└─────┘",
    ],
)
def test_borders(text):
    assert Board.parse(text) == Board(["ca", "ts"])


@pytest.mark.parametrize(
    "text", ["ca ts 32 21\nDL - - -", "ca 32\nts 21\nDL -\n- -", "c a / t s\n3 2 / 2 1\nDL - / - -"]
)
def test_values_beside_the_tiles_then_premiums(text):
    assert Board.parse(text) == Board(["ca", "ts"], [[3, 2], [2, 1]], [["DL", None], None])


@pytest.mark.parametrize(
    ("text", "cause"), [("ca t5", "'5' is not a tile"), ("a tion\nb c", "long for a tile")]
)
def test_what_may_be_meant_gets_a_warning(text, cause):
    with pytest.warns(UserWarning, match=cause):
        Board.parse(text)


@pytest.mark.parametrize("between", [" ", "\n", "\n\n"])
@pytest.mark.parametrize(
    "values", [VALUES, VALUES.replace(" ", ""), VALUES.replace(" ", "\n"), " ".join("4122322422222122")]
)
def test_values_go_to_the_tiles_in_order_as_they_are_typed(between, values):
    for board in (BOARD, BOARD.replace(" ", "\n")):
        for length in range(3, len(values) + 1):
            digits = [int(digit) for digit in values[:length] if digit.isdigit()]
            tiles = read_board(board + between + values[:length])[0].tiles
            assert [tile.value for tile in tiles] == digits + [None] * (16 - len(digits))


def test_a_whole_board_with_runs_of_digits_is_read_everywhere():
    assert Board.parse(f"{BOARD}\n{VALUES}") == Board.parse(f"{BOARD} {VALUES}")
    assert Board.parse("c a\nt s\n\n32\n21\n\nDL -\n- -").tiles[0] == grid.Tile("c", value=3, premium="DL")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("pers\nla/etg\nsine\nters", "'la/etg' has a special tile"),
        ('{"board": ["ca", "ts"]}', "JSON object"),
        ("ca\nts\n\n32\n21\n\n10\n03", "third grid"),
        ("/ / /", "no tiles"),
    ],
)
def test_what_cannot_be_mended_is_named(text, cause):
    with pytest.raises(Error, match=cause):
        read_board(text)


@pytest.mark.parametrize("line", ["# rules: ruzzle", '\ufeff"# rules: ruzzle",,,', "#Rules:Ruzzle;;;"])
def test_a_file_names_its_game_also_after_a_spreadsheet(line, cli, write):
    text = f"{line}\r\n{as_csv(Board.parse(BOARD))}"
    assert Board.parse(text) == Board(BOARD.split(), rules=RUZZLE)
    for more, rules in (([], grid.RUZZLE), (["--rules", "boggle"], grid.BOGGLE)):
        cli("grid", "--file", write(text), "--output", "again.csv", *more)
        assert f"{grid.solve(BOARD, rules=rules).total:,} points" in cli("grid", "--file", "again.csv")[1]


def test_an_unknown_game_is_refused(cli, write):
    status, _, err = cli("grid", "--file", write("# rules: chess\nca\nts"))
    assert status == 2 and "the board's rules" in err


def test_a_saved_board_keeps_its_swaps(cli):
    options = "--rules", "spellcast", "--swaps", 1, "--limit", 0
    out = cli("grid", "ca", "ts", *options, "--output", "board.csv")[1]
    board, found = Board.load("board.csv"), grid.solve("cats", rules=grid.SPELLCAST, swaps=1)
    assert board == Board(["ca", "ts"], rules=grid.SPELLCAST, swaps=1) and grid.check(board, (3, 2, 1))
    assert grid.solve(board).total == grid.score_many([board])[0] == found.total
    assert cli("grid", "--file", "board.csv", "--limit", 0)[1] == out
    assert grid.solve(board, swaps=0).total < found.total


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        (f"{BOARD}\n{','.join(VALUES.replace(' ', ''))}", f"{BOARD} {VALUES}"),
        (f"{BOARD}\n{VALUES.replace(' ', ',')}", f"{BOARD} {VALUES}"),
        (f"{BOARD}\nDL . . .\n. . . .\n. . TL .\n. . . .", f"{BOARD}\nDL - - -\n- - - -\n- - TL -\n- - - -"),
    ],
)
def test_each_block_is_read_as_what_most_of_it_is(text, clean):
    assert Board.parse(text) == Board.parse(clean) != Board.parse(BOARD)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{BOARD} 4122 w224 2222 2122", "row 2, column 1: .*not 'w'"),
        (f"{BOARD}\n4122\nwxyz\n2222\n2122", "row 2, column 1: .*not 'w'"),
        (f"{BOARD}\n4 1 2 2\n3 224\n2 2 2 2\n2 1 2 2", "row 2 has 4 tiles and 2 values"),
        (f"{BOARD}\n4,1,2,2 3,2,4 2,2,2,2 2,1,2,2", "row 2 has 4 tiles and 3 values"),
        ("2\ncats\ndogs\nhens\npigs\n\nrats\nowls\nbees\nants", "holds 2 boards"),
    ],
)
def test_a_slip_is_named_where_it_is(text, cause):
    with pytest.raises(Error, match=cause):
        Board.parse(text)


def test_short_values_are_a_doubt_of_their_own():
    board, (doubt,) = read_board(f"{BOARD} 4122 3224 2222")
    assert (board, doubt.kind) == (Board.parse(f"{BOARD} 4122 3224 2222 ????"), "short")
