"""The seeded inputs, for a user's own tests."""

import random
from collections.abc import Callable
from itertools import islice

from lbfast import Error, Lexicon, WordSource
from lbfast._arguments import one_of, random_seed, whole_number
from lbfast.bench._inputs import TRIES, Stream, board_stream, box_stream
from lbfast.bench._workload import BOARDS, BOXES
from lbfast.lexicon import as_lexicon


def boxes(kind: str, count: int, words: WordSource = None, *, seed: int | str = 1) -> list[str]:
    """So many different boxes of the kind "published", "common letters" or "deep", made for `words`.

    >>> boxes("deep", 2)
    ['esc idp oum gvh', 'amn tzo ihd kvp']
    """
    one_of("kind", kind, BOXES)
    if len((lexicon := as_lexicon(words)).alphabet) < 12:
        raise Error("the word list needs at least 12 letters")
    return _different(box_stream, kind, count, lexicon, seed)


def boards(kind: str, count: int, words: WordSource = None, *, seed: int | str = 1) -> list[str]:
    """So many different boards of the kind "dice", "dense", "5x5", "6x6", "8x8" or "12x12", in rows.

    >>> boards("dice", 1)
    ['thte onry ipci haes']
    """
    one_of("kind", kind, BOARDS)
    if not (lexicon := as_lexicon(words)).alphabet:
        raise Error("the word list is empty")
    return _different(board_stream, kind, count, lexicon, seed)


def _different(
    stream_of: Callable[[str, Lexicon, random.Random], Stream],
    kind: str,
    count: int,
    lexicon: Lexicon,
    seed: int | str,
) -> list[str]:
    stream, found = stream_of(kind, lexicon, random.Random(random_seed(seed))), dict[str, None]()
    for _ in range(whole_number("count", count, 0)):
        if not (new := next((one for one in islice(stream, 20 * TRIES) if one and one not in found), None)):
            raise Error(
                f"only {len(found):,} different inputs of the kind {kind!r} were found for these words"
            )
        found[new] = None
    return list(found)
