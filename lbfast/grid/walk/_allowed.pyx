"""What a player may use: which words of a lexicon, and how many swaps. None of it rebuilds the trie."""

cimport cython
from libc.stdint cimport UINT32_MAX

from lbfast._native._bounds cimport MAX_CELLS
from lbfast.lexicon._bans cimport ban_of

from lbfast._arguments import whole_number
from lbfast.lexicon import checked_max_rank, store_of


@cython.final
@cython.no_gc
cdef class Allowed:
    def __init__(self, lexicon, exclude=(), max_rank=None, swaps=0):
        self.swaps, self.most_rank = min(whole_number("swaps", swaps, 0), MAX_CELLS), UINT32_MAX
        if max_rank is not None:
            max_rank = checked_max_rank(lexicon, max_rank)
            self.most_rank = max_rank if store_of(lexicon).has_ranks() else UINT32_MAX
        if type(exclude) is not tuple or exclude:
            self.ban = ban_of(lexicon, exclude)
            self.banned = self.ban.banned
        self.limits_words = self.banned.count or self.most_rank != UINT32_MAX

    @property
    def options(self):
        """The arguments that make the same of a copy of the lexicon, with no warning repeated."""
        most = None if self.most_rank == UINT32_MAX else self.most_rank
        return self.ban or (), most, self.swaps

    def excluded(self, lexicon):
        return () if self.ban is None else self.ban.words(store_of(lexicon))


EVERYTHING = Allowed(None)  # of any lexicon


def allowed_in(lexicon, exclude, max_rank, swaps):
    if max_rank is None and type(exclude) is tuple and not exclude and type(swaps) is int and not swaps:
        return EVERYTHING
    return Allowed(lexicon, exclude, max_rank, swaps)
