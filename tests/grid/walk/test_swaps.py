"""Swaps, the best words, limits on words and surveys, against the plain reference in both builds."""

import pickle
from dataclasses import replace

import grid_reference as reference
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import KANA, filler, random_boards, shortcut_settings

import lbfast
from lbfast import Error, Lexicon, grid

pytestmark = pytest.mark.usefixtures("build")

LETTERS = "aaabbcqué"
SPECIAL = ["ab", "qu", "a-", "-bc", "a/b", "a/ab/c", "?", "?/ab", ".", "z"]
VALUES = {"a": 1, "b": 4, "c": 0, "é": 9}
SCORING = grid.Scoring(multipliers={1: 1, 4: 1.4}, points={3: 2}, bonus=5)


@given(
    st.sampled_from([(1, 1), (1, 5), (2, 2), (3, 3), (3, 4), (6, 6), (9, 8)]),
    st.integers(0, 3),
    st.sampled_from([reference.KING, [(0, 1), (1, 0), (2, -1)]]),
    st.sampled_from(["", KANA[:29], KANA]),
    st.sampled_from([SCORING, lambda word, tiles: SCORING(word, tiles)]),
    st.randoms(use_true_random=True),
    shortcut_settings(),
)
def test_swaps(configure, shape, swaps, moves, common_letters, scoring, rng, setting):
    configure(**setting)
    size, readings = shape[0] * shape[1], rng.choice([{}, {"q": "qu"}])
    tiles = rng.choices([*LETTERS, *rng.choice([SPECIAL, []]), *"." * (size - 12)], k=size)
    values, marks = rng.choices(range(4), k=size), rng.choices([*[None] * 6, "DL", "TL", "DW", "TW"], k=size)
    rows, *more = (np.reshape(np.array(cells, object), shape).tolist() for cells in (tiles, values, marks))
    ranks = {"".join(rng.choices(LETTERS, k=rng.randint(1, 5))): rng.randint(1, 9) for _ in range(12)}
    lexicon = Lexicon(ranks, ranks) | Lexicon(rare := filler(common_letters), [99] * len(rare))
    rules = grid.Rules(letter_values=VALUES, min_length=2, scoring=scoring, moves=moves, readings=readings)
    board, options = grid.Board(rows, *more), {"swaps": swaps, "exclude": min(ranks), "max_rank": 8}

    def points(word, path, made):
        own = [
            VALUES.get(dict(made)[cell], 1) if cell in dict(made) else values[cell] for cell in range(size)
        ]
        several = any(readings.get(tiles[c], tiles[c]) in ("ab", "qu") for c in path if c not in dict(made))
        worth = reference.worth(path, own, marks)
        return (worth * 14 // 10 if len(word) >= 4 else worth) + 2 * (len(word) >= 3) + 5 * several

    usable = sorted(word for word in ranks if len(word) >= 2 and ranks[word] <= 8 and word != min(ranks))
    ways = {
        word: own for word in usable if (own := reference.ways_to_spell(word, rows, swaps, moves, readings))
    }
    found = grid.solve(board, lexicon, rules, **options)
    assert list(found) == list(ways) and pickle_keeps(found)
    for word, own in ways.items():
        one, keys = found[word], [(-points(word, *way), len(way[1]), way[0]) for way in own]
        best = min(keys, key=lambda key: (*key[:2], round(reference.length(key[2], shape[1]), 6), key[2]))
        assert (-one.points, len(one.swaps), one.path) == best
        assert (one.path, tuple(one.swaps.items())) in own
        assert one.paths == tuple(sorted({path for path, _ in own}))
        assert grid.check(board, one.path, lexicon, rules, swaps=one.swaps).words[word] == one.points
        assert grid.check(board, one.path, lexicon, rules, **options).words == {
            other: max(on_path)
            for other in ways
            if (on_path := [points(other, *way) for way in ways[other] if way[0] == one.path])
        }
    through = [sum(any(cell in path for path, _ in own) for own in ways.values()) for cell in range(size)]
    assert found.tile_counts().ravel().tolist() == through
    for limit in (0, 1, 3, 99):
        wanted = [found[word] for word in found.sorted("points")[:limit]]
        assert grid.best(board, lexicon, rules, limit=limit, **options) == wanted
    if not options.pop("swaps"):
        row = len(found), found.total, max(map(len, found), default=0)
        assert grid.survey([board], lexicon, rules, workers=1, **options).tolist() == [row]


def pickle_keeps(found):
    if found.rules.scoring is not SCORING:
        return True
    again, each = pickle.loads(pickle.dumps((found, list(found.values()))))
    return again == found and [(one.path, one.points) for one in each] == [
        (one.path, one.points) for one in found.values()
    ]


def test_the_best_of_many_words():
    board = grid.Board.parse(
        "pers latg sine ters\nDL - - -\n- - - -\n- - - -\n- - - DW".replace(" ", "\n", 3)
    )
    words = Lexicon(list(Lexicon.default())[::10])
    found = grid.solve(board, words, grid.SPELLCAST, swaps=2)
    assert [one.word for one in grid.best(board, words, grid.SPELLCAST, swaps=2)] == found.sorted("points")[
        :10
    ]


def test_a_way_with_no_premium_can_beat_one_with():
    board = grid.Board([list("axbxu")], [[9, 1, 1, 1, 0]], [[None, None, None, "TW", None]])
    assert grid.solve(board, ["ua"], replace(grid.SPELLCAST, min_length=2), swaps=1).total == 4 + 9


def test_spellcast():
    board = grid.Board([list("quartx")], premiums=[["DW", None, None, None, None, "TL"]])
    (found,) = grid.best(board, ["quartz"], grid.SPELLCAST, swaps=1)
    assert (found.points, found.swaps) == (2 * (8 + 4 + 1 + 2 + 2 + 3 * 8) + 10, {5: "z"})


def test_swaps_are_shown_and_the_tour_is_refused(cli, write):
    command = "grid", "cats", "--swaps", 1, "--words", write("fast\nbat"), "--exclude", "bat"
    status, out, _ = cli(*command)
    assert status == 0 and "C→F" in out and "swap 0 to F" in out and "bat" not in out
    assert '"swaps": {"0": "f"}' in cli(*command, "--json")[1]
    assert "C→F" in str(lbfast.draw(grid.solve("cats", ["fast"], swaps=1), "fast"))
    assert [cli(*command, *more)[0] for more in (["--tour"], ["--html", "page.html"])] == [2, 0]


def test_check_names_a_word_that_is_left_out():
    verdicts = [grid.check("cats", (0, 1, 2), **limit) for limit in ({"exclude": "CAT"}, {"max_rank": 1})]
    assert [verdict.problems[0].code for verdict in verdicts] == ["excluded", "rare"]
    with pytest.raises(Error, match="one letter"):
        grid.check("cats", (0, 1, 2), swaps={0: "ab"})


def test_a_board_of_blanks_has_every_short_word():
    words = Lexicon(list(Lexicon.default())[::20])
    assert list(grid.solve("??? ??? ???", words)) == [word for word in words if 3 <= len(word) <= 9]


def test_long_paths_on_a_wide_board():
    rows = [list("ab" * 10), list("ba" * 10), ["."] * 20, ["."] * 20]
    words = ["ab" * 5, "ab" * 5 + "b"]
    lexicon = Lexicon(words)
    found = grid.solve(grid.Board(rows), lexicon, grid.Rules(moves=[(0, 1), (0, -1)]))
    assert list(found) == words[:1] and found.tile_counts()[:2].all()


@pytest.mark.parametrize("rules", [grid.BOGGLE, grid.WORDAMENT])
def test_a_survey_of_every_form_of_board(rules):
    tiles = [[*run[:5], "qu" if nth % 2 else "e", *run[6:]] for nth, run in enumerate(random_boards(20))]
    cells = np.array(tiles).reshape(-1, 4, 4)
    runs = [run for run in map("".join, tiles) if len(run) == 16 or run.count("qu") == 1]
    for boards in (cells, cells.astype("U5"), runs, cells.tolist()):
        solved = [
            grid.solve(one if isinstance(one, str) else list(map(list, one)), rules=rules) for one in boards
        ]
        wanted = [(len(found), found.total, max(map(len, found), default=0)) for found in solved]
        assert grid.survey(boards, rules=rules).tolist() == wanted


@pytest.mark.parametrize(
    ("multiplier", "points"), [(1.4, 63), (np.float32(1.4), 63), (1 / 3, 15), (1e-300, 0)]
)
def test_a_multiplier_is_the_number_that_was_written(multiplier, points):
    rules = grid.Rules(scoring=grid.Scoring(multipliers={3: multiplier}))
    found = grid.solve(grid.Board([list("cat")], [[15, 15, 15]]), ["cat"], rules)
    assert found.total == rules.scoring("cat", found.tiles) == points


def test_rules_that_differ_are_not_mistaken_for_each_other():
    changes = {"min_length": 4}, {"readings": {"c": "b"}}, {"letter_values": {}}, {"moves": [(0, 1)]}, {}
    totals = [
        [grid.solve("cats", rules=replace(grid.WORDAMENT, **c)).total for c in changes] for _ in range(9)
    ]
    assert len(set(totals[0])) == len(changes) and totals == totals[:1] * 9


def test_the_paths_and_the_cells_of_words_on_many_blanks():
    words = Lexicon(list(Lexicon.default())[::200])
    found, snake = grid.solve("????? " * 5, words), (0, 1, 2, 3, 4, 9, 8, 7, 6, 5, 10, 11, 12, 13, 14)
    assert all(one.path[:15] == snake[: len(one.word)] for one in found.values())
    assert set(found.tile_counts().ravel()) == {len(found)}


@pytest.mark.parametrize("limit", [1, 7, 300])
def test_the_best_of_words_that_tie(limit):
    words, options = Lexicon(list(Lexicon.default())[::50]), {"rules": grid.BOGGLE, "swaps": 2}
    best = [one.word for one in grid.best("pers latg sine ters", words, limit=limit, **options)]
    assert best == grid.solve("pers latg sine ters", words, **options).sorted("points")[:limit]


def test_a_pickled_word_names_only_public_things():
    assert b"walk" not in pickle.dumps(grid.solve("cats")["cat"])
