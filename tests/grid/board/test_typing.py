"""Boards that are still being typed."""

import pytest

from lbfast import Error, grid
from lbfast.grid import RUZZLE, Board
from lbfast.grid.board import as_csv, board_so_far

BOARD, VALUES = "pers latg sine ters", "4122 3224 2222 2122"


@pytest.mark.parametrize(
    ("text", "whole", "missing"),
    [
        ("pers lat sine ters", "pers lat. sine ters", (7,)),
        ("per latg sine ters", "per. latg sine ters", (3,)),
        ("p e r s\nl a\ns i n e", "pers la.. sine", (6, 7)),
        ("pers/latg/si", "pers latg si..", (10, 11)),
        ("pers l", "pers l...", (5, 6, 7)),
        ("quits latg si", "qu i t s\nl a t g\ns i . .", (10, 11)),
        ("qu -ing c", "qu -ing\nc .", (3,)),
        ("cat", "cat.", (3,)),
    ],
)
def test_short_rows_end_in_holes(text, whole, missing):
    assert board_so_far(text) == (Board.parse(whole), missing)


@pytest.mark.parametrize("between", [" ", "\n", "\n\n"])
@pytest.mark.parametrize(
    "values", [VALUES, VALUES.replace(" ", ""), VALUES.replace(" ", "\n"), " ".join("4122322422222122")]
)
def test_values_go_to_the_tiles_in_order_as_they_are_typed(between, values):
    for board in (BOARD, BOARD.replace(" ", "\n")):
        for length in range(3, len(values) + 1):
            digits = [int(digit) for digit in values[:length] if digit.isdigit()]
            tiles = board_so_far(board + between + values[:length]).board.tiles
            assert [tile.value for tile in tiles] == digits + [None] * (16 - len(digits))


def test_a_whole_board_with_runs_of_digits_is_read_everywhere():
    assert Board.parse(f"{BOARD}\n{VALUES}") == board_so_far(f"{BOARD} {VALUES}").board
    assert Board.parse("c a\nt s\n\n32\n21\n\nDL -\n- -").tiles[0] == grid.Tile("c", value=3, premium="DL")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("pers latgg sine ters", "row 2 is too long"),
        (f"{BOARD} 41x2", "whole number"),
        (f"{BOARD} 4122 10224", "row 2 has 4 tiles and 5 values"),
    ],
)
def test_what_cannot_be_mended_is_named(text, cause):
    with pytest.raises(Error, match=cause):
        board_so_far(text)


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
