"""The Lexicon class."""

import codecs
import os
import stat
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lbfast._errors import Error, located
from lbfast._frozen import FrozenMap
from lbfast._io import FilePath, name_of, opened, read_bytes
from lbfast._limits import MAX_TEXT_BYTES
from lbfast._messages import shown
from lbfast._native import U32, U64, Flags, ForkSafeLock
from lbfast._threads import SLICE
from lbfast.lexicon import _building, _ranks, _saved
from lbfast.lexicon._indexes import Indexes
from lbfast.lexicon._loading import content_of_list
from lbfast.lexicon._mapping import MappedFile
from lbfast.lexicon._objects import content_of_counts, content_of_words, is_file_name
from lbfast.lexicon._saved import Content
from lbfast.lexicon._sieve import Need
from lbfast.lexicon._store import Store, store_of
from lbfast.lexicon.text import Format, Reading, Spelling, spelling_for, stated_reading

BUNDLED = Path(__file__).with_name("data") / "english.lex"


class Lexicon:
    """An immutable set of words, each with a rank. A lower rank is a commoner word.

    `words` is any iterable of strings, or of rows of one string. They are kept in NFC and lower case; nulls
    and entries that are not all letters are left out and counted in `skipped`. `ranks` gives a whole number
    for each entry: in order, or by word in a mapping or a Series. A Counter is ranked by its counts.
    `fold_accents` is True, or the letters to keep while the rest are folded. `respell` maps text to the
    letters that replace it. Both also apply to words typed later.

    >>> list(Lexicon(["Año", "café", "x-ray", "Fuß"], fold_accents="ñ", respell={"ß": "ss"}))
    ['año', 'cafe', 'fuss']
    """

    __module__ = "lbfast"
    __slots__ = ("__weakref__", "_arrays", "_content", "_file", "_indexes", "_reading", "_store", "_token")

    def __init__(
        self,
        words: Iterable[str],
        ranks: Iterable[int] | Mapping[str, int] | None = None,
        *,
        fold_accents: bool | str = False,
        respell: Mapping[str, str] | None = None,
    ) -> None:
        self._adopt(content_of_words(words, ranks, spelling_for(fold_accents, respell)))

    def _adopt(self, content: Content) -> None:
        self._content, self._store = content, content.store
        self._indexes = Indexes(content.store, content.sections)
        self._token = os.urandom(16)  # tells it from every other lexicon, in any process
        self._file: tuple[str, bytes] | None = None  # that it is mapped from, and its checksum
        self._arrays: dict[str, NDArray[Any]] = {}
        self._reading = Reading(format="saved")

    @classmethod
    def _of(cls, content: Content) -> "Lexicon":
        lexicon = cls.__new__(cls)
        lexicon._adopt(content)
        return lexicon

    def _with(self, store: Store) -> "Lexicon":
        """Other words, spelled as these are."""
        return self._of(Content(store, {}, self._content.spelling, {}, self._content.common))

    @classmethod
    def _from_saved(cls, data: bytes) -> "Lexicon":
        """Pickles name this method, so it must stay."""
        return cls._of(_saved.parse(data))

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
        separator: str | None = None,
        skip_lines: int | None = None,
    ) -> "Lexicon":
        """Read a word list, or check and read a file written by `save`. The path "-" is standard input.

        The encoding, the format, the separator, the lines to skip and the `columns` (such as "_,word,count")
        are worked out unless given. What is not evident gets a warning that names those options, or is
        refused with the cause. `drop_proper_nouns` leaves out entries that start with a capital.
        """
        stated = stated_reading(encoding, format, separator, skip_lines, columns)
        return cls._loaded(path, stated, spelling_for(fold_accents, respell), drop_proper_nouns)

    @classmethod
    def _loaded(
        cls,
        path: FilePath,
        stated: Reading,
        spelling: Spelling,
        drop_proper_nouns: bool,
        need: Need | None = None,
    ) -> "Lexicon":
        """With a `need`, other words may be left out."""
        with located(name_of(path)):
            data = read_bytes(path, MAX_TEXT_BYTES, exempt=_saved.MAGIC)
            if not _saved.is_saved(data):
                content, reading = content_of_list(
                    data, Path(path), spelling, stated, drop_proper_nouns, need
                )
                lexicon = cls._of(content)
                lexicon._reading = reading
                return lexicon
            if drop_proper_nouns:
                raise Error("a saved lexicon has no capitals; drop proper nouns before saving it")
            return cls._from_saved(data)._respelled(spelling)

    def _respelled(self, spelling: Spelling) -> "Lexicon":
        """With `spelling` applied on top of its own."""
        own = self._content.spelling
        if spelling.is_plain or spelling is own:
            return self
        content = content_of_words(self, store_of(self).ranks, spelling)
        both = spelling_for(spelling.fold_accents or own.fold_accents, own.respell | spelling.respell)
        return self._of(content._replace(spelling=both, common=self._content.common))

    def _spelled(self, word: str) -> str:
        """A typed word, as these are spelled. One of them stays as it is."""
        respelt = self._content.spelling(word)
        return word if respelt != word and store_of(self).number_of(word) is not None else respelt

    @classmethod
    def open(cls, path: FilePath) -> "Lexicon":
        """Check and map a file written by `save`. Processes share its pages.

        If the file is then changed in place, calls raise Error. `save` over it does no harm, but on Windows
        it is refused until the lexicon has been dropped.
        """
        with located(name_of(path)), opened(path) as file:
            if path == "-" or not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
                raise Error("only a file can be mapped; use Lexicon.load")
            if not _saved.is_saved(file.read(len(_saved.MAGIC))):
                raise Error(
                    "this is not a saved lexicon; use Lexicon.load, or make one with `lbfast compile`"
                )
            mapped = MappedFile(file.fileno(), name_of(path))
            lexicon = cls._of(_saved.parse(mapped.data, mapped.check))
            lexicon._file = os.path.realpath(path), mapped.checksum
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

    @staticmethod
    def unsuitable() -> "Lexicon":
        """Vulgar and distressing English words, for `exclude` and `avoid`. It is model-labelled, and may miss
        some.

        >>> "homicide" in Lexicon.unsuitable()
        True
        """
        return _unsuitable()

    def save(self, path: FilePath, indexes: bool = False) -> None:
        """Write a file that `load` and `open` read quickly, in this release and every later one.

        With `indexes` it also holds the box index and the trie, which are built now if need be.
        """
        from lbfast._io import write_file

        name_of(path)
        if indexes:
            import lbfast  # the one import that points upward, since only the games can build their indexes

            lbfast.grid.prepare(lbfast.prepare(self))
        sections = _saved.derived_sections(store_of(self))
        sections = _saved.lasting_sections(self._content) | sections
        write_file(path, _saved.dump(sections, self._indexes.sections() if indexes else {}))

    @property
    def alphabet(self) -> str:
        """Every letter used, commonest first. Bit i of a mask, and the number i, mean `alphabet[i]`."""
        return self._store.alphabet

    @property
    def masks(self) -> U64:
        """Each word's letters, as bits. In an alphabet of over 64, the rarest share the top bit."""
        return self._array("masks")

    @property
    def first(self) -> NDArray[np.unsignedinteger[Any]]:
        """Each word's first letter, as its number in `alphabet`."""
        return self._array("first")

    @property
    def last(self) -> NDArray[np.unsignedinteger[Any]]:
        """Each word's last letter, as its number in `alphabet`."""
        return self._array("last")

    @property
    def ranks(self) -> U32:
        """Each word's rank; all 0 if none were given."""
        return self._array("ranks")

    def _array(self, name: str) -> NDArray[Any]:
        """Nothing can guard an array that the user holds, so that of a mapped file is a copy."""
        if name not in self._arrays:
            array = getattr(store_of(self), name)
            self._arrays[name] = (
                array if self._store.guard is None else np.frombuffer(bytes(array), array.dtype)
            )
        return self._arrays[name]

    @property
    def skipped(self) -> Mapping[str, int]:
        """How many entries were left out, by reason."""
        return FrozenMap(self._content.skipped)

    def rank(self, word: str) -> int | None:
        """The rank of `word`, or None if it is not here."""
        store = store_of(self)
        number = store.number_of(self._spelled(word)) if isinstance(word, str) else None
        return None if number is None else int(store.ranks[number])

    def ranked_by(self, other: "WordSource") -> "Lexicon":
        """The same words with the ranks that they have in `other`, once both are spelled alike.

        Words that it lacks rank last, and what is common in `other` stays so.

        >>> Lexicon(["house", "zzzz"]).ranked_by(Lexicon.default()).ranks.tolist()
        [10, 81]
        """
        source = self._operand(
            Path(other) if isinstance(other, str) else Lexicon.default() if other is None else other
        )
        store = _ranks.with_borrowed_ranks(store_of(self), store_of(source), source._content.spelling)
        return self._of(
            Content(store, {}, self._content.spelling, {}, _ranks.highest_common(source._content))
        )

    def __len__(self) -> int:
        return self._store.count

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and store_of(self).number_of(self._spelled(word)) is not None

    def __iter__(self) -> Iterator[str]:
        for start in range(0, len(self), SLICE):
            yield from store_of(self).take(np.arange(start, min(start + SLICE, len(self)), dtype=np.uint32))

    def __or__(self, more: Iterable[str] | os.PathLike[str]) -> "Lexicon":
        """The words of both. A word keeps its rank, or the lower of two. Words with none rank last."""
        return self._with(_building.union(store_of(self), store_of(self._operand(more))))

    __ror__ = __or__

    def __and__(self, other: Iterable[str] | os.PathLike[str]) -> "Lexicon":
        """The words that are in `other` too, with the ranks that they have here."""
        return self._with(_building.subset(self._store, self._are_in(other)))

    __rand__ = __and__

    def __sub__(self, banned: Iterable[str] | os.PathLike[str]) -> "Lexicon":
        """The words that are not in `banned`."""
        return self._with(_building.subset(self._store, ~self._are_in(banned)))

    def _are_in(self, other: Iterable[str] | os.PathLike[str]) -> Flags:
        numbers, found = store_of(self).locate(store_of(self._operand(other)))
        marks = np.zeros(len(self), bool)
        marks[numbers[found]] = True
        return marks

    def _operand(self, words: Iterable[str] | os.PathLike[str]) -> "Lexicon":
        """Other words, spelled as these are."""
        if words is None:
            raise Error("a lexicon can be combined with words, not None")
        if isinstance(words, str):
            if is_file_name(words):
                raise Error(f"{shown(words)} is a file, not a word; pass Lexicon.load of it, or a Path")
            words = [words]
        spelling = self._content.spelling
        if isinstance(words, os.PathLike):
            return self._loaded(words, Reading(), spelling, False)
        if isinstance(words, Lexicon):
            return words._respelled(spelling)
        return self._of(content_of_words(words, None, spelling))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Lexicon):
            return NotImplemented
        a, b = store_of(self), store_of(other)
        return np.array_equal(a.text, b.text) and np.array_equal(a.ranks, b.ranks)

    def __hash__(self) -> int:
        return zlib.crc32(store_of(self).text[:4096].data) ^ len(self)

    def __reduce__(self) -> tuple[Callable[[bytes], "Lexicon"], tuple[bytes]]:
        self._store.check()
        return self._from_saved, (b"".join(_saved.dump(_saved.lasting_sections(self._content), {})),)

    def __repr__(self) -> str:
        return f"<Lexicon of {len(self):,} words in {len(self.alphabet)} letters>"


WordSource: TypeAlias = Lexicon | FilePath | Iterable[str] | None

_default: Lexicon | None = None
_default_lock = ForkSafeLock()


@cache
def _unsuitable() -> Lexicon:
    text = BUNDLED.with_name("unsuitable.rot13").read_text("ascii").partition("\n")[2]
    return Lexicon(codecs.decode(text, "rot13").split())
