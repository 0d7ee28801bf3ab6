"""The search for boards, against every board there is where those are few."""

from dataclasses import replace
from itertools import product

import grid_reference as reference
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lbfast import Error, grid
from lbfast.cli import _making

pytestmark = pytest.mark.usefixtures("build")


def score(letters, width, words, by):
    found = reference.paths_by_word([letters[at : at + width] for at in range(0, len(letters), width)], words)
    return set(found), len(found) if by == "words" else sum(map(reference.boggle_points, found))


@settings(max_examples=15)
@given(
    st.sets(st.text("abé", min_size=3, max_size=5), min_size=1, max_size=12),
    st.sampled_from([(2, 2), (1, 5)]),
    st.sampled_from(["points", "words"]),
    st.booleans(),
    st.sets(st.sampled_from(["forecast", "known_boards"])),
)
def test_it_finds_the_best_board_of_all(configure, words, shape, by, includes, off):
    configure(off)
    include = {min(words, key=lambda word: (len(word), word))} if includes else set()
    boards = product(sorted(set("".join(words))), repeat=shape[0] * shape[1])
    scores = [own for board in boards if include <= (own := score(board, shape[1], words, by))[0]]
    wish, told = {"shape": shape, "by": by, "include": include, "seed": 1, "workers": 1}, []
    if not scores:
        with pytest.raises(Error, match="need 5 tiles"):
            grid.best_board(words, **wish)
        return
    most = max(points for _, points in scores)
    board = grid.best_board(words, **wish, target=most, on_best=lambda *best: told.append(best))
    found, points = score(list(map(str, board.tiles)), shape[1], words, by)
    assert points == most and include <= found and told[-1] == (board, most)


def test_a_seed_gives_the_same_board_however_the_turns_fall(monkeypatch):
    wish = {"target": 3500, "seed": "a", "workers": 1, "time_limit": 600}
    board = grid.best_board(**wish)
    monkeypatch.setattr("lbfast.grid.setting._search.TURN", 1e-4)
    assert grid.best_board(**wish) == board and grid.solve(board, rules=grid.BOGGLE).total >= 3500


@pytest.mark.parametrize("scoring", [grid.WORDAMENT.scoring, lambda word, _: 5 * word.count("z") - 1])
def test_the_score_is_that_of_solve(scoring):
    rules, told = replace(grid.WORDAMENT, scoring=scoring, moves=[(0, 1), (1, 0)]), []
    limits = {"exclude": "the", "max_rank": 35}
    wish = {"shape": (3, 4), "include": "zoo", "time_limit": 0.1, "workers": 2}
    board = grid.best_board(None, rules, **wish, **limits, on_best=lambda *best: told.append(best))
    assert [grid.solve(one, None, rules, **limits).total for one, _ in told] == sorted({n for _, n in told})
    assert board == told[-1][0] and "zoo" in grid.solve(board, None, rules)


@pytest.mark.parametrize(
    ("wish", "cause"),
    [
        ({"by": "letters"}, "by must be"),
        ({"workers": 0}, "workers"),
        ({"target": "high"}, "target"),
        ({"time_limit": 0}, "time_limit"),
        ({"on_best": 3}, "on_best"),
        ({"shape": (40, 40)}, "limit of 1,024"),
        ({"shape": (1, 5), "include": ["cat", "act", "taco"]}, "no way was found to lay"),
    ],
)
def test_bad_wishes(wish, cause):
    with pytest.raises(Error, match=cause):
        grid.best_board(**wish)


def test_the_command_keeps_its_best_board_at_ctrl_c(cli, monkeypatch):
    def interrupted(*args, **wish):
        grid.best_board(*args, **wish | {"target": 2000})
        raise KeyboardInterrupt

    monkeypatch.setattr(_making, "best_board", interrupted)
    status, out, err = cli("grid", "--generate", "--best", "points", "--rules", "boggle", "--output", "b.csv")
    total = grid.solve(grid.Board.load("b.csv")).total
    assert status == 130 and "best board so far" in err and total >= 2000 and f"{total:,} points" in out


def test_a_bare_board_is_drawn_with_no_word(cli, tmp_path):
    assert cli("grid", "cats", "--limit", 0, "--svg", "bare.svg")[0] == 0
    assert "<polyline" not in (tmp_path / "bare.svg").read_text("utf-8")


@pytest.mark.parametrize(
    "wish",
    [
        {"word_count": (600, 620)},
        {"word_count": (0, 0), "shape": (3, 7)},
        {"word_count": (300, 400), "shape": (5, 5), "include": ["python", "kernel", "quiz"]},
        {"words": ["año", "baño", "ñoño"], "include": ["año", "baño"], "shape": (2, 2)},
    ],
)
def test_generate(wish):
    board = grid.generate(seed=1, **wish)
    found, (least, most) = grid.solve(board, wish.get("words"), grid.BOGGLE), wish.get("word_count", (1, 9))
    assert least <= len(found) <= most and set(wish.get("include", ())) <= set(found)
    assert (board.height, board.width) == wish.get("shape", (4, 4)) and grid.generate(seed=1, **wish) == board


def test_generate_uses_every_tile_and_keeps_to_its_time():
    board = grid.generate(shape=(5, 5), word_count=(30, 40), every_tile=True, max_rank=35, seed=1)
    found = grid.solve(board, rules=grid.BOGGLE, max_rank=35)
    assert found.tile_counts().all() and 30 <= len(found) <= 40
    with pytest.raises(Error, match="time_limit"):
        grid.generate(shape=(10, 10), word_count=(90_000, 91_000), time_limit=0.01)
