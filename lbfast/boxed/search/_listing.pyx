"""Reads chains out of their graph (see _chains.pxd), in its order or best first, with no wasted step.

A chain is *lean* if no word can be dropped. Dropping a word breaks a link, unless it is the first word or
starts and ends with the same letter. So each such word must have a letter that no other word has. Its
letters that no other word has used so far are its *guard*. To list lean chains, an opening is extended
only if it can be finished without emptying any guard.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.pythread cimport PyThread_get_thread_ident
from cpython.ref cimport Py_DECREF, Py_INCREF
from libc.stdint cimport int64_t, uint32_t, uint64_t

from lbfast._native._bits cimport prefetch
from lbfast._native._bounds cimport MAX_CHAIN_WORDS
from lbfast._native._runtime cimport fork_count, spend
from lbfast.boxed.search._chains cimport END, ROOT, build_graph, move_on, price_nodes, rank_on, weight_on
from lbfast.boxed.search._moves cimport ANY, Move
from lbfast.boxed.search._order cimport FIRST_FOUND, NO_WAY, Preference
from lbfast.boxed.search._scratch cimport Chains
from lbfast.lexicon._store cimport Store, check, span_of

from heapq import heapify, heappop, heappush
from time import sleep


cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void*)


cdef enum:
    FIRST_EDGES = 256  # whose words are fetched together, before they are made one by one
    REMEMBERED = 1 << 18  # guarded positions; past this they are worked out again


cdef double WAIT = 5e-5  # seconds


@cython.final
cdef class ChainIterator:
    """Joins the iterators that a generator yields. Threads can share it, and each chain goes to one of them.

    A lock would cost as much as making a chain. So a flag says whose turn it is, and others wait in sleep.
    """

    cdef object sources, source
    cdef Store store          # that they read
    cdef unsigned long owner  # the thread that is inside, or 0
    cdef long forks           # when it went in; a forked child does not wait for its parent's threads

    def __init__(self, sources, Store store not None):
        self.sources, self.source, self.store = sources, iter(()), store

    def __iter__(self):
        return self

    def __next__(self):
        # A caller such as islice may drop the last reference while this thread is here, so hold another.
        Py_INCREF(self)
        try:
            self.enter()
            try:
                check(self.store)
                while (chain := next(self.source, None)) is None:
                    self.source = next(self.sources)
                return chain
            except BaseException:  # as a generator does, it ends at an error, and never skips chains
                self.stop()
                raise
            finally:
                self.leave()
        finally:
            Py_DECREF(self)

    def close(self):
        """Stop early, and give back the memory."""
        self.enter()
        try:
            self.stop()
        finally:
            self.leave()

    cdef int stop(self) except -1:
        self.source = iter(())
        self.sources.close()
        return 0

    cdef int enter(self) except -1:
        cdef unsigned long owner, me = PyThread_get_thread_ident()
        while True:
            with cython.critical_section(self):
                owner = self.owner if self.forks == fork_count() else 0
                if not owner:
                    self.owner, self.forks = me, fork_count()
            if not owner:
                return 0
            if owner == me:
                raise ValueError("the iterator is already running")
            sleep(WAIT)

    cdef void leave(self) noexcept:
        with cython.critical_section(self):
            self.owner = 0


@cython.final
cdef class Listing:
    """Lists from one graph at a time. Use up or drop one generator before asking for another."""

    cdef Chains chains
    cdef tuple played
    cdef bint lean
    cdef list spelled           # by move; chains share their words
    cdef dict rarest_memo, cost_memo  # by (node, guards)
    cdef uint64_t ceiling

    def __init__(self, Chains chains not None, tuple played not None, bint lean):
        self.chains, self.played, self.lean = chains, played, lean
        self.spelled = [None] * chains.table.count

    def of_length(self, int length, Preference prefer):
        """The chains that have exactly `length` words after the played ones."""
        cdef Py_ssize_t edge
        if not 1 <= length <= MAX_CHAIN_WORDS:
            raise ValueError("bad chain length")
        with nogil:
            build_graph(self.chains, length, prefer)
            for edge in range(min(self.chains.nodes[self.chains.node_count].first_edge, FIRST_EDGES)):
                prefetch(span_of(self.chains.store, move_on(self.chains, edge).word).begin)
        self.rarest_memo = {}
        return self.in_graph_order() if prefer == FIRST_FOUND else self.best_first()

    cdef str word_on(self, Py_ssize_t edge):
        cdef uint32_t move = self.chains.edges[edge].move
        if self.spelled[move] is None:
            self.spelled[move] = self.chains.store.word(move_on(self.chains, edge).word)
        return self.spelled[move]

    cdef tuple guards_after(self, uint32_t node, Py_ssize_t edge, tuple guards):
        """The guards once the word on `edge` is played, or None if it uses one up."""
        if not self.lean:
            return guards
        cdef const Move* move = move_on(self.chains, edge)
        cdef uint32_t guard, state = self.chains.nodes[node].state
        cdef list after = [guard & ~move.mask for guard in guards]
        if move.first == move.last or state >> self.chains.table.bits == ANY:
            after.append(state & move.mask)
        return None if 0 in after else tuple(sorted(after))

    cdef uint64_t rarest_from(self, uint32_t node, tuple guards) except? 0:
        """A node's `rarest`, over only the ways that keep the guards."""
        cdef uint64_t rest, floor = self.chains.nodes[node].rarest, least = NO_WAY
        cdef Py_ssize_t edge
        cdef uint32_t child
        if guards is None or not self.lean or node == END or floor == NO_WAY:
            return NO_WAY if guards is None else floor
        if (known := self.rarest_memo.get((node, guards))) is not None:
            return known
        for edge in range(self.chains.nodes[node].first_edge, self.chains.nodes[node + 1].first_edge):
            child = self.chains.edges[edge].child
            if least > floor and max(rank_on(self.chains, edge), self.chains.nodes[child].rarest) < least:
                rest = self.rarest_from(child, self.guards_after(node, edge, guards))
                least = min(least, max(rank_on(self.chains, edge), rest))
        return self.remember(self.rarest_memo, node, guards, least)

    cdef uint64_t cost_from(self, uint32_t node, tuple guards) except? 0:
        """A node's `cost`, over only the ways that keep the guards."""
        cdef uint64_t weight, least = NO_WAY
        cdef Py_ssize_t edge
        cdef uint32_t child
        if guards is None or not self.lean or node == END:
            return NO_WAY if guards is None else self.chains.nodes[node].cost
        if (known := self.cost_memo.get((node, guards))) is not None:
            return known
        for edge in range(self.chains.nodes[node].first_edge, self.chains.nodes[node + 1].first_edge):
            child, weight = self.chains.edges[edge].child, weight_on(self.chains, edge)
            if rank_on(self.chains, edge) <= self.ceiling and weight + self.chains.nodes[child].cost < least:
                least = min(least, weight + self.cost_from(child, self.guards_after(node, edge, guards)))
        return self.remember(self.cost_memo, node, guards, least)

    cdef uint64_t remember(self, dict memo, uint32_t node, tuple guards, uint64_t value) except? 0:
        spend(&self.chains.table.steps, 4096)
        if len(memo) > REMEMBERED:
            memo.clear()
        memo[node, guards] = value
        return value

    def in_graph_order(self):
        cdef int64_t[MAX_CHAIN_WORDS] edge
        cdef uint32_t[MAX_CHAIN_WORDS] node
        cdef int depth = 0, opening = len(self.played)
        cdef int64_t taken
        cdef uint32_t child
        cdef list chain = [*self.played] + [None] * self.chains.length
        cdef list guards = [()] * (self.chains.length + 1)
        node[0], edge[0] = ROOT, self.chains.nodes[ROOT].first_edge
        while depth >= 0:
            taken = edge[depth]
            if taken == self.chains.nodes[node[depth] + 1].first_edge:
                depth -= 1
                continue
            edge[depth], child = taken + 1, self.chains.edges[taken].child
            if self.chains.nodes[child].rarest == NO_WAY:
                continue
            if self.lean:
                guards[depth + 1] = self.guards_after(node[depth], taken, guards[depth])
                if self.rarest_from(child, guards[depth + 1]) == NO_WAY:
                    continue
            chain[opening + depth] = self.word_on(taken)
            if child == END:
                PyErr_CheckSignals()
                words = tuple(chain)
                PyObject_GC_UnTrack(<void*>words)  # it is in no cycle, so the collector need never look
                yield words
            else:
                depth += 1
                node[depth], edge[depth] = child, self.chains.nodes[child].first_edge

    def best_first(self):
        """Extend the openings of chains in the order of the best chain that each leads to.

        An opening waits under the rank of that chain's rarest word. Once that ceiling is fixed the rest
        of the order is a sum, which `cost_from` gives exactly, so no opening is extended in vain.
        """
        cdef uint64_t own_ceiling, rarest, spent, weight
        cdef uint32_t node, child
        cdef Py_ssize_t edge
        cdef list heap, ceilings = [self.rarest_from(ROOT, ())]
        cdef dict waiting = {ceilings[0]: [(self.played, ROOT, (), 0, 0)]}
        while ceilings and ceilings[0] != NO_WAY:
            self.ceiling, self.cost_memo = heappop(ceilings), {}
            with nogil:
                price_nodes(self.chains, self.ceiling)
            heap = [(item[3] + self.cost_from(item[1], item[2]), *item) for item in waiting.pop(self.ceiling)]
            heapify(heap)
            while heap:
                _, opening, node, guards, spent, rarest = heappop(heap)
                PyErr_CheckSignals()
                if node == END:
                    yield opening
                    continue
                for edge in range(self.chains.nodes[node].first_edge, self.chains.nodes[node + 1].first_edge):
                    child, after = self.chains.edges[edge].child, self.guards_after(node, edge, guards)
                    own_ceiling = max(rarest, rank_on(self.chains, edge), self.rarest_from(child, after))
                    if own_ceiling == NO_WAY:
                        continue
                    weight = spent + weight_on(self.chains, edge)
                    words = (*opening, self.word_on(edge))
                    longer = (words, child, after, weight, max(rarest, rank_on(self.chains, edge)))
                    if own_ceiling == self.ceiling:
                        heappush(heap, (weight + self.cost_from(child, after), *longer))
                    elif own_ceiling in waiting:
                        waiting[own_ceiling].append(longer)
                    else:
                        waiting[own_ceiling] = [longer]
                        heappush(ceilings, own_ceiling)
