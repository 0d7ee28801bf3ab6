"""A small board as a graph of at most 32 *slots*, each holding one symbol.

Slot c is the first symbol of cell c. Further symbols and further spellings of a tile get slots after the
cells. Every kind of tile then comes down to which slots may start a word, follow each other, and end one.
"""

from libc.stdint cimport uint8_t, uint32_t

from lbfast._native cimport lowest_bit
from lbfast.grid._parts cimport SLOTS, Cell, Face


cdef struct Slot:
    uint32_t below    # the symbols below its own, which count the way to its child node
    uint32_t takes    # the slots used up by leaving it: its whole cell, or none within a spelling
    uint32_t after    # the slots that may follow it
    uint32_t may_end  # 1 if a word may end on it


cdef struct Slots:
    Slot[SLOTS] slot
    uint8_t[SLOTS] symbols
    int count
    uint32_t starts   # the slots that a word may start on
    bint escaped      # a word's symbols may outnumber its letters


cdef inline bint make_slots(Slots* out, const Cell* cells, int size, const uint32_t* near) noexcept nogil:
    """False if the board needs more slots than there are."""
    cdef uint32_t special = 0, symbol
    cdef int cell
    if size > SLOTS:
        return False
    for cell in range(size):
        out.symbols[cell] = symbol = cells[cell].face.symbols[0]
        out.slot[cell] = Slot((1u << symbol) - 1, 1u << cell, near[cell], 1)
        special |= <uint32_t>(not cells[cell].face.plain) << cell
    out.count, out.starts, out.escaped = size, 0xFFFFFFFFu >> (SLOTS - size), False
    while special:
        if not add_special(out, lowest_bit(special), cells[lowest_bit(special)].face):
            return False
        special &= special - 1
    return True


cdef inline bint add_special(Slots* out, int cell, const Face* face) noexcept nogil:
    """Replace the plain slot of `cell` by the slots of its tile."""
    cdef int spelling, at, slot, first_new = out.count, size = face.starts[face.spellings]
    cdef uint32_t entries = 0, own = 1u << cell, onward = 0 if face.last_only else out.slot[cell].after
    if out.count + size - 1 > SLOTS:
        return False
    out.count += max(size - 1, 0)
    for slot in range(first_new, out.count):
        own |= 1u << slot
    for spelling in range(face.spellings):
        for at in range(face.starts[spelling], face.starts[spelling + 1]):
            slot = first_new + at - 1 if at else cell
            out.symbols[slot] = face.symbols[at]
            if at == face.starts[spelling]:
                entries |= 1u << slot
            if at + 1 == face.starts[spelling + 1]:
                out.slot[slot] = Slot((1u << face.symbols[at]) - 1, own, onward, 1)
            else:
                out.slot[slot] = Slot((1u << face.symbols[at]) - 1, 0, 1u << (first_new + at), 0)
    out.starts = out.starts & ~own | entries
    out.escaped |= face.escaped
    for slot in range(first_new):
        if out.slot[slot].after >> cell & 1:
            out.slot[slot].after = out.slot[slot].after & ~own | (0 if face.first_only else entries)
    return True
