"""Grids in plain Python, written from the rules and with no thought for speed."""

import math
from collections import defaultdict
from functools import cache
from itertools import pairwise

KING = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


def paths_by_word(rows, words, moves=KING, min_length=3, readings=()):
    """`rows` hold tiles in their notation."""
    height, width, tiles = len(rows), len(rows[0]), [tile for row in rows for tile in row]
    words, alphabet = set(words), set("".join(words))
    prefixes = {word[:size] for word in words for size in range(len(word) + 1)}
    found = defaultdict(set)

    def walk(path, before):
        tile = tiles[path[-1]]
        if tile.endswith("-") and len(path) > 1:
            return
        options = [dict(readings).get(option.strip("-"), option.strip("-")) for option in tile.split("/")]
        for text in {before + o for option in options for o in (alphabet if option == "?" else [option])}:
            if text in words and len(text) >= min_length:
                found[text].add(path)
            if text in prefixes and not tile.startswith("-"):
                for down, right in moves:
                    row, column = path[-1] // width + down, path[-1] % width + right
                    if 0 <= row < height and 0 <= column < width and row * width + column not in path:
                        walk((*path, row * width + column), text)

    for cell in range(len(tiles)):
        walk((cell,), "")
    return {word: sorted(paths) for word, paths in found.items()}


def ways_to_spell(word, rows, swaps, moves=KING, readings=()):
    """Every (path, swaps) for one word, where swaps are (cell, letter) pairs."""
    height, width, tiles = len(rows), len(rows[0]), [tile for row in rows for tile in row]

    def ways(rest, path, made):
        if not rest:
            yield path, made
            return
        places = [(path[-1] // width + d, path[-1] % width + r) for d, r in moves] if path else []
        near = [row * width + column for row, column in places if 0 <= row < height and 0 <= column < width]
        for cell in near if path else range(len(tiles)):
            if cell in path or (tile := tiles[cell]) == ".":
                continue
            options = [dict(readings).get(option.strip("-"), option.strip("-")) for option in tile.split("/")]
            for text in {rest[0] if option == "?" else option for option in options}:
                in_place = not (tile.endswith("-") and path) and not (tile.startswith("-") and text != rest)
                if rest.startswith(text) and in_place:
                    yield from ways(rest[len(text) :], (*path, cell), made)
            if len(made) < swaps and dict(readings).get(tile, tile) != rest[0]:
                yield from ways(rest[1:], (*path, cell), (*made, (cell, rest[0])))

    return list(ways(word, (), ()))


def worth(path, values, premiums=None):
    marks = [premiums[cell] if premiums else None for cell in path]
    letters = sum(values[cell] * {"DL": 2, "TL": 3}.get(mark, 1) for cell, mark in zip(path, marks))
    return letters * 2 ** marks.count("DW") * 3 ** marks.count("TW")


def wordament_points(word, path, values, premiums=None):
    times = 1 if len(word) < 5 else 1.5 if len(word) == 5 else 2 if len(word) < 8 else 2.5
    return math.floor(worth(path, values, premiums) * times)


def boggle_points(word):
    return [1, 1, 1, 1, 1, 2, 3, 5, 11][min(len(word), 8)]


def length(cells, width):
    return sum(math.dist(divmod(a, width), divmod(b, width)) for a, b in pairwise(cells))


def shortest_tour(top_paths, width):
    """The least length that traces one of each word's `top_paths`, over every order."""

    @cache
    def rest(here, left):
        options = {path for word in left for path in top_paths[word]}
        return min(
            (
                length(here + path, width)
                + rest(path[-1:], frozenset(w for w in left if path not in top_paths[w]))
                for path in options
            ),
            default=0,
        )

    return rest((), frozenset(top_paths))
