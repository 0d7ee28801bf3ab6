"""Words, ranks and counts that live in Python objects: collections, database cursors, pandas and Arrow.

Those libraries' objects are known by what they can do, so none of them is imported.
"""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from numbers import Number
from typing import Any

import numpy as np

from lbfast._arguments import iterate, whole_number
from lbfast._errors import Error
from lbfast._limits import MAX_RANK, MAX_TEXT_BYTES
from lbfast._messages import plural, shown, warn
from lbfast._native import U32
from lbfast._threads import SLICE
from lbfast.lexicon._building import from_lines
from lbfast.lexicon._saved import Content
from lbfast.lexicon._sieve import Need, sieve_for
from lbfast.lexicon.text import SAMPLED_WORDS, Spelling, suited_to, turkish_doubt

TURKISH_ENTRIES = 500  # looked at, to tell whether they are in Turkish
LIST_SUFFIXES = tuple(".txt .csv .tsv .json .dic .lst .lex .gz .xz .bz2 .zip .xlsx .xls .ods".split())
FROM_COUNTS = "for words with their counts, use Lexicon.from_counts"


def content_of_words(
    words: Iterable[str], ranks: Any, spelling: Spelling, need: Need | None = None
) -> Content:
    if isinstance(words, (str, os.PathLike)):
        raise Error(f"Lexicon takes an iterable of words; to read a file, use Lexicon.load({words!r})")
    if ranks is None and isinstance(words, Counter):
        return content_of_counts(words, spelling)
    if ranks is None and isinstance(words, Mapping):
        _warn_of_numbers(words)
    if hasattr(ranks, "items"):
        words = list(map(_plain, iterate("words", words)))
        ranks = _ranks_by_word(words, ranks)
    entries = iterate("words", words)
    head = list(islice(entries, TURKISH_ENTRIES))
    spelling = suited_to(text := "\n".join([word for word in head if isinstance(word, str)]), spelling)
    if doubt := turkish_doubt(text, spelling):
        warn(doubt)
    at_hand = words if isinstance(words, (list, tuple)) else head
    sample = [word for word in at_hand[:: len(at_hand) // SAMPLED_WORDS + 1] if isinstance(word, str)]
    sieve, nulls = sieve_for(need, spelling, sample), set[int]()
    if sieve and sieve.foreign_letters:
        whole = words if type(words) in (list, tuple) else chain(head, entries)  # those two are read faster
        lines = _as_lines(iter(sieve.fit.strings(sieve.foreign_letters, spelling.table, whole)), nulls)
    else:
        lines = _as_lines(chain(head, entries), nulls)
    if (ranks := _as_ranks(ranks, nulls)) is not None and len(ranks) != (count := lines.count(b"\n")):
        raise Error(f"there are {plural(count, 'word')} but {plural(len(ranks), 'rank')}")
    store, skipped, _ = from_lines(lines, ranks, spelling, None, sieve)
    return Content(store, Counter(null=len(nulls)) + skipped, spelling, {})


def content_of_counts(counts: Any, spelling: Spelling) -> Content:
    from lbfast.lexicon.formats import ranks_from

    is_keyed = hasattr(counts, "items") and not hasattr(counts, "columns")
    words, values = [], []
    for pair in counts.items() if is_keyed else iterate("counts", counts):
        try:
            word, count = map(_plain, iterate("a pair", pair))
            if not (count is None or isinstance(count, Number)):
                raise TypeError
            values.append(np.nan if count is None else float(count))  # type: ignore[arg-type]
        except (TypeError, ValueError, OverflowError):
            raise Error(f"counts must pair each word with a number, not as in {shown(pair)}") from None
        words.append(word)
    return content_of_words(words, ranks_from(np.array(values, float), "count"), spelling)


def _warn_of_numbers(words: Mapping[Any, Any]) -> None:
    if len({value for value in words.values() if isinstance(value, Number)}) > 1:
        warn(
            "the numbers of a mapping could be counts or ranks, so only its keys were taken; "
            "use Lexicon.from_counts(words), Lexicon(words, ranks=words), or words.keys()"
        )


def given_words(name: str, words: object) -> tuple[str, ...]:
    """Words that a user gave, as they were typed. A bare string is one word."""
    given = (words,) if isinstance(words, str) else tuple(map(_plain, iterate(name, words)))
    for word in given:
        if not isinstance(word, str):
            raise Error(f"{name} must hold only strings, not {shown(word)}")
    return tuple([word.strip() for word in given])


def _plain(value: Any) -> Any:
    """The value in a row of one column or in an Arrow scalar, and None for every kind of null."""
    if isinstance(value, (str, int)):
        return value
    if isinstance(value, Sequence) and not isinstance(value, bytes) and len(value) == 1:
        value = value[0]
    if hasattr(value, "as_py"):
        value = value.as_py()
    is_nan = isinstance(value, (float, np.floating)) and np.isnan(value)
    return None if is_nan or type(value).__name__ in ("NAType", "MaskedConstant") else value


def _ranks_by_word(words: list[Any], ranks: Any) -> Iterable[Any]:
    """A mapping goes by word. So does a Series with words in its index, and any other by position."""
    if isinstance(ranks, Mapping):
        by_word = ranks
    else:
        by_position = list(iterate("ranks", ranks))
        labels = [_plain(label) for label, _ in ranks.items()]
        by_word = dict(zip(labels, by_position))
        if labels == words or by_word.keys().isdisjoint(word for word in words if isinstance(word, str)):
            return by_position
    try:
        return [None if word is None else by_word[word] for word in words]
    except (KeyError, TypeError) as error:
        raise Error(f"a word has no rank: {error}") from None


def _as_lines(words: Iterator[Any], nulls: set[int]) -> bytes:
    """A null gets an empty line, and its position is added to `nulls`."""
    pieces: list[bytes] = []
    size = 0
    while batch := list(islice(words, SLICE)):
        try:
            text = "\n".join(map(str.strip, batch))
        except TypeError:
            batch = list(map(_plain, batch))
            nulls.update(at for at, word in enumerate(batch, len(pieces) * SLICE) if word is None)
            batch = list(map(_as_text, batch))
            text = "\n".join(map(str.strip, batch))
        if text.count("\n") >= len(batch) or "\r" in text:
            text = "\n".join(word.strip().replace("\n", " ").replace("\r", " ") for word in batch)
        pieces.append((text + "\n").encode("utf-8", "replace"))
        size += len(pieces[-1])
        if size > MAX_TEXT_BYTES:
            raise Error(f"the words are over the limit of {MAX_TEXT_BYTES >> 20} MiB")
    return b"".join(pieces)


def _as_text(word: object) -> str:
    if word is None or isinstance(word, str):
        return word or ""
    advice = f"; {FROM_COUNTS}" if isinstance(word, (Number, tuple, list)) else ""
    raise Error(f"a word must be a string, not {shown(word)}{advice}")


def _as_ranks(ranks: Any, nulls: set[int]) -> U32 | None:
    if ranks is None or (isinstance(ranks, np.ndarray) and ranks.dtype == np.uint32 and ranks.ndim == 1):
        return ranks
    each = (0 if at in nulls else _as_rank(rank) for at, rank in enumerate(iterate("ranks", ranks)))
    return np.fromiter(each, np.uint32)


def _as_rank(given: object) -> int:
    rank = _plain(given)
    is_whole_float = isinstance(rank, (float, np.floating)) and float(rank).is_integer()
    return whole_number("a rank", int(rank) if is_whole_float else rank, 0, MAX_RANK)


def is_file_name(word: str) -> bool:
    """Whether something that is no word was meant as the name of a file: it exists, or ends as lists do."""
    return not word.isalpha() and (word.lower().endswith(LIST_SUFFIXES) or os.path.isfile(word))  # noqa: PTH113
