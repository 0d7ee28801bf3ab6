"""The words that a box or a puzzle is played with, in Python, by the command and on the pages."""

from weakref import WeakKeyDictionary

from lbfast.boxed.game._box import BoxLike, as_box, is_puzzle, need_of
from lbfast.lexicon import Lexicon, WordSource, as_lexicon, indexes_of, store_of

# Of a puzzle's words, in the bundled list: the game's have over 60%, and French ones under 20%.
ENGLISH_SHARE = 0.4

# For each list with no ranks: the same with the bundled ones, or None if it is not English. A list's indexes
# stand for it, since those compare by identity.
_ranked: WeakKeyDictionary[object, Lexicon | None] = WeakKeyDictionary()


def load_words_for(box: BoxLike, words: WordSource, typed: tuple[str, ...]) -> tuple[BoxLike, Lexicon]:
    """From a path or a list, only the words that could fit the box and those `typed` are built.

    The box is returned too, as reading it may use up an iterator.
    """
    if words is None:
        return box, as_lexicon(own_words(box))
    box = as_box(box)
    return box, as_lexicon(words, need_of(box, typed))


def own_words(box: BoxLike) -> Lexicon | None:
    """The words of `box`, if it is a puzzle. English ones with no ranks borrow those of the bundled list."""
    if not is_puzzle(box):
        return None
    words = box.words
    if store_of(words).has_ranks():
        return words
    if indexes_of(words) not in _ranked:
        _ranked[indexes_of(words)] = words.ranked_by(Lexicon.default()) if _is_english(words) else None
    return _ranked[indexes_of(words)] or words


def words_for(puzzle: BoxLike | None, otherwise: Lexicon) -> Lexicon:
    """The puzzle's own words, unless there is no puzzle or it came with none."""
    own = None if puzzle is None else own_words(puzzle)
    return otherwise if own is None or own is Lexicon.default() else own


def _is_english(words: Lexicon) -> bool:
    known = store_of(Lexicon.default()).locate(store_of(words))[1]
    return bool(known.sum() >= ENGLISH_SHARE * len(words))
