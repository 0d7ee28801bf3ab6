"""Declares _lanes.h."""

from libc.stdint cimport uint8_t, uint32_t


cdef extern from "grid/walk/_lanes.h" nogil:
    const int LANE_CELLS "LB_LANE_CELLS"  # 0 in the portable build

    ctypedef struct Lanes "lb_lanes":
        uint32_t* hits

    void prepare_lanes "lb_prepare_lanes"(Lanes* lanes)
    void start_lanes "lb_start_lanes"(Lanes* lanes, const uint8_t* symbols, const uint32_t* steps, int cells)
    Py_ssize_t test_lanes "lb_test_lanes"(Lanes* lanes, Py_ssize_t count, const void* nodes, Py_ssize_t* hits)
    Py_ssize_t step_lanes "lb_step_lanes"(Lanes* lanes, Py_ssize_t count, const void* nodes, uint32_t last)
