"""Makes boards: lay the wanted words down, then change the other letters until the count of words suits."""

import random
import time
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from numbers import Real

import numpy as np

from lbfast._arguments import number_pair, number_range, random_seed
from lbfast._errors import Error
from lbfast._limits import MAX_CELLS
from lbfast._messages import plural, shown
from lbfast._native import F64, I32, I64
from lbfast.grid.board import BOGGLE, Board, Rules, Scoring, neighbours
from lbfast.grid.walk import Allowed, CompiledBoard, checked_rules, compiler_for, lexicon_for, walk
from lbfast.lexicon import Lexicon, WordSource, store_of, typed_words

NO_POINTS = Scoring()  # so that the walk only counts
SAMPLED_WORDS = 4096  # to learn how common each letter is
LAYING_STEPS = 20_000  # in one try at laying the wanted words
TRIES = 12  # fresh starts
VARIANTS = 64  # boards scored at each step
UNUSED_TILE = 5
PATIENCE = 60  # steps with no gain, before a fresh start


def generate(
    words: WordSource = None,
    rules: Rules = BOGGLE,
    *,
    shape: tuple[int, int] = (4, 4),
    word_count: tuple[int, int] | None = None,
    include: str | Iterable[str] = (),
    seed: int | str | None = None,
    every_tile: bool = False,
    time_limit: float = 30,
    exclude: str | Iterable[str] = (),
    max_rank: int | None = None,
) -> Board:
    """A board of `shape` (rows, columns) that has every word of `include`, and whose number of words is in
    the range `word_count` (least, most). With `every_tile`, each tile is in some word. Words in `exclude` or
    ranked above `max_rank` do not count. The same `seed` gives the same board. After `time_limit` seconds
    without one, it raises Error.

    >>> from lbfast import grid
    >>> found = grid.solve(generate(word_count=(200, 220), include="python", seed=1), rules=BOGGLE)
    >>> 200 <= len(found) <= 220, "python" in found
    (True, True)
    """
    lexicon, rules, rng = lexicon_for(words), checked_rules(rules), random.Random(random_seed(seed))
    if not isinstance(time_limit, Real) or not time_limit > 0:
        raise Error(f"time_limit must be a number of seconds above 0, not {shown(time_limit)}")
    allowed, deadline = Allowed(lexicon, exclude, max_rank), time.monotonic() + time_limit
    height, width = number_pair("shape", shape, 1)
    if height * width > MAX_CELLS:
        raise Error(f"the board is over the limit of {MAX_CELLS:,} cells")
    wanted = sorted(set(typed_words("include", include, lexicon)), key=lambda word: (-len(word), word))
    least, most = (0, len(lexicon)) if word_count is None else number_range("word_count", word_count)
    runs = [_tiles_of(word, lexicon, rules) for word in wanted]
    _refuse_the_impossible(lexicon, rules, height * width, runs, least, most)

    letters, weights = _letter_weights(lexicon, runs)
    compiler = compiler_for(lexicon, replace(rules, scoring=NO_POINTS))
    tiles, geometry = [compiler[letter] for letter in letters], compiler.geometry(height, width)
    near, closest = neighbours(height, width, rules.moves), None

    def count_words(boards: I32) -> I64:
        if time.monotonic() > deadline:
            raise Error(
                f"no such {height}x{width} board was found in {time_limit:g} s; "
                "allow a longer time_limit, or a wider word_count"
            )
        return walk.survey_all(compiler.trie, geometry, compiler.table, tiles, boards, allowed)["words"]

    def unused_tiles(board: I32) -> int:
        if not every_tile:
            return 0
        cells = CompiledBoard(geometry, compiler.table, [tiles[n] for n in board], (None,) * len(board), None)
        used = np.bitwise_or.reduce(walk.cover(compiler.trie, cells, allowed)[1])
        return len(board) - sum(lane.bit_count() for lane in used.tolist())

    for _ in range(TRIES):
        if (laid := _laid(runs, near, rng)) is not None:
            fixed = {cell: letters.index(tile) for cell, tile in laid.items()}
            board, count = _climb(
                fixed, height * width, weights, count_words, unused_tiles, (least, most), rng
            )
            if least <= count <= most and not unused_tiles(board):
                return Board([[letters[letter] for letter in row] for row in board.reshape(height, width)])
            closest = count if closest is None else min(closest, count, key=lambda n: abs(n - least))
    if closest is None:
        raise Error(f"no way was found to lay {', '.join(map(repr, wanted))} on a {height}x{width} board")
    wish = f"{least:,} to {most:,} words" + " and every tile in one" * bool(every_tile)
    raise Error(f"no {height}x{width} board with {wish} was found; the closest had {closest:,}")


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


def _refuse_the_impossible(
    lexicon: Lexicon, rules: Rules, cells: int, runs: list[list[str]], least: int, most: int
) -> None:
    needed: Counter[str] = Counter()
    for run in runs:
        needed |= Counter(run)
    if needed.total() > cells:
        raise Error(f"the words to include need {plural(needed.total(), 'tile')}, and the board has {cells}")
    if len(runs) > most:
        raise Error(f"there are {plural(len(runs), 'word')} to include, and word_count allows {most}")
    lengths, longest = store_of(lexicon).lengths, cells * max([1, *map(len, rules.readings.values())])
    possible = int(np.count_nonzero((lengths >= rules.min_length) & (lengths <= longest)))
    if least > possible or not len(lexicon):
        raise Error(f"the list has only {plural(possible, 'word')} of a length that such a board can spell")


def _letter_weights(lexicon: Lexicon, runs: list[list[str]]) -> tuple[list[str], F64]:
    """The letters that boards are made of, and the chance of each: its share of the lexicon."""
    sample = np.arange(0, len(lexicon), len(lexicon) // SAMPLED_WORDS + 1, dtype=np.uint32)
    counts = Counter("".join(store_of(lexicon).take(sample)))
    letters = sorted({*counts, *(tile for run in runs for tile in run)})
    return letters, np.array([counts[letter] for letter in letters]) / counts.total()


def _laid(runs: list[list[str]], near: list[list[int]], rng: random.Random) -> dict[int, str] | None:
    """Tiles by cell that spell every run, sharing tiles where they can; or None if this try found none."""
    steps = [(tile, nth) for run in runs for nth, tile in enumerate(run)]
    laid: dict[int, str] = {}
    trail: list[tuple[int, bool]] = []  # the cell of each step taken, and whether it was empty
    options: list[list[int]] = []
    for _ in range(LAYING_STEPS + len(steps)):
        if len(trail) == len(steps):
            return laid
        tile, nth = steps[len(trail)]
        if len(options) == len(trail):
            used = {cell for cell, _ in trail[len(trail) - nth :]}
            reach = near[trail[-1][0]] if nth else range(len(near))
            open_cells = [cell for cell in reach if cell not in used and laid.get(cell, tile) == tile]
            options.append(sorted(rng.sample(open_cells, len(open_cells)), key=laid.__contains__))
        if options[-1]:
            cell = options[-1].pop()
            trail.append((cell, cell not in laid))
            laid[cell] = tile
        elif not trail:
            break
        else:
            options.pop()
            cell, was_empty = trail.pop()
            if was_empty:
                del laid[cell]
    return None


def _climb(
    fixed: dict[int, int],
    cells: int,
    weights: F64,
    count_words: Callable[[I32], I64],
    unused_tiles: Callable[[I32], int],
    wanted: tuple[int, int],
    rng: random.Random,
) -> tuple[I32, int]:
    """The board, as letter numbers, that came closest to the `wanted` range of words; and its count.

    Each unused tile counts as being so many words from that range.
    """
    draw = np.random.default_rng(rng.getrandbits(64))
    free = np.array([cell for cell in range(cells) if cell not in fixed], int)
    board = draw.choice(len(weights), cells, p=weights).astype(np.int32)
    board[list(fixed)] = list(fixed.values())
    count, stalled, each = int(count_words(board[None])[0]), 0, np.arange(VARIANTS)

    def gap(counts: I64 | int) -> I64:
        return np.asarray(np.abs(counts - np.clip(counts, *wanted)))

    fault = int(gap(count)) + UNUSED_TILE * unused_tiles(board)
    while fault and stalled < PATIENCE and len(free):
        variants = np.tile(board, (VARIANTS, 1))
        a, b = draw.choice(free, (2, VARIANTS // 4))  # a quarter of them swap two letters
        variants[each[: len(a)], a], variants[each[: len(a)], b] = board[b], board[a]
        for change in range(2 + cells // 32):  # the rest change one letter or more
            some = each[len(a) :: 1 << min(change, 3)]
            chances = weights if change or draw.random() < 0.7 else None  # now and then, try the rare letters
            variants[some, draw.choice(free, len(some))] = draw.choice(len(weights), len(some), p=chances)
        counts = count_words(variants)
        faults = gap(counts)
        best, least = 0, fault + 1
        for at in np.argsort(faults, kind="stable").tolist():
            if (
                faults[at] < least
                and (own := int(faults[at]) + UNUSED_TILE * unused_tiles(variants[at])) < least
            ):
                best, least = at, own
        stalled = 0 if least < fault else stalled + 1
        if least <= fault:
            board, count, fault = variants[best], int(counts[best]), least
    return board, count
