"""The kernels against the plain reference, in both builds."""

from dataclasses import replace
from functools import cache

import grid_reference as reference
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import KANA, each_shortcut, filler, random_boards, shortcut_settings

from lbfast import Lexicon, grid
from lbfast.grid.board import neighbours
from lbfast.grid.walk import top_paths

pytestmark = pytest.mark.usefixtures("build")

TILES = [
    *"aaabbcqué",
    "ab",
    "qu",
    "bca",
    "a-",
    "ab-",
    "-a",
    "-bc",
    "a/b",
    "q/qu",
    "a/ab/c",
    "a-/b-",
    ".",
    "z",
]
KNIGHT = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]
CJK = "".join(map(chr, range(0x4E00, 0x4E00 + 1100)))


@st.composite
def puzzles(
    draw, sizes=((1, 1), (1, 5), (2, 2), (3, 3), (4, 4), (4, 8), (6, 6), (8, 8), (9, 9)), most_words=60
):
    rng = draw(st.randoms(use_true_random=True))
    height, width = draw(st.sampled_from(sizes))
    tiles = draw(st.sampled_from([TILES, TILES[:9], [*TILES, "?", "?/ab"]]))
    tiles = tiles + ["z", "."] * (height * width // 8)  # so that large boards have few paths
    rows = [rng.choices(tiles, k=width) for _ in range(height)]
    values = [[rng.randint(0, 3) for _ in range(width)] for _ in range(height)]
    words = ["".join(rng.choices("aaabbcqué", k=rng.randint(1, 6))) for _ in range(most_words)]
    return rows, values, words


@given(
    puzzles(),
    st.sampled_from([reference.KING, KNIGHT, [(0, 1), (1, 0), (1, 1)]]),
    st.integers(1, 4),
    st.sampled_from(["", KANA[:29], KANA]),
    st.sampled_from(["wordament", "bonus", "boggle", "ruzzle", "function"]),
    st.randoms(use_true_random=True),
    shortcut_settings(),
)
def test_words_paths_and_points(configure, puzzle, moves, min_length, common_letters, game, rng, setting):
    configure(**setting)
    rows, values, words = puzzle
    tiles, flat = [tile for row in rows for tile in row], [value for row in values for value in row]
    kinds = rng.choice([[None], [None, None, "DL", "TL", "DW", "TW"]])
    premiums = [rng.choices(kinds, k=len(row)) for row in rows]
    marks = [mark for row in premiums for mark in row]
    rules = replace(
        {"boggle": grid.BOGGLE, "ruzzle": grid.RUZZLE}.get(game, grid.WORDAMENT),
        moves=moves,
        min_length=min_length,
    )
    if game == "bonus":
        rules = replace(rules, scoring=replace(rules.scoring, bonus=5))
    elif game == "function":
        rules = replace(rules, scoring=lambda word, path: path[0].value * len(word) - 2)

    def points(word, path):
        if game in ("boggle", "function"):
            return reference.boggle_points(word) if game == "boggle" else flat[path[0]] * len(word) - 2
        if game == "ruzzle":
            return reference.worth(path, flat, marks) + 5 * max(len(word) - 4, 0)
        several = any(tiles[cell] in ("ab", "qu", "bca") for cell in path)
        return reference.wordament_points(word, path, flat, marks) + 5 * (game == "bonus" and several)

    paths = reference.paths_by_word(rows, words, moves, min_length, rules.readings)
    board, lexicon = grid.Board(rows, values, premiums), Lexicon(words + filler(common_letters))
    found = grid.solve(board, lexicon, rules)
    assert list(found) == sorted(paths) and len(found) == len(paths)
    for word, own in paths.items():
        best = min(
            own, key=lambda path: (-points(word, path), round(reference.length(path, board.width), 6), path)
        )
        assert (found[word].paths, found[word].path, found[word].points) == (
            tuple(own),
            best,
            points(word, best),
        )
        spelled = {other: points(other, best) for other in sorted(paths) if best in paths[other]}
        assert (
            found.words_on(best) == list(spelled) and grid.check(board, best, lexicon, rules).words == spelled
        )
    cells = {word: {cell for path in own for cell in path} for word, own in paths.items()}
    through = [sorted(word for word in paths if cell in cells[word]) for cell in range(len(tiles))]
    assert found.words_through(len(tiles) - 1) == through[-1]
    assert found.tile_counts().ravel().tolist() == list(map(len, through))
    assert all(
        top_paths(one, 1)[0] in paths[word] and points(word, top_paths(one, 1)[0]) == one.points
        for word, one in found.items()
    )
    assert found.total == sum(max(points(word, path) for path in own) for word, own in paths.items())
    assert grid.score_many([board] * 2, lexicon, rules, workers=1).tolist() == [found.total] * 2


@given(
    st.sampled_from([(1, 7), (2, 4), (3, 3), (8, 8)]),
    st.sampled_from([reference.KING, [(0, 1), (1, 0), (-1, -1), (0, -1)]]),
    st.sampled_from(["", KANA]),
    st.sampled_from([1, 5]),
    st.randoms(use_true_random=True),
)
def test_long_words_among_blanks(configure, shape, moves, common_letters, steps, rng):
    configure(percent_blank=1, easy_trace_steps=steps)
    size, kinds = shape[0] * shape[1], [*"aabcé", *rng.choice([[], ["a/b", "a-", "-c", "bc", "?/ab"]])]
    tiles = [*"." * (size - 20), *rng.choices([*kinds, *"???", *"." * (size // 16)], k=min(size, 20))]
    values = [0 if "?" in tile else rng.randint(0, 9) for tile in tiles]
    marks = rng.choices([*[None] * 9, "DL", "TL", "DW", "TW"], k=size)
    rows, *more = (np.reshape(np.array(cells, object), shape).tolist() for cells in (tiles, values, marks))
    words = ["".join(rng.choices("aabcéz", k=rng.randint(3, 8))) for _ in range(12)]
    paths = reference.paths_by_word(rows, words, moves)
    rules = replace(grid.WORDAMENT, moves=moves, scoring=replace(grid.WORDAMENT.scoring, bonus=0))
    found = grid.solve(grid.Board(rows, *more), Lexicon(words + filler(common_letters)), rules)
    assert {word: one.points for word, one in found.items()} == {
        word: max(reference.wordament_points(word, path, values, marks) for path in own)
        for word, own in paths.items()
    }
    through = [sum(any(cell in path for path in own) for own in paths.values()) for cell in range(size)]
    assert found.tile_counts().ravel().tolist() == through


@given(
    st.sampled_from([(1, 1), (1, 16), (2, 3), (3, 3), (3, 5), (4, 4), (2, 8)]),
    st.sampled_from([reference.KING, KNIGHT]),
    st.randoms(use_true_random=True),
    shortcut_settings(),
)
def test_small_boards_of_plain_tiles(configure, shape, moves, rng, setting):
    configure(**setting)
    letters = rng.sample(KANA[:32], 5)
    rows = [rng.choices(letters, k=shape[1]) for _ in range(shape[0])]
    values = [[rng.randint(0, 9) for _ in row] for row in rows]
    words = ["".join(rng.choices(letters, k=rng.randint(3, 6))) for _ in range(300)]
    board, lexicon = grid.Board(rows, values), Lexicon([*words, *KANA[:32]])
    paths, flat = reference.paths_by_word(rows, words, moves), [value for row in values for value in row]
    found = grid.solve(board, lexicon, replace(grid.WORDAMENT, moves=moves))
    assert {word: one.points for word, one in found.items()} == {
        word: max(reference.wordament_points(word, path, flat) for path in own) for word, own in paths.items()
    }
    totals = grid.score_many([rows] * 2, lexicon, replace(grid.BOGGLE, moves=moves), workers=1)
    assert totals.tolist() == [sum(map(reference.boggle_points, paths))] * 2


@given(
    st.sampled_from([(1, 14), (2, 8), (8, 2), (4, 4), (5, 5), (8, 8)]),
    st.sampled_from([reference.KING, [*KNIGHT, (0, 1), (0, 2), (2, 2), (-1, -1)]]),
    st.sampled_from([[], ["ab", "a/ab", "b/c"]]),
    st.randoms(use_true_random=True),
    shortcut_settings(),
)
def test_best_paths_of_every_length(configure, shape, moves, special, rng, setting):
    """The words are read off the board, so they are as long as a trail can be, and longer."""
    configure(**setting)
    (height, width), size = shape, shape[0] * shape[1]
    tiles = rng.choices([*"abcdefghij"[: 4 + size // 12], *special], k=size)
    values = rng.choices(rng.choice([[1], [1, 1, 2]]), k=size)
    near, words = neighbours(height, width, moves), []
    for length in range(3, 14):
        path = [rng.randrange(size)]
        while len(path) < length and (free := [cell for cell in near[path[-1]] if cell not in path]):
            path.append(rng.choice(free))
        words.append("".join(tiles[cell].split("/")[-1] for cell in path))
    rows, value_rows = (np.reshape(cells, shape).tolist() for cells in (tiles, values))
    rules = replace(grid.WORDAMENT, moves=moves, scoring=replace(grid.WORDAMENT.scoring, bonus=0))

    def rank(word, path):
        return -reference.wordament_points(word, path, values), round(reference.length(path, width), 6), path

    found = grid.solve(grid.Board(rows, value_rows), words, rules)
    assert {one.word: one.path for one in found.values()} == {
        word: min(rank(word, path) for path in own)[2]
        for word, own in reference.paths_by_word(rows, words, moves).items()
    }


@given(puzzles(sizes=((1, 6), (2, 3), (3, 3), (2, 7)), most_words=40), st.integers(1, 3))
def test_tours_are_the_shortest(puzzle, min_length):
    pytest.importorskip("scipy")
    rows, values, words = puzzle
    width, flat = len(rows[0]), [value for row in values for value in row]
    paths = dict(sorted(reference.paths_by_word(rows, words, min_length=min_length).items())[::2][:6])
    found = grid.solve(grid.Board(rows, values), list(paths), grid.Rules(min_length=min_length))
    top = {
        w: [p for p in paths[w] if reference.wordament_points(w, p, flat) == found[w].points] for w in paths
    }
    tour = found.tour()
    assert sorted(word for step in tour.steps for word in step.words) == sorted(paths)
    assert all(step.path in top[word] for step in tour.steps for word in step.words)
    assert tour.length == pytest.approx(
        reference.length([c for step in tour.steps for c in step.path], width)
    )
    assert tour.optimal and tour.length == pytest.approx(reference.shortest_tour(top, width), abs=1e-5)


@cache
def english_cases():
    """A lexicon, and boards of some sizes with the reference's totals. Both builds use them."""
    words, cases = list(Lexicon.default())[::3], []
    for side in (4, 5, 8, 9):
        boards = random_boards(3 if side < 8 else 1, side * side)
        letters = np.array([list(board) for board in boards]).reshape(-1, side, side)
        found = [reference.paths_by_word(rows.tolist(), words, readings={"q": "qu"}) for rows in letters]
        cases.append((boards, letters, [sum(map(reference.boggle_points, paths)) for paths in found]))
    return Lexicon(words), cases


@pytest.mark.slow
def test_english_boards():
    lexicon, cases = english_cases()
    for boards, letters, wanted in cases:
        for form in (
            boards,
            letters,
            letters.reshape(len(boards), -1),
            letters.astype("S1"),
            np.array(boards),
            letters.tolist(),
        ):
            assert grid.score_many(form, lexicon).tolist() == wanted


@pytest.mark.parametrize(("shape", "length"), [((4, 4), 6), ((8, 8), 4), ((1, 13), 12)])
def test_every_path_is_unpacked_as_it_was_walked(shape, length):
    """Each cell has a letter of its own, so a word names its path."""
    letters, near = CJK[: shape[0] * shape[1]], neighbours(*shape, reference.KING)
    paths = level = [(cell,) for cell in range(len(letters))]
    for _ in range(length - 1):
        level = [(*path, cell) for path in level for cell in near[path[-1]] if cell not in path]
        paths = paths + level
    wanted = {"".join(letters[cell] for cell in path): path for path in paths}
    board = grid.Board(np.reshape(list(letters), shape).tolist())
    found = grid.solve(board, Lexicon(wanted), replace(grid.BOGGLE, min_length=1))
    assert {one.word: one.path for one in found.values()} == wanted


def test_a_board_that_outgrows_a_batch():
    words = ["a" * length for length in range(3, 9)]
    assert grid.score_many(["a" * 16, "aab" + "c" * 13, "a" * 16], words).tolist() == [23, 0, 23]
    assert grid.solve("a" * 16, words).total == 6 + 8 + 15 + 24 + 28 + 40


def test_letters_that_take_four_symbols():
    words = [CJK[at : at + 3] for at in range(len(CJK) - 2)]
    assert list(grid.solve(grid.Board([[*CJK[-5:-2], "?"]]), words)) == words[-3:-1]


def test_the_largest_board():
    rows = [["."] * 32 for _ in range(32)]
    rows[31][29:] = "cat"
    assert grid.solve(grid.Board(rows), ["cat"])["cat"].path == (1021, 1022, 1023)


@pytest.mark.parametrize(
    "setting",
    each_shortcut(
        ["levels", "wide", "packed_paths"],
        ["level_prefixes", "wide_prefixes", "percent_blank"],
    ),
    ids=str,
)
def test_each_walk_agrees_with_the_plain_one(configure, setting):
    def answers():
        boards = [
            *random_boards(30),
            *random_boards(6, 25),
            *random_boards(2, 49),
            *random_boards(2, 144),
            "pers l?tg s?ne ters",
        ]
        solved = [grid.solve(board) for board in boards]
        listed = [[(one.word, one.points, one.path) for one in found.values()] for found in solved]
        return grid.score_many(boards).tolist(), [found.total for found in solved], listed

    configure(**setting)
    quick = answers()
    configure(off=["levels", "wide"])
    assert quick == answers()
