"""Plain solvers that share no code with the kernels, for checking every answer."""

import math
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, pairwise

import numpy as np

import lbfast
from lbfast.bench._inputs import as_rows

LONGEST_SHOWN = 200
BOGGLE_POINTS = [0, 0, 0, 1, 1, 2, 3, 5, 11]


class Reference:
    def __init__(self, lexicon: lbfast.Lexicon) -> None:
        self.lexicon, self.words = lexicon, list(lexicon)
        self._playable: dict[str, list[str]] = {}
        self._minimal: dict[str, tuple[int, int]] = {}
        self._on_board: dict[str, list[str]] = {}

    def playable(self, box: str) -> list[str]:
        if box not in self._playable:
            numbers = [self.lexicon.alphabet.find(letter) for letter in box]
            present = sum({1 << min(number, 63) for number in numbers if number >= 0})
            likely = np.flatnonzero(self.lexicon.masks & ~np.uint64(present) == 0).tolist()
            steps = "|".join(f"[{side}](?![{side}])" for side in box.split())
            text = "\n".join([self.words[number] for number in likely])
            self._playable[box] = re.findall(f"(?m)^(?:{steps}){{3,}}$", text)
        return self._playable[box]

    def chains_by_length(self, box: str) -> Iterator[int]:
        """How many chains have one word, two words, and so on, until no new position is reached."""
        letters, words = box.replace(" ", ""), self.playable(box)
        number, sets = {letter: nth for nth, letter in enumerate(letters)}, 1 << len(letters)
        masks = np.array([sum(1 << number[letter] for letter in set(word)) for word in words], int)
        first, last = (np.array([number[word[end]] for word in words], int) for end in (0, -1))
        shape = (len(letters), sets)
        finishers = np.bincount(first * sets + masks, minlength=math.prod(shape))
        for nth in range(len(letters)):  # add to each set the words that cover more
            halves = finishers.reshape(-1, 2, 1 << nth)
            halves[:, 0] += halves[:, 1]
        ways = np.bincount(last * sets + masks, minlength=math.prod(shape)).reshape(shape).astype(float)
        yield int(ways[:, -1].sum())
        seen = np.zeros(shape, bool)
        for length in count(2):
            ways[:, -1] = 0
            if length > 3 and not (ways > 0)[~seen].any():
                return
            seen |= ways > 0
            yield int((ways * finishers.reshape(shape)[:, ::-1]).sum())
            before, ways = ways, np.zeros(shape)
            for letter in range(len(letters)):
                used, own = np.flatnonzero(before[letter]), first == letter
                reached = (last[own] * sets + masks[own])[None, :] | used[:, None]
                weights = np.repeat(before[letter, used], np.count_nonzero(own))
                ways += np.bincount(reached.ravel(), weights, ways.size).reshape(shape)

    def count_modulo(self, box: str, most: int, prime: int) -> int:
        """How many chains have up to `most` words, modulo a small prime. Every position goes forward."""
        letters, words = box.replace(" ", ""), self.playable(box)
        sets = np.arange(1 << len(letters))
        moves = Counter(
            (
                letters.index(word[0]),
                letters.index(word[-1]),
                sum(1 << letters.index(one) for one in set(word)),
            )
            for word in words
        )
        ways, total = np.zeros((len(letters), len(sets))), 0
        ways[:, 0] = 1
        for _ in range(most):
            before, ways = ways, np.zeros_like(ways)
            for (first, last, mask), times in moves.items():
                ways[last] += times * np.bincount(sets | mask, before[first], len(sets))
            ways %= prime
            total += int(ways[:, -1].sum())
            ways[:, -1] = 0
        return total % prime

    def minimal(self, box: str) -> tuple[int, int]:
        """The length and the number of the minimal chains, or (0, 0)."""
        if box not in self._minimal:
            possible = set(box) - {" "} <= set("".join(self.playable(box)))
            counts = enumerate(self.chains_by_length(box) if possible else (), 1)
            self._minimal[box] = next(((length, chains) for length, chains in counts if chains), (0, 0))
        return self._minimal[box]

    def fault(self, box: str, chain: Sequence[str] | None) -> str | None:
        """Why `chain` is not a right answer, if it is not."""
        fewest = self.minimal(box)[0]
        if not chain:
            return f"missed: a chain of {fewest} exists" if fewest else None
        playable, written = self.playable(box), " - ".join(chain)
        shown = written if len(written) < LONGEST_SHOWN else written[:LONGEST_SHOWN] + "..."
        for word in chain:
            if playable[bisect_left(playable, word) :][:1] != [word]:
                return f"invalid: in {shown}, {word!r:.40} is not a listed word that fits the box"
        for a, b in pairwise(chain):
            if a[-1] != b[0]:
                return f"invalid: in {shown}, {b!r} does not start with the last letter of {a!r}"
        if missing := set(box) - set(written) - {" "}:
            return f"invalid: {shown} never uses {', '.join(sorted(missing))}"
        return (
            f"not minimal: {shown} has {len(chain)} words, where {fewest} would do"
            if len(chain) > fewest
            else None
        )

    def on_board(self, board: str) -> list[str]:
        """The words on a square Boggle board, given in one run."""
        if board not in self._on_board:
            self._on_board[board] = self.in_rows(as_rows(board).split())
        return self._on_board[board]

    def in_rows(self, rows: Sequence[str]) -> list[str]:
        """The words on a Boggle board, sorted."""
        found, words = set(), self.words
        tiles = [tile.replace("q", "qu") for tile in "".join(rows)]
        places = [divmod(cell, len(rows[0])) for cell in range(len(tiles))]
        near = [[c for c, there in enumerate(places) if 0 < math.dist(here, there) < 2] for here in places]

        def walk(cell: int, text: str, used: int, low: int) -> None:
            low = bisect_left(words, text, low)
            if low < len(words) and words[low].startswith(text):
                if words[low] == text and len(text) >= 3:
                    found.add(text)
                for other in near[cell]:
                    if not used >> other & 1:
                        walk(other, text + tiles[other], used | 1 << other, low)

        for cell, tile in enumerate(tiles):
            walk(cell, tile, 1 << cell, 0)
        return sorted(found)

    def can_be_swapped_in(self, word: str, board: str, swaps: int) -> bool:
        """Whether `word` is on a square board of single letters, with up to so many swaps."""
        places = [divmod(cell, math.isqrt(len(board))) for cell in range(len(board))]

        def goes_on(path: list[int], left: int) -> bool:
            return len(path) == len(word) or any(
                goes_on([*path, cell], left - cost)
                for cell, letter in enumerate(board)
                if (cost := letter != word[len(path)]) <= left
                and (not path or (cell not in path and math.dist(places[cell], places[path[-1]]) < 2))
            )

        return len(word) >= 3 and goes_on([], swaps)

    def boggle_total(self, board: str) -> int:
        return sum(BOGGLE_POINTS[min(len(word), 8)] for word in self.on_board(board))
