"""A few bytes that stand for a lexicon, and the lexicons that a worker keeps so that it can redeem them."""

import contextlib
import pickle
from collections import OrderedDict
from typing import NamedTuple
from weakref import WeakValueDictionary

from lbfast._errors import Error
from lbfast._native import ForkSafeLock
from lbfast.lexicon import Lexicon, identity_of

KEPT_LEXICONS = 4  # by one worker; the one that was used longest ago makes room

_lock = ForkSafeLock()
_own: WeakValueDictionary[bytes, Lexicon] = WeakValueDictionary()  # for workers that share this memory
_kept: OrderedDict[bytes, Lexicon] = OrderedDict()


class Ticket(NamedTuple):
    """Names a lexicon, in a few bytes."""

    token: bytes
    file: str | None  # that it is mapped from
    checksum: bytes  # of that file


def ticket_for(lexicon: Lexicon) -> Ticket:
    ticket = Ticket(*identity_of(lexicon))
    with _lock.current():
        _own[ticket.token] = lexicon
    return ticket


def redeem(ticket: Ticket, pickled: bytes | None) -> Lexicon | None:
    """The lexicon, if this process has it, can map the same file, or was sent it."""
    with _lock.current():
        if (lexicon := _own.get(ticket.token)) is not None:
            return lexicon
        if (lexicon := _kept.pop(ticket.token, None)) is None:
            lexicon = _mapped(ticket) if pickled is None else pickle.loads(pickled)
        if lexicon is not None:
            _kept[ticket.token] = lexicon
            if len(_kept) > KEPT_LEXICONS:
                _kept.popitem(last=False)
        return lexicon


def _mapped(ticket: Ticket) -> Lexicon | None:
    with contextlib.suppress(OSError, Error):
        if ticket.file and identity_of(lexicon := Lexicon.open(ticket.file))[1:] == ticket[1:]:
            return lexicon
    return None
