"""The Lexicon class."""

from __future__ import annotations

import itertools
import os
import threading
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, Literal, TypeAlias, TypeVar, get_args

import numpy as np
from numpy.typing import NDArray

from lbfast._arrays import U32, U64
from lbfast._errors import Error, iterate, located, one_of, shown, whole_number
from lbfast._files import AnyPath, name_of, read_bytes, write_atomically
from lbfast._limits import MAX_RANK, MAX_TEXT_BYTES
from lbfast.lexicon import _saved, _store
from lbfast.lexicon._spelling import normalise, speller
from lbfast.lexicon._store import Store
from lbfast.lexicon._words import Words

Format: TypeAlias = Literal["plain", "words", "definitions", "counts", "ranks", "csv", "json", "hunspell"]
Index = TypeVar("Index")

FORMATS = get_args(Format)
BUNDLED = Path(__file__).with_name("data") / "english.lex"
BATCH = 1 << 16  # words handled between chances for Ctrl-C


class Lexicon:
    """An immutable set of words, each with a rank. A lower rank is a commoner word.

    `words` is any iterable of strings. They are kept in NFC and lower case; entries that are not all
    letters are left out and counted in `skipped`. `ranks` gives a whole number for each entry, in
    order or as a mapping. `fold_accents` is True, or the letters to keep while the rest are folded.

    >>> list(Lexicon(["Año", "café", "x-ray"], fold_accents="ñ"))
    ['año', 'cafe']
    """

    __module__ = "lbfast"
    __slots__ = ("__weakref__", "_indexes", "_lock", "_skipped", "_store", "_words")

    def __init__(
        self,
        words: Iterable[str],
        ranks: Iterable[int] | Mapping[str, int] | None = None,
        *,
        fold_accents: bool | str = False,
    ) -> None:
        if isinstance(words, (str, os.PathLike)):
            raise Error(f"Lexicon takes an iterable of words; to read a file, use Lexicon.load({words!r})")
        if isinstance(ranks, Mapping):
            words = list(iterate("words", words))
            try:
                ranks = [ranks[word] for word in words]
            except (KeyError, TypeError) as error:
                raise Error(f"a word has no rank: {error}") from None
        skipped: Counter[str] = Counter()
        lines = _as_lines(iterate("words", words))
        self._adopt(_store.from_lines(lines, _as_ranks(ranks), speller(fold_accents), skipped), skipped)

    def _adopt(self, store: Store, skipped: Mapping[str, int]) -> None:
        for field in store:
            if isinstance(field, np.ndarray):
                field.flags.writeable = False
        self._store = store
        self._skipped = {reason: count for reason, count in skipped.items() if count}
        self._words = Words(store.text, store.starts, store.ranks, store.lengths)
        self._indexes: dict[Callable[[Lexicon], Any], Any] = {}
        self._lock = threading.RLock()

    @classmethod
    def _from_store(cls, store: Store, skipped: Mapping[str, int]) -> Lexicon:
        lexicon = cls.__new__(cls)
        lexicon._adopt(store, skipped)
        return lexicon

    @classmethod
    def _from_saved(cls, data: bytes) -> Lexicon:
        """Pickles name this method, so it must stay."""
        return cls._from_store(*_saved.parse(data))

    @classmethod
    def load(
        cls,
        path: AnyPath,
        *,
        fold_accents: bool | str = False,
        encoding: str | None = None,
        format: Format | None = None,
        drop_proper_nouns: bool = False,
    ) -> Lexicon:
        """Read a word list, or a file written by `save`. The path "-" is standard input.

        The encoding and the format are worked out unless given; where that is not safe, the file is
        refused with the cause. `drop_proper_nouns` leaves out entries that start with a capital.
        """
        one_of("format", format, (None, *FORMATS))
        with located(name_of(path)):
            data = read_bytes(path, MAX_TEXT_BYTES, exempt=_saved.MAGIC)
            if not _saved.is_saved(data):
                from lbfast.lexicon._reading import read_list

                spell, suffixes = speller(fold_accents), Path(path).suffixes
                return cls._from_store(*read_list(data, suffixes, spell, encoding, format, drop_proper_nouns))
            if drop_proper_nouns:
                raise Error("a saved lexicon has no capitals; drop proper nouns before saving it")
            saved = cls._from_saved(data)
            return saved if fold_accents is False else cls(saved, saved.ranks, fold_accents=fold_accents)

    @staticmethod
    def default() -> Lexicon:
        """The bundled English words, made from SCOWL. Ranks run from 10 (commonest) to 80."""
        global _default
        if _default is None:
            with _default_lock:
                if _default is None:
                    _default = Lexicon.load(BUNDLED)
        return _default

    def save(self, path: AnyPath) -> None:
        """Write a file that `load` opens quickly, in this release and every later one."""
        write_atomically(path, _saved.dump(self._store, self._skipped, derived=True))

    @property
    def alphabet(self) -> str:
        """Every letter used, commonest first. Bit i of a mask, and index i, mean `alphabet[i]`."""
        return self._store.alphabet

    @property
    def masks(self) -> U64:
        """Each word's letters, as bits. In an alphabet of over 64, the rarest share the top bit."""
        return self._store.masks

    @property
    def first(self) -> NDArray[np.unsignedinteger[Any]]:
        """Each word's first letter, as an index into `alphabet`."""
        return self._store.first

    @property
    def last(self) -> NDArray[np.unsignedinteger[Any]]:
        """Each word's last letter, as an index into `alphabet`."""
        return self._store.last

    @property
    def ranks(self) -> U32:
        """Each word's rank; all 0 if none were given."""
        return self._store.ranks

    @property
    def skipped(self) -> Mapping[str, int]:
        """How many entries were left out, by reason."""
        return MappingProxyType(self._skipped)

    def rank(self, word: str) -> int | None:
        """The rank of `word`, or None if it is not here."""
        number = self._words.find(normalise(word)) if isinstance(word, str) else None
        return None if number is None else int(self.ranks[number])

    def __len__(self) -> int:
        return len(self._store.ranks)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._words.find(normalise(word)) is not None

    def __iter__(self) -> Iterator[str]:
        for start in range(0, len(self), BATCH):
            yield from self._words.take(np.arange(start, min(start + BATCH, len(self)), dtype=np.uint32))

    def __or__(self, more: Iterable[str] | os.PathLike[str]) -> Lexicon:
        """The words of both. A word in both keeps its lower rank."""
        return self._from_store(_store.union(self._store, _operand(more)._store), {})

    __ror__ = __or__

    def __sub__(self, banned: Iterable[str] | os.PathLike[str]) -> Lexicon:
        """The words that are not in `banned`."""
        keep = np.ones(len(self), bool)
        keep[self._numbers(_operand(banned))] = False
        return self._subset(keep)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Lexicon):
            return NotImplemented
        return np.array_equal(self._store.text, other._store.text) and np.array_equal(self.ranks, other.ranks)

    def __hash__(self) -> int:
        return zlib.crc32(self._store.text[:4096].data) ^ len(self)

    def __reduce__(self) -> tuple[Callable[[bytes], Lexicon], tuple[bytes]]:
        return self._from_saved, (b"".join(_saved.dump(self._store, self._skipped, derived=False)),)

    def __repr__(self) -> str:
        return f"<Lexicon of {len(self):,} words in {len(self.alphabet)} letters>"

    def _subset(self, keep: NDArray[np.bool_]) -> Lexicon:
        return self._from_store(_store.subset(self._store, np.flatnonzero(keep).astype(np.uint32)), {})

    def _numbers(self, words: Iterable[str]) -> U32:
        """The sorted numbers of those normalised `words` that are here."""
        numbers = [number for word in words if (number := self._words.find(word)) is not None]
        return np.sort(np.array(numbers, np.uint32))

    def _index(self, build: Callable[[Lexicon], Index]) -> Index:
        """`build(self)`, made once however many threads ask. It must not keep the lexicon alive."""
        if build not in self._indexes:
            with self._lock:
                if build not in self._indexes:
                    self._indexes[build] = build(self)
        index: Index = self._indexes[build]
        return index


WordSource: TypeAlias = Lexicon | AnyPath | Iterable[str] | None

_default: Lexicon | None = None
_default_lock = threading.Lock()


def as_lexicon(words: WordSource) -> Lexicon:
    """What every function does with its `words` argument."""
    if isinstance(words, Lexicon):
        return words
    if words is None:
        return Lexicon.default()
    if isinstance(words, (str, os.PathLike)):
        return Lexicon.load(words)
    return Lexicon(words)


def _operand(words: Iterable[str] | os.PathLike[str]) -> Lexicon:
    if words is None:
        raise Error("a lexicon can be combined with words, not None")
    return as_lexicon([words] if isinstance(words, str) else words)


def _as_lines(words: Iterator[str]) -> Iterator[str]:
    while batch := list(itertools.islice(words, BATCH)):
        try:
            text = "\n".join(map(str.strip, batch))
        except TypeError:
            culprit = next(word for word in batch if not isinstance(word, str))
            raise Error(f"a word must be a string, not {shown(culprit)}") from None
        if text.count("\n") >= len(batch):
            text = "\n".join(word.strip().replace("\n", " ") for word in batch)
        yield text + "\n"


def _as_ranks(ranks: Iterable[int] | None) -> U32 | None:
    if ranks is None:
        return None
    if isinstance(ranks, np.ndarray) and ranks.dtype == np.uint32 and ranks.ndim == 1:
        return ranks.copy()
    return np.fromiter(
        (whole_number("a rank", rank, 0, MAX_RANK) for rank in iterate("ranks", ranks)), np.uint32
    )
