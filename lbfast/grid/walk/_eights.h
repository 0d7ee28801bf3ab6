/* The two loops of _levels.pxd, eight paths at a time, for boards of up to 16 plain tiles. It needs AVX2.
 *
 * A set of 16 cells is two bytes, and a table of 16 cells is two vectors, so each look-up is two shuffles.
 * Stems and forks are kept as columns, and the nodes of eight stems are gathered at once. */

#include "_native/_bits.h"

#define LB_EIGHTS_LEVEL 8192 /* the most that `eights_stems` can be */
#define LB_EIGHTS_ROOM (LB_EIGHTS_LEVEL + 40) /* a loop writes whole vectors past the end */

typedef struct {
    uint64_t packings[256];  /* for each set of lanes: its members, a byte each */
    uint8_t holding[16][32]; /* for each four symbols and each byte of cells: the cells of each subset */
    uint32_t lower[16], after[16];                                                   /* cells */
    uint32_t node[LB_EIGHTS_ROOM], used[LB_EIGHTS_ROOM], free[LB_EIGHTS_ROOM];             /* stems */
    uint32_t link[LB_EIGHTS_ROOM], path[LB_EIGHTS_ROOM], ways[LB_EIGHTS_ROOM], children[LB_EIGHTS_ROOM]; /* forks */
    uint32_t hits[2 * LB_EIGHTS_ROOM];
    int has_trails; /* then these have the last eight cells of each path, four bits for each */
    uint32_t stem_trails[LB_EIGHTS_ROOM], fork_trails[LB_EIGHTS_ROOM], hit_trails[LB_EIGHTS_ROOM];
} lb_eights;

#if !defined(__AVX2__)

#define LB_EIGHTS_CELLS 0
#define lb_start_eights(eights, symbols, near, cells) ((void)(symbols))
#define lb_test_eights(eights, count, nodes, hit_count) (*(hit_count) = 0)
#define lb_step_eights(eights, count, nodes, last_node, most) (count)

#else

#define LB_EIGHTS_CELLS 16
#define LOAD(at) _mm256_loadu_si256((const __m256i *)(at))
#define STORE(at, values) _mm256_storeu_si256((__m256i *)(at), values)
#define AND _mm256_and_si256
#define OR _mm256_or_si256
#define EACH _mm256_set1_epi32
#define PICK _mm256_permutevar8x32_epi32
#define SIGNS(values) _mm256_movemask_ps(_mm256_castsi256_ps(values))

static inline void lb_list_packings(lb_eights *eights) {
    for (int set = 0; set < 256; set++)
        for (int lane = 7; lane >= 0; lane--)
            if (set >> lane & 1) eights->packings[set] = eights->packings[set] << 8 | (uint64_t)lane;
}

/* Lay out a board, with the root as the only stem. The first call finds all of `eights` zero. */
static inline void lb_start_eights(lb_eights *eights, const uint8_t *symbols, const uint64_t *near, int cells) {
    if (!eights->packings[255]) lb_list_packings(eights);
    uint16_t by_symbol[32] = {0};
    __m256i subsets = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
    for (int cell = 0; cell < cells; cell++) {
        by_symbol[symbols[cell] & 31] |= (uint16_t)(1 << cell);
        eights->lower[cell] = (1u << (symbols[cell] & 31)) - 1, eights->after[cell] = (uint32_t)near[cell];
    }
    for (int table = 0; table < 16; table++) {
        const uint8_t *bytes = (const uint8_t *)(by_symbol + 4 * (table / 2)) + table % 2;
        __m256i held = _mm256_setzero_si256();
        for (int nth = 0; nth < 4; nth++) {
            __m256i bit = _mm256_set1_epi8((char)(1 << nth)), has = _mm256_cmpeq_epi8(AND(subsets, bit), bit);
            held = OR(held, AND(has, _mm256_set1_epi8((char)bytes[2 * nth])));
        }
        STORE(eights->holding[table], held);
    }
    eights->node[0] = eights->used[0] = eights->stem_trails[0] = 0, eights->free[0] = (1u << cells) - 1;
}

static inline __m256i lb_packing(const lb_eights *eights, int set) {
    return _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&eights->packings[set]));
}

/* Write at `end` the forks of those `live` lanes that have ways, and return the new end. */
static inline Py_ssize_t lb_put_forks(
    lb_eights *eights, Py_ssize_t end, int live, __m256i link, __m256i path, __m256i ways, __m256i children,
    const uint32_t *trails) {
    int kept = live & SIGNS(_mm256_cmpgt_epi32(ways, _mm256_setzero_si256()));
    __m256i order = lb_packing(eights, kept);
    STORE(eights->link + end, PICK(link, order)), STORE(eights->path + end, PICK(path, order));
    STORE(eights->ways + end, PICK(ways, order)), STORE(eights->children + end, PICK(children, order));
    if (eights->has_trails) STORE(eights->fork_trails + end, PICK(LOAD(trails), order));
    return end + _mm_popcnt_u32(kept);
}

/* As test_all. */
static inline Py_ssize_t lb_test_eights(
    lb_eights *eights, Py_ssize_t count, const void *nodes, Py_ssize_t *hit_count) {
    Py_ssize_t forks = 0, hits = 0;
    STORE(eights->node + count, EACH(0)), STORE(eights->free + count, EACH(0)); /* roots, with no way on */
    for (Py_ssize_t at = 0; at < count; at += 8) {
        __m256i node = LOAD(eights->node + at), used = LOAD(eights->used + at), low = EACH(0), high = EACH(0);
        __m256i children = _mm256_i32gather_epi32((const int *)nodes, node, 8);
        __m256i link = _mm256_i32gather_epi32((const int *)nodes + 1, node, 8);
        for (int four = 0; four < 8; four++) {
            __m256i subset = AND(_mm256_srli_epi32(children, 4 * four), EACH(15));
            low = OR(low, _mm256_shuffle_epi8(LOAD(eights->holding[2 * four]), subset));
            high = OR(high, _mm256_shuffle_epi8(LOAD(eights->holding[2 * four + 1]), subset));
        }
        __m256i ways = AND(OR(low, _mm256_slli_epi32(high, 8)), LOAD(eights->free + at));
        forks = lb_put_forks(eights, forks, 255, link, used, ways, children, eights->stem_trails + at);

        int words = SIGNS(_mm256_slli_epi32(link, 31)) & ~SIGNS(_mm256_cmpeq_epi32(node, EACH(0)));
        __m256i order = lb_packing(eights, words);
        if (eights->has_trails) STORE(eights->hit_trails + hits, PICK(LOAD(eights->stem_trails + at), order));
        order = _mm256_permute4x64_epi64(order, 0xD8); /* as unpacking wants it */
        node = PICK(node, order), used = PICK(used, order);
        STORE(eights->hits + 2 * hits, _mm256_unpacklo_epi32(node, used));
        STORE(eights->hits + 2 * hits + 8, _mm256_unpackhi_epi32(node, used));
        hits += _mm_popcnt_u32(words);
    }
    *hit_count = hits;
    return forks;
}

static inline __m256i lb_by_cell(const uint32_t table[16], __m256i cell) {
    __m256i in_second = _mm256_cmpgt_epi32(cell, EACH(7));
    return _mm256_blendv_epi8(PICK(LOAD(table), cell), PICK(LOAD(table + 8), cell), in_second);
}

static inline __m256i lb_count_bits_in_each(__m256i sets) {
    __m256i counts = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    __m256i low = _mm256_shuffle_epi8(counts, AND(sets, EACH(0x0F0F0F0F)));
    __m256i high = _mm256_shuffle_epi8(counts, AND(_mm256_srli_epi32(sets, 4), EACH(0x0F0F0F0F)));
    __m256i halves = _mm256_maddubs_epi16(_mm256_add_epi8(low, high), _mm256_set1_epi8(1));
    return _mm256_madd_epi16(halves, _mm256_set1_epi16(1));
}

/* As step_all, for every way of `count` forks. Returns the stems, or -1 if a level cannot hold them. */
static inline Py_ssize_t lb_step_eights(
    lb_eights *eights, Py_ssize_t count, const void *nodes, uint32_t last_node, Py_ssize_t most) {
    Py_ssize_t at = 0;
    while (at < count) {
        int taken = count - at < 8 ? (int)(count - at) : 8;
        __m256i link = LOAD(eights->link + at), path = LOAD(eights->path + at);
        __m256i ways = LOAD(eights->ways + at), children = LOAD(eights->children + at);
        __m256i way = AND(ways, _mm256_sub_epi32(EACH(0), ways));
        __m256i exponent = _mm256_srli_epi32(_mm256_castps_si256(_mm256_cvtepi32_ps(way)), 23);
        __m256i cell = _mm256_sub_epi32(exponent, EACH(127));
        __m256i siblings = lb_count_bits_in_each(AND(children, lb_by_cell(eights->lower, cell)));
        __m256i child = _mm256_add_epi32(_mm256_srli_epi32(link, 1), siblings);
        STORE(eights->node + at, _mm256_min_epu32(child, EACH((int)last_node)));
        for (int lane = 0; lane < 8; lane++) lb_prefetch((const uint64_t *)nodes + eights->node[at + lane]);
        STORE(eights->used + at, OR(path, way));
        STORE(eights->free + at, _mm256_andnot_si256(path, lb_by_cell(eights->after, cell)));
        if (eights->has_trails)
            STORE(eights->stem_trails + at, OR(_mm256_slli_epi32(LOAD(eights->fork_trails + at), 4), cell));
        ways = _mm256_xor_si256(ways, way);
        count = lb_put_forks(
            eights, count, (1 << taken) - 1, link, path, ways, children, eights->fork_trails + at);
        at += taken;
        if (count > most) return -1;
    }
    return count;
}

#undef LOAD
#undef STORE
#undef AND
#undef OR
#undef EACH
#undef PICK
#undef SIGNS
#endif
