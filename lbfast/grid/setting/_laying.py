"""Lays the words that a board must have, for a search to start from."""

import random
from collections import Counter

from lbfast._errors import Error
from lbfast._messages import plural
from lbfast.grid.board import Rules
from lbfast.lexicon import Lexicon

LAYING_STEPS = 20_000  # in one try


class Layer:
    """Lays `words` on a board where each cell has the neighbours that `near` lists for it."""

    def __init__(self, words: list[str], lexicon: Lexicon, rules: Rules, near: list[list[int]]) -> None:
        self.words, self.near = sorted(words, key=lambda word: (-len(word), word)), near
        runs = [_tiles_of(word, lexicon, rules) for word in self.words]
        self.steps = [(tile, nth) for run in runs for nth, tile in enumerate(run)]
        self.tiles: Counter[str] = Counter()
        for run in runs:
            self.tiles |= Counter(run)
        if (needed := self.tiles.total()) > len(near):
            raise Error(f"the words to include need {plural(needed, 'tile')}, and the board has {len(near)}")

    def lay(self, rng: random.Random) -> dict[int, str] | None:
        """Tiles by cell that spell every word, sharing tiles where they can; or None if this try gave up."""
        laid: dict[int, str] = {}
        trail: list[tuple[int, bool]] = []  # the cell of each step taken, and whether it was empty
        options: list[list[int]] = []
        for _ in range(LAYING_STEPS + len(self.steps)):
            if len(trail) == len(self.steps):
                return laid
            tile, nth = self.steps[len(trail)]
            if len(options) == len(trail):
                used = {cell for cell, _ in trail[len(trail) - nth :]}
                reach = self.near[trail[-1][0]] if nth else range(len(self.near))
                open_cells = [cell for cell in reach if cell not in used and laid.get(cell, tile) == tile]
                options.append(sorted(rng.sample(open_cells, len(open_cells)), key=laid.__contains__))
            if options[-1]:
                cell = options[-1].pop()
                trail.append((cell, cell not in laid))
                laid[cell] = tile
            elif trail:
                options.pop()
                cell, was_empty = trail.pop()
                if was_empty:
                    del laid[cell]
            else:
                raise self.failure()
        return None

    def failure(self) -> Error:
        return Error(f"no way was found to lay {', '.join(map(repr, self.words))} on a board of that shape")


def _tiles_of(word: str, lexicon: Lexicon, rules: Rules) -> list[str]:
    """The tiles that spell `word`, given that the rules read some letters as others."""
    if word not in lexicon:
        raise Error(f"{word!r} is not in the word list")
    if len(word) < rules.min_length:
        raise Error(f"{word!r} has fewer than {rules.min_length} letters")
    tiles, rest = [], word
    while rest:
        tile = next((tile for tile, read in rules.readings.items() if rest.startswith(read)), rest[0])
        read = rules.readings.get(tile, tile)
        if not rest.startswith(read):
            raise Error(f"{word!r} cannot be on a board, because these rules read {tile!r} as {read!r}")
        tiles.append(tile)
        rest = rest[len(read) :]
    return tiles
