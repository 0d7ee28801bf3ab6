"""The scratch memory of a Sliced search."""

cimport cython


@cython.final
cdef class Sample:
    def __init__(self):
        self.table, self.move_room = Table(), Buffer()
        self.chains = Chains(self.table)


@cython.final
cdef class Fronts:
    def __init__(self):
        self.key_room, self.state_room = Buffer(), Buffer()
        self.layer_room, self.rare_room = Buffer(), Buffer()


@cython.final
cdef class Sliced:
    def __init__(self):
        self.search, self.sample, self.fronts = Search(), Sample(), Fronts()
        self.table = self.search.table
        self.move_room, self.move_of_room, self.run_room = Buffer(), Buffer(), Buffer()
        self.number_room, self.pending_room = Buffer(), Buffer()
        self.row_room, self.first_row_room = Buffer(), Buffer()
        self.fit_room, self.chosen_room, self.chosen_run_room = Buffer(), Buffer(), Buffer()
        self.list_room, self.edge_room, self.node_room = Buffer(), Buffer(), Buffer()
        self.slices.numbers = <uint16_t*>room(self.number_room, SLICES * SLICE * sizeof(uint16_t))
        self.slices.pending = <Vector*>room(self.pending_room, SLICES * sizeof(Vector))
        room(self.row_room, (SLICES + 1) * ROWS * sizeof(Vector))
        room(self.first_row_room, SLICES * ROWS * sizeof(Vector))
