from libc.stdint cimport uint8_t, uint32_t, uint64_t


cdef extern from "_native/_bits.h" nogil:
    bint cpu_has_avx2 "lb_has_avx2"()
    int lowest_bit "lb_lowest_bit"(uint64_t)
    int highest_bit "lb_highest_bit"(uint64_t)
    uint32_t take_lowest "lb_take_lowest"(uint64_t*)
    int count_bits "lb_count_bits"(uint64_t)
    uint64_t big_endian "lb_big_endian"(uint64_t)
    void prefetch "lb_prefetch"(const void*)
    uint32_t covering "lb_covering"(const uint32_t* masks, uint32_t needed)

    ctypedef struct Vector "lb_vector":
        pass
    Vector load "lb_load"(const void*)
    void store "lb_store"(void*, Vector)
    bint any_set "lb_any"(Vector)
    Vector vector_and "lb_and"(Vector, Vector)
    Vector vector_or "lb_or"(Vector, Vector)
    Vector vector_xor "lb_xor"(Vector, Vector)
    Vector vector_without "lb_and_not"(Vector excluded, Vector)
    Vector repeated "lb_repeated"(uint64_t lane)
    Vector shift_up "lb_shift_up"(Vector, int places)
    Vector shift_down "lb_shift_down"(Vector, int places)
    Vector fuller_lanes "lb_fuller_lanes"(Vector)
    unsigned filled_lanes "lb_filled_lanes"(Vector)
    Vector min8 "lb_min8"(Vector, Vector)
    Vector equal8 "lb_equal8"(Vector, Vector)
    uint32_t top_bits "lb_top_bits"(Vector)
    Vector add16 "lb_add16"(Vector, Vector)
    Vector add32 "lb_add32"(Vector, Vector)
    Vector add64 "lb_add64"(Vector, Vector)
    Vector times32 "lb_times32"(Vector, Vector)

    const uint8_t ANY_SYMBOL "LB_ANY_SYMBOL"
    ctypedef struct Matcher "lb_matcher":
        pass
    void set_matcher "lb_set_matcher"(Matcher*, const uint8_t* symbols, int count)
    uint32_t match "lb_match"(const Matcher*, uint32_t symbols)


cdef enum:
    VECTOR_BYTES = 32
    COVERED = 32  # the masks that `covering` reads


cdef inline uint64_t bit(int index) noexcept nogil:
    return (<uint64_t>1) << index


cdef inline Vector repeated_byte(uint8_t byte) noexcept nogil:
    return repeated(byte * <uint64_t>0x0101010101010101)
