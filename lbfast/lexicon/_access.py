"""What other packages may ask of a Lexicon, beyond its public methods."""

import os
from collections.abc import Callable, Iterable
from operator import attrgetter

from lbfast._arguments import whole_number
from lbfast._limits import MAX_RANK
from lbfast._messages import is_command, named, option, warn
from lbfast.lexicon._building import subset
from lbfast.lexicon._indexes import Indexes
from lbfast.lexicon._lexicon import Lexicon, WordSource
from lbfast.lexicon._objects import content_of_words, given_words
from lbfast.lexicon._ranks import highest_common
from lbfast.lexicon._sieve import Need
from lbfast.lexicon._store import store_of
from lbfast.lexicon.text import Reading, Spelling, has_accent, spelling_for

loaded = Lexicon._loaded
spelled = Lexicon._spelled
# Every solve calls this, and it costs less than a Python function would.
indexes_of: Callable[[Lexicon], Indexes] = attrgetter("_indexes")


def as_lexicon(words: WordSource, need: Need | None = None) -> Lexicon:
    """What every function does with its `words` argument. With a `need`, other words may be left out."""
    if isinstance(words, Lexicon):
        words._store.check()
        return words
    if words is None:
        return Lexicon.default()
    if isinstance(words, (str, os.PathLike)):
        return loaded(words, Reading(), spelling_for(), False, need)
    return Lexicon._of(content_of_words(words, None, spelling_for(), need))


def identity_of(lexicon: Lexicon) -> tuple[bytes, str | None, bytes]:
    """What tells it from every other in any process; and the path and checksum of a file that it maps."""
    path, checksum = lexicon._file or (None, b"")
    return lexicon._token, path, checksum


def reading_of(lexicon: Lexicon) -> Reading:
    return lexicon._reading


def spelling_of(lexicon: Lexicon) -> Spelling:
    return lexicon._content.spelling


def with_spelling(lexicon: Lexicon, spelling: Spelling) -> Lexicon:
    """`lexicon`, whose words are already so spelled, with `spelling` for the words typed later."""
    return lexicon._of(lexicon._content._replace(spelling=spelling))


def typed_words(name: str, words: object, lexicon: Lexicon) -> tuple[str, ...]:
    """The argument `name`, spelled as `lexicon` spells. A bare string is one word."""
    return tuple([spelled(lexicon, word) for word in given_words(name, words)])


def lost_letters(lexicon: Lexicon, tiles: Iterable[str]) -> str | None:
    """A warning, if the spelling has taken any of a game's letters out of every word."""
    spelling = spelling_of(lexicon)
    if spelling.is_plain:
        return None
    letters = dict.fromkeys("".join(tiles))
    lost = "".join(one for one in letters if one not in lexicon.alphabet and spelling(one) != one)
    if not lost:
        return None
    if set(lost) & spelling.respell.keys() or spelling.fold_accents is False:
        verb, advice = "respelled", f"leave it out of {named('respell')}"
    else:
        kept = lost + (spelling.fold_accents if isinstance(spelling.fold_accents, str) else "")
        verb, advice = "folded", f"use {option('keep_letters' if is_command() else 'fold_accents', kept)}"
    return f"no word has {', '.join(lost)}, which the word list has {verb} away; to keep it, {advice}"


def missing_accents(lexicon: Lexicon, tiles: Iterable[str]) -> str | None:
    """A warning, if nearly every word has an accent and the game has none, as when Greek is in capitals."""
    if not lexicon._store.is_accented() or any(map(has_accent, tiles)):
        return None
    advice = f"load the list with {option('fold_accents', True)}"
    return f"nearly every word of the list has an accent, and the game has none; to ignore accents, {advice}"


def common_rank(lexicon: Lexicon) -> int | None:
    """The highest rank that counts as common, or None if there are no ranks."""
    lexicon._store.check()
    return highest_common(lexicon._content)


def with_common_rank(lexicon: Lexicon, rank: int | None) -> Lexicon:
    return lexicon._of(lexicon._content._replace(common=rank))


def checked_max_rank(lexicon: Lexicon, max_rank: object) -> int:
    most = min(whole_number("max_rank", max_rank, 0), MAX_RANK)
    if not lexicon._store.has_ranks():
        warn("max_rank leaves nothing out, because the word list has no ranks; see Lexicon.ranked_by")
    return most


def up_to_rank(lexicon: Lexicon, max_rank: int) -> Lexicon:
    store = store_of(lexicon)
    return lexicon._with(subset(store, store.ranks <= min(max_rank, MAX_RANK)))
