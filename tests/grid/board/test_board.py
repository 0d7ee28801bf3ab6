import pickle

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from lbfast import Error, grid
from lbfast.grid import Board, Tile
from lbfast.grid.board import _board, _notation

ROWS = ["pers", "latg", "sine", "ters"]
VALUES = [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 16]]
SPECIAL = [["qu", "a/b"], [".", "-ing"]]


def lines(rows, between):
    return "\n".join(between.join(map(str, row)) for row in rows)


@pytest.mark.parametrize(
    "text",
    [
        "".join(ROWS),
        " ".join(ROWS).upper(),
        ", ".join(ROWS),
        "/".join(ROWS),
        " / ".join(ROWS),
        "\ufeff" + "\r\n".join(ROWS) + "\r\n\r\n",
        "# a board that I like\n" + "\n\n".join(ROWS),
        " ".join("".join(ROWS)),
        "\n".join("".join(ROWS)),
        " / ".join(map(" ".join, ROWS)),
        "/".join(map(",".join, ROWS)),
        ";".join(map(",".join, ROWS)),
        "My board,,,\n,,,\n" + lines(ROWS, ",") + "\n,,,\n,,,",
        "Tuesday,,,\n" + lines(ROWS, ","),
        lines([[*row, ""] for row in ROWS], ";"),
        lines([[f'"{cell}"' for cell in [*row, ""]] for row in ROWS], ","),
        "4 4\n" + lines(ROWS, "  "),
        "4\n" + "\n".join(ROWS),
        "4x4\n" + "".join(ROWS),
        "\r\n".join([*"".join(ROWS), *[""] * 17]),
        '["pers", "latg", "sine", "ters"]',
        *(lines(ROWS, between) for between in (" ", ",", ";", "\t", ", ", "|")),
    ],
)
def test_letters(text):
    assert Board.parse(text) == Board(ROWS)


@pytest.mark.parametrize(
    "text",
    [
        lines(ROWS, "") + "\n\n" + lines(VALUES, " "),
        lines(ROWS, ",") + "\n" + lines(VALUES, ","),
        lines(ROWS, ",") + "\n,,,\n" + lines(VALUES, ",") + "\n,,,\n,,,",
        "".join(ROWS) + "\n" + " ".join(map(str, range(1, 17))),
        "\r\n".join([*"".join(ROWS), *map(str, range(1, 17))]),
    ],
)
def test_values(text):
    assert Board.parse(text) == Board(ROWS, VALUES)


@pytest.mark.parametrize(
    "text", ["qu,a/b\n,-ing", "QU A\\B . -ING", "qu a/b\n. –ing", '"qu","a/b"\n"","\'-ing"']
)
def test_special_tiles(text):
    assert Board.parse(text) == Board(SPECIAL)


def test_qu_in_a_run():
    wanted = Board([["qu", "i"], ["t", "e"]])
    assert Board.parse("quite") == Board.parse("qui te") == wanted
    assert Board.parse("quit") == Board(["qu", "it"])


def test_any_white_space_is_an_empty_tile_line():
    board = Board.parse("\n".join(["\x1f", "\u2003", *"abcdefghijklmn", *["1"] * 16]))
    assert str(board).split()[:3] == [".", ".", "a"]


def test_saved_by_daves_solver_with_gaps():
    tiles, values = ["de-", "", *"abcdefghijklmn"], ["12", "", *["2"] * 13, ""]
    board = Board.parse("\n".join(tiles + values))
    assert board.tiles[:3] == (Tile("de", "first", 12), Tile(()), Tile("a", value=2))
    assert (board.width, board.tiles[-1]) == (4, Tile("n"))


@pytest.mark.parametrize("tile", ["3#", "-a-", "a/", "--", "a b", "??", "<b>", 7, True])
def test_an_invalid_tile_is_a_reported_hole(tile):
    board = Board([["a", tile]])
    assert board.ignored == ((1, str(tile)),) and board.tiles[1] == Tile(())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no tiles"),
        ("abcd\nefg\nhijk", "row 1 has 4 tiles and row 2 has 3"),
        ("abcdefghijkl", "12 tiles do not make a square"),
        ("a b/c d/e f/g h/i j/k l/m n/o p", "could end a row or make an either/or"),
        ("ab\ncd\n\n1 2", "4 tiles and 2 values"),
        ("ab\ncd\n1 2\n3 4.5", "whole number"),
        ("ab\ncd\n1 2\n3 4 5", "row 2 has 2 tiles and 3 values"),
        ("3 3\nab\ncd", "says 3 by 3"),
        ("ab\ncd\n\nD -\n- T", "neither values nor premiums"),
        ("ab\ncd\n\nxx\nxy", "holds 2 boards"),
        ("ab\ncd\n\nDL - -", "4 tiles and 3 premiums"),
        ("a" * 33 * 33, "limit of 1,024 cells"),
        ("a" * 10**6, "limit"),
        ("a bc, " * 30_000 + "1", "limit"),
        ("a\n" + ".\n" * 50_000 + "1", "limit"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_text(text, cause):
    with pytest.raises(Error, match=cause):
        Board.parse(text)


CELLS = st.sampled_from(
    ["a", "qu", "de-", "-y", "a/b", "tw", "?", "", "1", "=1+1", "'", '"', ",", ";", "#"]
) | st.text(max_size=4)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*is not a tile")
@given(st.integers(1, 32), st.sampled_from([1, 1, 2, 4]), st.data())
def test_save_and_load_round_trip(tmp_path, height, width, data):
    def rows(cells):
        return st.lists(st.lists(cells, min_size=width, max_size=width), min_size=height, max_size=height)

    values = data.draw(st.none() | rows(st.none() | st.integers(0, 99)))
    board = Board(
        data.draw(rows(CELLS)), values, data.draw(st.none() | rows(st.sampled_from([None, "DL", "TW"])))
    )
    board.save(tmp_path / "board.csv")
    loaded = Board.load(tmp_path / "board.csv")
    assert loaded == board == pickle.loads(pickle.dumps(board)) and loaded.ignored == board.ignored


@pytest.mark.filterwarnings("ignore:.*is not a tile")
@pytest.mark.parametrize("mark", "'\",;|/")
def test_a_saved_row_of_punctuation_is_no_gap_before_premiums(tmp_path, mark):
    board = Board([["a"], [mark], ["tw"]])
    board.save(tmp_path / "board.csv")
    assert Board.load(tmp_path / "board.csv") == board


def test_saved_cells_are_not_formulas(tmp_path):
    Board([["=A1", "-ing", "@x"]]).save(tmp_path / "board.csv")
    assert (tmp_path / "board.csv").read_text().startswith('"\'=A1","\'-ing","\'@x"')


@pytest.mark.parametrize("end", [[], [""] * 17])
def test_saved_by_daves_solver_with_no_values(end):
    assert Board.parse("\r\n".join([*"WATEL", "", *"NRCOSDPEMA", *end])) == Board(
        ["wate", "l.nr", "cosd", "pema"]
    )


def test_two_boards_are_not_quietly_one():
    text = "perslatgsineters\nabcdefghijklmnop\n"
    with pytest.warns(UserWarning, match="one board of 2 by 16.*each line could be a board"):
        assert Board.parse(text) == Board.parse("2 16\n" + text)


def test_a_size_line_shapes_a_run():
    assert Board.parse("2 3\nabcdef") == Board.parse("3 2\nabc\ndef") == Board(["abc", "def"])


@pytest.mark.parametrize(
    "text",
    [
        "ca\nts\n\n- DL\ntw -",
        "ca\nts\n. 2L\n3W .",
        "cats\n- dl TW -",
        "c,a\nt,s\n,\n,DL\nTW,\n,\n",
        '["ca", "ts"] null [[null, "DL"], ["TW", null]]',
    ],
)
def test_premiums(text):
    assert (
        Board.parse(text) == Board(["ca", "ts"], premiums=[[None, "DL"], ["TW", None]]) != Board(["ca", "ts"])
    )


def test_values_and_premiums_in_either_order():
    wanted = Board(["ca", "ts"], [[1, 2], [3, 4]], [[None, None], ["TW", None]])
    assert (
        Board.parse("ca\nts\n\n1 2\n3 4\n\n- -\nTW -")
        == Board.parse("ca\nts\n\n- -\nTW -\n\n1 2\n3 4")
        == wanted
    )
    assert (
        wanted.tiles[2] == Tile("t", value=3, premium="TW") and Board(wanted._in_rows(wanted.tiles)) == wanted
    )


@given(st.text("aquQUB ", max_size=19) | st.text("az @[`{\u0141", max_size=5))
@example("quqUQuqua")
@example("ququququququququ")
@example("abc def ghi")
def test_the_short_cut_reads_as_the_long_way_does(text):
    if _board._plain_board(text):
        assert Board.parse(text) == Board(*_notation.read(text)[:3])


@pytest.mark.parametrize(
    "rows", [[["# rules: ruzzle", "a"]], [["a"], ["#rules:boggle"]], [["# a note here"]]]
)
@pytest.mark.parametrize("rules", [None, grid.WORDAMENT, grid.SPELLCAST])
@pytest.mark.filterwarnings("ignore:.*is not a tile")
def test_a_tile_is_never_taken_for_the_rules(tmp_path, rows, rules):
    Board(rows, rules=rules).save(tmp_path / "board.csv")
    loaded = Board.load(tmp_path / "board.csv")
    assert (loaded, loaded.ignored, loaded.rules) == (Board(rows, rules=rules), Board(rows).ignored, rules)


def test_the_rules_of_a_board_are_the_default_everywhere():
    words, named, bare = ["at", "cats"], Board.parse("# rules: ruzzle\nca\nts"), Board.parse("ca ts")
    assert pickle.loads(pickle.dumps(named)).rules == grid.RUZZLE and named != bare
    assert [grid.solve(board, words).total for board in (named, bare)] == [9, 9]
    assert [list(grid.solve(board, words)) for board in (named, bare)] == [words, ["cats"]]
    assert [found.points for found in grid.best(named, words)] == [7, 2]
    assert grid.check(named, (1, 2), words).words == {"at": 2}
    assert grid.score_many([named, bare, named], words).tolist() == [9, 1, 9]
    assert grid.score_many([named], words, grid.BOGGLE)[0] == grid.solve(named, words, grid.BOGGLE).total == 1
    with pytest.raises(Error, match="rules must be one of"):
        Board.parse("# rules: scrabble\ncats")
    with pytest.raises(Error, match="rules must be a Rules"):
        Board(["ca"], rules="boggle")


def test_a_board_keeps_rules_of_ones_own_but_its_file_cannot(tmp_path):
    board = Board(["ca", "ts"], rules=grid.Rules(min_length=4))
    assert list(grid.solve(pickle.loads(pickle.dumps(board)), ["cat", "cats"])) == ["cats"]
    with pytest.warns(UserWarning, match="does not keep rules of your own"):
        board.save(tmp_path / "board.csv")
    assert Board.load(tmp_path / "board.csv") == Board(["ca", "ts"]) != board
