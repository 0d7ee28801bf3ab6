"""The scratch memory of a Sliced search."""

cimport cython


@cython.final
cdef class Sliced:
    def __init__(self):
        self.search, self.sample_table = Search(), Table()
        self.table, self.sample_chains = self.search.table, Chains(self.sample_table)
        self.number_room, self.open_room = Buffer(), Buffer()
        self.row_room, self.first_row_room = Buffer(), Buffer()
        self.run_room, self.chosen_run_room, self.fit_room = Buffer(), Buffer(), Buffer()
        self.chosen_room, self.move_room, self.key_room = Buffer(), Buffer(), Buffer()
        self.spare_room, self.state_room, self.layer_room = Buffer(), Buffer(), Buffer()
        self.rare_room, self.node_room, self.edge_room = Buffer(), Buffer(), Buffer()
        self.slices.numbers = <uint16_t*>room(self.number_room, SLICES * SLICE * sizeof(uint16_t))
        self.slices.open = <Vector*>room(self.open_room, SLICES * sizeof(Vector))
        room(self.row_room, (SLICES + 1) * ROWS * sizeof(Vector))
        room(self.first_row_room, SLICES * ROWS * sizeof(Vector))
