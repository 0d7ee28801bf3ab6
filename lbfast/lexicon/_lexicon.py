"""The Lexicon class, and what other packages may ask of one."""

import mmap
import os
import stat
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lbfast._arguments import one_of, whole_number
from lbfast._errors import Error, located
from lbfast._frozen import FrozenMap
from lbfast._io import FilePath, name_of, opened, read_bytes
from lbfast._limits import MAX_RANK, MAX_TEXT_BYTES
from lbfast._messages import shown, warn
from lbfast._native import U32, U64, ForkSafeLock
from lbfast._threads import SLICE
from lbfast.lexicon import _building, _saved
from lbfast.lexicon._indexes import Indexes
from lbfast.lexicon._loading import FORMATS, Format, Reading, column_roles, content_of_list
from lbfast.lexicon._objects import content_of_counts, content_of_words, given_words, warn_if_counted
from lbfast.lexicon._saved import Content
from lbfast.lexicon._spelling import Spelling, spelling_for
from lbfast.lexicon._store import Store

BUNDLED = Path(__file__).with_name("data") / "english.lex"


class Lexicon:
    """An immutable set of words, each with a rank. A lower rank is a commoner word.

    `words` is any iterable of strings, or of rows of one string. They are kept in NFC and lower case; nulls
    and entries that are not all letters are left out and counted in `skipped`. `ranks` gives a whole number
    for each entry: in order, or by word in a mapping or a Series. `fold_accents` is True, or the letters to
    keep while the rest are folded. `respell` maps text to the letters that replace it. Both also apply to
    words typed later.

    >>> list(Lexicon(["Año", "café", "x-ray", "Fuß"], fold_accents="ñ", respell={"ß": "ss"}))
    ['año', 'cafe', 'fuss']
    """

    __module__ = "lbfast"
    __slots__ = ("__weakref__", "_content", "_file", "_indexes", "_reading", "_store", "_token")

    def __init__(
        self,
        words: Iterable[str],
        ranks: Iterable[int] | Mapping[str, int] | None = None,
        *,
        fold_accents: bool | str = False,
        respell: Mapping[str, str] | None = None,
    ) -> None:
        if ranks is None:
            warn_if_counted(words)
        self._adopt(content_of_words(words, ranks, spelling_for(fold_accents, respell)))

    def _adopt(self, content: Content) -> None:
        self._content, self._store = content, content.store
        self._indexes = Indexes(content.store, content.sections)
        self._token = os.urandom(16)  # tells it from every other lexicon, in any process
        self._file: tuple[str, bytes] | None = None  # that it is mapped from, and its fingerprint
        self._reading = Reading(None, "saved", None)

    @classmethod
    def _of(cls, content: Content) -> "Lexicon":
        lexicon = cls.__new__(cls)
        lexicon._adopt(content)
        return lexicon

    def _with(self, store: Store) -> "Lexicon":
        """Other words, spelled as these are."""
        return self._of(Content(store, {}, self._content.spelling, {}))

    @classmethod
    def _from_saved(cls, data: bytes) -> "Lexicon":
        """Pickles name this method, so it must stay."""
        return cls._of(_saved.parse_checked(data))

    @classmethod
    def from_counts(
        cls,
        counts: Mapping[str, float] | Iterable[tuple[str, float]],
        *,
        fold_accents: bool | str = False,
        respell: Mapping[str, str] | None = None,
    ) -> "Lexicon":
        """Words ranked by their counts, from a mapping, a pandas Series, or (word, count) pairs.

        As in a file of counts, the highest has rank 1, ties share a rank, and a null ranks last.

        >>> Lexicon.from_counts({"cat": 2, "dog": 90}).ranks.tolist()
        [2, 1]
        """
        return cls._of(content_of_counts(counts, spelling_for(fold_accents, respell)))

    @classmethod
    def load(
        cls,
        path: FilePath,
        *,
        fold_accents: bool | str = False,
        encoding: str | None = None,
        format: Format | None = None,
        drop_proper_nouns: bool = False,
        columns: str | Iterable[str] | None = None,
        respell: Mapping[str, str] | None = None,
    ) -> "Lexicon":
        """Read a word list, or check and read a file written by `save`. The path "-" is standard input.

        The encoding, the format and the `columns` (such as "_,word,count") are worked out unless given.
        What is not evident gets a warning, or is refused with the cause. `drop_proper_nouns` leaves out
        entries that start with a capital.
        """
        one_of("format", format, (None, *FORMATS))
        spelling, roles = spelling_for(fold_accents, respell), column_roles(columns)
        with located(name_of(path)):
            data = read_bytes(path, MAX_TEXT_BYTES, exempt=_saved.MAGIC)
            if not _saved.is_saved(data):
                options = encoding, format, roles, drop_proper_nouns
                content, reading = content_of_list(data, Path(path), spelling, *options)
                lexicon = cls._of(content)
                lexicon._reading = reading
                return lexicon
            if drop_proper_nouns:
                raise Error("a saved lexicon has no capitals; drop proper nouns before saving it")
            saved = cls._from_saved(data)
            return saved if fold_accents is False and not respell else respelled(saved, spelling)

    @classmethod
    def open(cls, path: FilePath) -> "Lexicon":
        """Map a file written by `save`. It takes the same time at any size, and processes share its pages.

        A cut file is refused. Other damage may go unnoticed and give wrong answers, which `load` rules
        out. The file must not be changed in place while it is open. `save` over it is safe, but on Windows
        it is refused until the lexicon has been dropped.
        """
        with located(name_of(path)), opened(path) as file:
            if path == "-" or not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
                raise Error("only a file can be mapped; use Lexicon.load")
            if not _saved.is_saved(file.read(len(_saved.MAGIC))):
                raise Error(
                    "this is not a saved lexicon; use Lexicon.load, or make one with `lbfast compile`"
                )
            data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            lexicon = cls._of(_saved.parse(data))
            lexicon._file = os.path.realpath(path), _saved.fingerprint(data)
            return lexicon

    @staticmethod
    def default() -> "Lexicon":
        """The bundled English words, made from SCOWL. Ranks run from 10 (commonest) to 80."""
        global _default
        if _default is None:
            with _default_lock.current():
                if _default is None:
                    _default = Lexicon.load(BUNDLED)
        return _default

    def save(self, path: FilePath, indexes: bool = False) -> None:
        """Write a file that `load` and `open` read quickly, in this release and every later one.

        With `indexes` it also holds the box index and the trie, which are built now if need be.
        """
        from lbfast._io import write_file

        name_of(path)
        if indexes:
            import lbfast  # the one import that points upward, since only the games can build their indexes

            lbfast.grid.prepare(lbfast.prepare(self))
        sections = _saved.lasting_sections(self._content) | _saved.derived_sections(self._store)
        write_file(path, _saved.dump(sections, self._indexes.sections() if indexes else {}))

    @property
    def alphabet(self) -> str:
        """Every letter used, commonest first. Bit i of a mask, and the number i, mean `alphabet[i]`."""
        return self._store.alphabet

    @property
    def masks(self) -> U64:
        """Each word's letters, as bits. In an alphabet of over 64, the rarest share the top bit."""
        return self._store.masks

    @property
    def first(self) -> NDArray[np.unsignedinteger[Any]]:
        """Each word's first letter, as its number in `alphabet`."""
        return self._store.first

    @property
    def last(self) -> NDArray[np.unsignedinteger[Any]]:
        """Each word's last letter, as its number in `alphabet`."""
        return self._store.last

    @property
    def ranks(self) -> U32:
        """Each word's rank; all 0 if none were given."""
        return self._store.ranks

    @property
    def skipped(self) -> Mapping[str, int]:
        """How many entries were left out, by reason."""
        return FrozenMap(self._content.skipped)

    def rank(self, word: str) -> int | None:
        """The rank of `word`, or None if it is not here."""
        number = self._store.number_of(spelled(self, word)) if isinstance(word, str) else None
        return None if number is None else int(self.ranks[number])

    def ranked_by(self, other: "WordSource") -> "Lexicon":
        """The same words with the ranks that they have in `other`. Words that it lacks rank last.

        >>> Lexicon(["house", "zzzz"]).ranked_by(Lexicon.default()).ranks.tolist()
        [10, 81]
        """
        source = as_lexicon(other)._store
        numbers, known = source.locate(self._store)
        ranks = np.full(len(self), min(int(source.ranks.max(initial=0)) + 1, MAX_RANK), np.uint32)
        ranks[known] = source.ranks[numbers[known]]
        return self._with(_building.with_ranks(self._store, ranks))

    def __len__(self) -> int:
        return self._store.count

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._store.number_of(spelled(self, word)) is not None

    def __iter__(self) -> Iterator[str]:
        for start in range(0, len(self), SLICE):
            yield from self._store.take(np.arange(start, min(start + SLICE, len(self)), dtype=np.uint32))

    def __or__(self, more: Iterable[str] | os.PathLike[str]) -> "Lexicon":
        """The words of both. A word in both keeps its lower rank. If only one side has ranks, it warns."""
        own, other = self._store, self._operand(more)
        warn_if_counted(more)
        if own.count and other.count and own.has_ranks() != other.has_ranks():
            warn(
                "only one side of | has ranks, so the other's words now rank 0, as the commonest. With ranks "
                "in a, (a | b).ranked_by(a) makes them the rarest; or rank them with Lexicon(b, ranks)"
            )
        return self._with(_building.union(own, other))

    __ror__ = __or__

    def __sub__(self, banned: Iterable[str] | os.PathLike[str]) -> "Lexicon":
        """The words that are not in `banned`."""
        numbers, found = self._store.locate(self._operand(banned))
        keep = np.ones(len(self), bool)
        keep[numbers[found]] = False
        return self._with(_building.subset(self._store, keep))

    def _operand(self, words: Iterable[str] | os.PathLike[str]) -> Store:
        """Words to add or to remove, spelled as these are."""
        if words is None:
            raise Error("a lexicon can be combined with words, not None")
        if isinstance(words, str):
            warn_if_file_name(words)
            words = [words]
        spelling = self._content.spelling
        if isinstance(words, os.PathLike):
            return self.load(words, fold_accents=spelling.fold_accents, respell=spelling.respell)._store
        if not isinstance(words, Lexicon):
            return content_of_words(words, None, spelling).store
        same = spelling is words._content.spelling or spelling.is_plain
        return (words if same else respelled(words, spelling))._store

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Lexicon):
            return NotImplemented
        return np.array_equal(self._store.text, other._store.text) and np.array_equal(self.ranks, other.ranks)

    def __hash__(self) -> int:
        return zlib.crc32(self._store.text[:4096].data) ^ len(self)

    def __reduce__(self) -> tuple[Callable[[bytes], "Lexicon"], tuple[bytes]]:
        return self._from_saved, (b"".join(_saved.dump(_saved.lasting_sections(self._content), {})),)

    def __repr__(self) -> str:
        return f"<Lexicon of {len(self):,} words in {len(self.alphabet)} letters>"


WordSource: TypeAlias = Lexicon | FilePath | Iterable[str] | None

_default: Lexicon | None = None
_default_lock = ForkSafeLock()


def as_lexicon(words: WordSource) -> Lexicon:
    """What every function does with its `words` argument."""
    if isinstance(words, Lexicon):
        return words
    if words is None:
        return Lexicon.default()
    if isinstance(words, (str, os.PathLike)):
        return Lexicon.load(words)
    return Lexicon(words)


# Every solve calls these two, and they cost less than Python functions would.
store_of: Callable[[Lexicon], Store] = attrgetter("_store")
indexes_of: Callable[[Lexicon], Indexes] = attrgetter("_indexes")


def reading_of(lexicon: Lexicon) -> Reading:
    return lexicon._reading


def respelled(lexicon: Lexicon, spelling: Spelling) -> Lexicon:
    """`lexicon` with `spelling` applied on top of its own."""
    own = lexicon._content.spelling
    content = content_of_words(lexicon, lexicon.ranks, spelling)
    both = spelling_for(spelling.fold_accents or own.fold_accents, own.respell | spelling.respell)
    return lexicon._of(content._replace(spelling=both))


def checked_max_rank(lexicon: Lexicon, max_rank: object) -> int:
    most = min(whole_number("max_rank", max_rank, 0), MAX_RANK)
    if len(lexicon) and not lexicon._store.has_ranks():
        warn("max_rank leaves nothing out, because the word list has no ranks; see Lexicon.ranked_by")
    return most


def spelling_of(lexicon: Lexicon) -> Spelling:
    return lexicon._content.spelling


def with_spelling(lexicon: Lexicon, spelling: Spelling) -> Lexicon:
    """`lexicon`, whose words are already so spelled, with `spelling` for the words typed later."""
    return lexicon._of(lexicon._content._replace(spelling=spelling))


def up_to_rank(lexicon: Lexicon, max_rank: int) -> Lexicon:
    return lexicon._with(_building.subset(lexicon._store, lexicon.ranks <= min(max_rank, MAX_RANK)))


def spelled(lexicon: Lexicon, word: str) -> str:
    """A typed word, as `lexicon` spells it. One of its own words stays as it is."""
    respelt = lexicon._content.spelling(word)
    return word if respelt != word and lexicon._store.number_of(word) is not None else respelt


def typed_words(name: str, words: object, lexicon: Lexicon) -> tuple[str, ...]:
    """The argument `name`, spelled as `lexicon` spells. A bare string is one word."""
    return tuple([spelled(lexicon, word) for word in given_words(name, words)])


def warn_if_file_name(word: str) -> None:
    if any(mark in word for mark in "./\\") and not word.endswith("."):
        warn(f"{shown(word)} was taken as a word, not as a file; to read the file, pass Lexicon.load of it")
