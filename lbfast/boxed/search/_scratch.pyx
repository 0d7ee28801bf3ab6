"""The objects that own a search's memory, and keep it from game to game. Inline functions do the work."""

cimport cython


@cython.final
cdef class Chains:
    """The chains of the game that `table` holds."""

    def __init__(self, Table table not None):
        self.table = table
        self.node_room, self.edge_room, self.node_of_room = Buffer(), Buffer(), Buffer()
        self.key_room = Buffer()
        self.layer_room, self.ways_room, self.ahead_room = Buffer(), Buffer(), Buffer()

    cdef Py_ssize_t size(self) noexcept:
        cdef Py_ssize_t graph = self.node_room.size + self.edge_room.size + self.node_of_room.size
        return graph + self.key_room.size + self.layer_room.size + self.ways_room.size + self.ahead_room.size


@cython.final
cdef class Openings:
    """Those of the game that `endings` holds."""

    def __init__(self, Table endings not None):
        self.endings, self.tables = endings, []
        self.level_room, self.move_room, self.waiting_room = Buffer(), Buffer(), Buffer()

    cdef Py_ssize_t size(self):
        cdef Py_ssize_t total = self.level_room.size + self.move_room.size + self.waiting_room.size
        for table in self.tables:
            total += (<Table>table).size()
        return total


@cython.final
cdef class Search:
    def __init__(self):
        self.table = Table()
        self.chains, self.place_room, self.lead_room = Chains(self.table), Buffer(), Buffer()
        self.spare_room, self.move_room, self.finisher_room = Buffer(), Buffer(), Buffer()
        self.openings, self.count_room = Openings(self.table), Buffer()
        self.places = <uint32_t*>self.place_room.data  # not null even if no word fits, as C forbids NULL + 0

    cdef Py_ssize_t size(self):
        cdef Py_ssize_t own = self.place_room.size + self.spare_room.size + self.move_room.size
        own += self.lead_room.size + self.finisher_room.size + self.count_room.size
        return own + self.table.size() + self.chains.size() + self.openings.size()
