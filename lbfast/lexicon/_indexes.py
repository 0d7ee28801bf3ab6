"""The indexes that a lexicon keeps for the games, as named arrays whose meaning it does not know."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from lbfast._errors import Error
from lbfast._messages import report
from lbfast._native import ForkSafeLock
from lbfast.lexicon._saved import Sections, array_in, section_of
from lbfast.lexicon._store import Store

Index = TypeVar("Index")
Arrays = dict[str, NDArray[Any]]


class IndexKind(Generic[Index]):
    """How one game makes its index."""

    def __init__(
        self,
        name: str,
        version: int,  # raise it whenever the meaning or layout of an array changes
        dtypes: Mapping[str, type[np.generic]],  # by the name of each array: up to 8 characters, and unique
        build: Callable[[Store], Arrays],
        adopt: Callable[[Store, Arrays], Index],  # the arrays may be a damaged file's: if unsafe, ValueError
    ) -> None:
        self.name, self.version, self.dtypes, self.build, self.adopt = name, version, dtypes, build, adopt


class Indexes:
    """One lexicon's indexes. Each is taken from its file or built, once, however many threads ask."""

    def __init__(self, store: Store, saved: Sections) -> None:
        self.ready: dict[IndexKind[Any], Any] = {}
        self._store, self._saved, self._lock = store, saved, ForkSafeLock()
        self._arrays: dict[IndexKind[Any], Arrays] = {}
        self._refusals: dict[IndexKind[Any], int] = {}

    def get(self, kind: IndexKind[Index]) -> Index:
        if kind not in self.ready:
            with self._lock.current():
                if kind not in self.ready:
                    self._make(kind)
        index: Index = self.ready[kind]
        return index

    def get_if_worthwhile(self, kind: IndexKind[Index], refusals: int) -> Index | None:
        """The index; but one that must be built is refused the first `refusals` times."""
        if kind not in self.ready and not self._is_saved(kind):
            with self._lock.current():
                self._refusals[kind] = self._refusals.get(kind, 0) + 1
                if self._refusals[kind] <= refusals:
                    return None
        return self.get(kind)

    def sections(self) -> Sections:
        """Every index that is ready, as it is saved."""
        with self._lock.current():
            return {
                (name, kind.version): section_of(array)
                for kind in sorted(self._arrays, key=lambda kind: kind.name)
                for name, array in self._arrays[kind].items()
            }

    def _is_saved(self, kind: IndexKind[Any]) -> bool:
        return all((name, kind.version) in self._saved for name in kind.dtypes)

    def _make(self, kind: IndexKind[Any]) -> None:
        if self._is_saved(kind):
            try:
                arrays = {
                    name: array_in(self._saved[name, kind.version], t) for name, t in kind.dtypes.items()
                }
                index = kind.adopt(self._store, arrays)
            except ValueError:
                raise Error(f"the saved lexicon is damaged: its {kind.name} is malformed") from None
        else:
            report(f"building the {kind.name}")
            arrays = kind.build(self._store)
            index = kind.adopt(self._store, arrays)
        self._arrays[kind], self.ready[kind] = arrays, index
