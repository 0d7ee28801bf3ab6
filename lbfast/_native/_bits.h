/* What depends on the compiler or the processor. Each part has a plain C branch. */
#ifndef LBFAST_NATIVE_H
#define LBFAST_NATIVE_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if defined(_MSC_VER)
#include <intrin.h>
#endif
#if defined(_MSC_VER) && !defined(__clang__)
#define LB_MSVC /* Clang for Windows claims to be MSVC, but has GCC's built-ins and only some of MSVC's */
#endif
#if defined(__AVX2__)
#include <immintrin.h>
#elif defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#elif defined(__AARCH64EL__) && defined(__ARM_NEON)
#include <arm_neon.h>
#define LB_NEON
#endif

/* Whether this processor and system can run the AVX2 build. */
static inline int lb_has_avx2(void) {
#if defined(_MSC_VER) && defined(_M_X64)
    const int popcnt_and_xsave = 1 << 23 | 1 << 27, bmi_and_avx2 = 1 << 3 | 1 << 5 | 1 << 8;
    int info[4];
    __cpuid(info, 0);
    if (info[0] < 7) return 0;
    __cpuid(info, 1);
    if ((info[2] & popcnt_and_xsave) != popcnt_and_xsave || (_xgetbv(0) & 6) != 6) return 0;
    __cpuidex(info, 7, 0);
    return (info[1] & bmi_and_avx2) == bmi_and_avx2;
#elif defined(__x86_64__) && !defined(_MSC_VER)
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
#else
    return 0;
#endif
}

/* Bits. lowest_bit and highest_bit need a value that is not zero. */

#if defined(LB_MSVC)
static inline int lb_lowest_bit(uint64_t x) { unsigned long i; _BitScanForward64(&i, x); return (int)i; }
static inline int lb_highest_bit(uint64_t x) { unsigned long i; _BitScanReverse64(&i, x); return (int)i; }
#else
static inline int lb_lowest_bit(uint64_t x) { return __builtin_ctzll(x); }
static inline int lb_highest_bit(uint64_t x) { return 63 - __builtin_clzll(x); }
#endif

/* Clear the lowest set bit and return its index, which means nothing once the bits have run out. */
static inline uint32_t lb_take_lowest(uint64_t *bits) {
#if defined(__AVX2__)
    uint32_t index = (uint32_t)_tzcnt_u64(*bits);
#else
    uint32_t index = (uint32_t)lb_lowest_bit(*bits | (uint64_t)1 << 63);
#endif
    *bits &= *bits - 1;
    return index;
}

static inline int lb_count_bits(uint64_t x) {
#if defined(LB_MSVC) && defined(__AVX2__)
    return (int)__popcnt64(x);
#elif defined(LB_MSVC) && defined(_M_ARM64)
    return (int)_CountOneBits64(x);
#elif !defined(LB_MSVC) && (defined(__POPCNT__) || defined(__aarch64__))
    return __builtin_popcountll(x);
#else
    x -= x >> 1 & 0x5555555555555555u;
    x = (x & 0x3333333333333333u) + (x >> 2 & 0x3333333333333333u);
    return (int)(((x + (x >> 4)) & 0x0f0f0f0f0f0f0f0fu) * 0x0101010101010101u >> 56);
#endif
}

/* Eight bytes from memory, as a number that sorts as they do. */
static inline uint64_t lb_big_endian(uint64_t x) {
#if defined(LB_MSVC)
    return _byteswap_uint64(x);
#elif __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    return __builtin_bswap64(x);
#else
    return x;
#endif
}

static inline void lb_prefetch(const void *address) {
#if !defined(LB_MSVC)
    __builtin_prefetch(address);
#elif defined(_M_X64)
    _mm_prefetch((const char *)address, _MM_HINT_T0);
#else
    __prefetch(address);
#endif
}

/* A vector is 32 bytes, which the operations see as bits or as unsigned numbers of some width. */

#if defined(__AVX2__)
typedef __m256i lb_vector;
#define LB_OPERATION(name, type, each, avx2, neon) \
    static inline lb_vector name(lb_vector a, lb_vector b) { return avx2(a, b); }
static inline lb_vector lb_load(const void *at) { return _mm256_loadu_si256((const __m256i *)at); }
static inline void lb_store(void *at, lb_vector v) { _mm256_storeu_si256((__m256i *)at, v); }
static inline int lb_any(lb_vector v) { return !_mm256_testz_si256(v, v); }
#elif defined(LB_NEON)
/* Written out, because Clang makes scalar code of most of the plain branch. */
typedef struct { uint64x2_t low, high; } lb_vector;
typedef uint8x16_t lb_u8;
typedef uint16x8_t lb_u16;
typedef uint32x4_t lb_u32;
typedef uint64x2_t lb_u64;
#define LB_OPERATION(name, type, each, avx2, neon) \
    static inline lb_vector name(lb_vector a, lb_vector b) { \
        a.low = (lb_u64)neon((lb_##type)a.low, (lb_##type)b.low); \
        a.high = (lb_u64)neon((lb_##type)a.high, (lb_##type)b.high); \
        return a; \
    }
#define LB_NEON_AND_NOT(a, b) vbicq_u64(b, a)
#define LB_NEON_TIMES(a, b) vmull_u32(vmovn_u64(a), vmovn_u64(b))
static inline lb_vector lb_load(const void *at) {
    return (lb_vector){(lb_u64)vld1q_u8(at), (lb_u64)vld1q_u8((const uint8_t *)at + 16)};
}
static inline void lb_store(void *at, lb_vector v) {
    vst1q_u8(at, (lb_u8)v.low);
    vst1q_u8((uint8_t *)at + 16, (lb_u8)v.high);
}
static inline int lb_any(lb_vector v) { return vmaxvq_u32((lb_u32)vorrq_u64(v.low, v.high)) != 0; }
#else
typedef union { uint8_t u8[32]; uint16_t u16[16]; uint32_t u32[8]; uint64_t u64[4]; } lb_vector;
#define LB_OPERATION(name, type, each, avx2, neon) \
    static inline lb_vector name(lb_vector a, lb_vector b) { \
        for (size_t i = 0; i < sizeof a.type / sizeof a.type[0]; i++) a.type[i] = each; \
        return a; \
    }
/* Copied a lane at a time, a vector stays in registers; copied whole, GCC passes it through the stack. */
static inline lb_vector lb_load(const void *at) {
    lb_vector v;
    for (int i = 0; i < 4; i++) memcpy(&v.u64[i], (const char *)at + 8 * i, 8);
    return v;
}
static inline void lb_store(void *at, lb_vector v) {
    for (int i = 0; i < 4; i++) memcpy((char *)at + 8 * i, &v.u64[i], 8);
}
static inline int lb_any(lb_vector v) { return (v.u64[0] | v.u64[1] | v.u64[2] | v.u64[3]) != 0; }
#endif

LB_OPERATION(lb_and, u64, a.u64[i] & b.u64[i], _mm256_and_si256, vandq_u64)
LB_OPERATION(lb_or, u64, a.u64[i] | b.u64[i], _mm256_or_si256, vorrq_u64)
LB_OPERATION(lb_xor, u64, a.u64[i] ^ b.u64[i], _mm256_xor_si256, veorq_u64)
LB_OPERATION(lb_and_not, u64, ~a.u64[i] & b.u64[i], _mm256_andnot_si256, LB_NEON_AND_NOT)
LB_OPERATION(lb_min8, u8, a.u8[i] < b.u8[i] ? a.u8[i] : b.u8[i], _mm256_min_epu8, vminq_u8)
LB_OPERATION(lb_equal8, u8, a.u8[i] == b.u8[i] ? 255 : 0, _mm256_cmpeq_epi8, vceqq_u8)
LB_OPERATION(lb_add16, u16, (uint16_t)(a.u16[i] + b.u16[i]), _mm256_add_epi16, vaddq_u16)
LB_OPERATION(lb_add32, u32, a.u32[i] + b.u32[i], _mm256_add_epi32, vaddq_u32)
LB_OPERATION(lb_add64, u64, a.u64[i] + b.u64[i], _mm256_add_epi64, vaddq_u64)
/* The product of the low halves of each 64-bit lane. */
LB_OPERATION(lb_times32, u64, (uint64_t)(uint32_t)a.u64[i] * (uint32_t)b.u64[i], _mm256_mul_epu32, LB_NEON_TIMES)

/* These treat each 64-bit lane alike. */
#if defined(__AVX2__)
static inline lb_vector lb_repeated(uint64_t lane) { return _mm256_set1_epi64x((long long)lane); }
static inline lb_vector lb_shift_up(lb_vector v, int places) { return _mm256_slli_epi64(v, places); }
static inline lb_vector lb_shift_down(lb_vector v, int places) { return _mm256_srli_epi64(v, places); }
#elif defined(LB_NEON)
static inline lb_vector lb_repeated(uint64_t lane) { return (lb_vector){vdupq_n_u64(lane), vdupq_n_u64(lane)}; }
static inline lb_vector lb_shift_up(lb_vector v, int places) { return (lb_vector){v.low << places, v.high << places}; }
static inline lb_vector lb_shift_down(lb_vector v, int places) { return (lb_vector){v.low >> places, v.high >> places}; }
#else
static inline lb_vector lb_repeated(uint64_t lane) {
    lb_vector v = {.u64 = {lane, lane, lane, lane}};
    return v;
}
static inline lb_vector lb_shift_up(lb_vector v, int places) {
    for (int i = 0; i < 4; i++) v.u64[i] <<= places;
    return v;
}
static inline lb_vector lb_shift_down(lb_vector v, int places) {
    for (int i = 0; i < 4; i++) v.u64[i] >>= places;
    return v;
}
#endif

/* Bit i is the top bit of byte i. */
static inline uint32_t lb_top_bits(lb_vector v) {
#if defined(__AVX2__)
    return (uint32_t)_mm256_movemask_epi8(v);
#elif defined(LB_NEON)
    const lb_u8 place = (lb_u8)vdupq_n_u64(0x8040201008040201u);
    lb_u8 sums = vpaddq_u8(vandq_u8(vcltzq_s8((int8x16_t)v.low), place), vandq_u8(vcltzq_s8((int8x16_t)v.high), place));
    sums = vpaddq_u8(sums, sums);
    return vgetq_lane_u32((lb_u32)vpaddq_u8(sums, sums), 0);
#else
    uint32_t bits = 0; /* the product has one copy of each top bit in its highest byte, and nothing carries */
    for (int i = 0; i < 4; i++)
        bits |= (uint32_t)((lb_big_endian(v.u64[i]) >> 7 & 0x0101010101010101u) * 0x8040201008040201u >> 56) << 8 * i;
    return bits;
#endif
}

/* Bit i says whether 64-bit lane i has any bit set. */
static inline unsigned lb_filled_lanes(lb_vector v) {
#if defined(__AVX2__)
    return 15 ^ _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(v, _mm256_setzero_si256())));
#elif defined(LB_NEON)
    lb_u32 filled = vuzp1q_u32((lb_u32)vtstq_u64(v.low, v.low), (lb_u32)vtstq_u64(v.high, v.high));
    return vaddvq_u32(vandq_u32(filled, (lb_u32){1, 2, 4, 8}));
#else
    return (v.u64[0] != 0) + 2 * (v.u64[1] != 0) + 4 * (v.u64[2] != 0) + 8 * (v.u64[3] != 0);
#endif
}

/* With lanes numbered as sets of two bits, each gets the OR of its proper supersets: 1|2|3, 3, 3, none. */
static inline lb_vector lb_fuller_lanes(lb_vector v) {
#if defined(__AVX2__)
    __m256i odd = _mm256_bsrli_epi128(v, 8), high = _mm256_or_si256(v, odd);
    return _mm256_or_si256(odd, _mm256_permute2x128_si256(high, high, 0x81));
#elif defined(LB_NEON)
    lb_u64 none = vdupq_n_u64(0), third = vextq_u64(v.high, none, 1);
    return (lb_vector){vextq_u64(v.low, none, 1) | v.high | third, third};
#else
    lb_vector fuller = {.u64 = {v.u64[1] | v.u64[2] | v.u64[3], v.u64[3], v.u64[3], 0}};
    return fuller;
#endif
}

/* Bit i says whether masks[i] has every bit of `needed`, for i < 32. */
static inline uint32_t lb_covering(const uint32_t *masks, uint32_t needed) {
#if defined(__AVX2__)
    __m256i want = _mm256_set1_epi32((int)needed), covers[4];
    for (int i = 0; i < 4; i++) {
        __m256i lacking = _mm256_andnot_si256(_mm256_loadu_si256((const __m256i *)masks + i), want);
        covers[i] = _mm256_cmpeq_epi32(lacking, _mm256_setzero_si256());
    }
    /* Packing to bytes interleaves the two halves of each vector, and the permutation undoes that. */
    __m256i bytes = _mm256_packs_epi16(_mm256_packs_epi32(covers[0], covers[1]),
                                       _mm256_packs_epi32(covers[2], covers[3]));
    bytes = _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
    return (uint32_t)_mm256_movemask_epi8(bytes);
#elif defined(__SSE2__) || defined(_M_X64)
    __m128i want = _mm_set1_epi32((int)needed), covers[8];
    for (int i = 0; i < 8; i++) {
        __m128i lacking = _mm_andnot_si128(_mm_loadu_si128((const __m128i *)masks + i), want);
        covers[i] = _mm_cmpeq_epi32(lacking, _mm_setzero_si128());
    }
    for (int i = 0; i < 4; i++) covers[i] = _mm_packs_epi32(covers[2 * i], covers[2 * i + 1]);
    return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(covers[0], covers[1])) |
           (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(covers[2], covers[3])) << 16;
#else
    uint32_t any = 0, found = 0; /* the first loop vectorises, and the second is seldom needed */
    for (int i = 0; i < 32; i++) any |= 0u - ((needed & ~masks[i]) == 0);
    if (any)
        for (int i = 0; i < 32; i++) found |= (uint32_t)((needed & ~masks[i]) == 0) << i;
    return found;
#endif
}

/* A matcher holds the symbols (0..31) of up to 32 cells. Given a set of symbols, lb_match returns the
 * set of cells that hold one of them, and those that hold LB_ANY_SYMBOL. Bits past `count` mean nothing. */

#define LB_ANY_SYMBOL 128 /* a shuffle gives 0 for it, and every byte has all the bits of 0 */

#if defined(__AVX2__)

/* For each cell, which byte of a symbol set to look at, and which bit of that byte. */
typedef struct { __m256i byte, bit; } lb_matcher;

static inline void lb_set_matcher(lb_matcher *matcher, const uint8_t symbols[32], int count) {
    __m256i all = _mm256_loadu_si256((const __m256i *)symbols);
    (void)count;
    matcher->byte = _mm256_and_si256(_mm256_srli_epi16(all, 3), _mm256_set1_epi8(3));
    matcher->bit = _mm256_shuffle_epi8(_mm256_set1_epi64x((long long)0x8040201008040201u), all);
}

static inline uint32_t lb_match(const lb_matcher *matcher, uint32_t symbols) {
    __m256i bytes = _mm256_shuffle_epi8(_mm256_set1_epi32((int)symbols), matcher->byte);
    __m256i held = _mm256_cmpeq_epi8(_mm256_and_si256(bytes, matcher->bit), matcher->bit);
    return (uint32_t)_mm256_movemask_epi8(held);
}

#else

/* For each byte of a symbol set and each value of that byte, the cells that it matches. */
typedef struct { uint32_t cells[4][256]; } lb_matcher;

static inline void lb_set_matcher(lb_matcher *matcher, const uint8_t symbols[32], int count) {
    uint32_t holding[33] = {0};
    for (int cell = 0; cell < count; cell++) holding[symbols[cell] < 32 ? symbols[cell] : 32] |= 1u << cell;
    for (int byte = 0; byte < 4; byte++) {
        uint32_t *table = matcher->cells[byte];
        table[0] = holding[32];
        for (int bit = 0; bit < 8; bit++)
            for (int low = 0; low < 1 << bit; low++)
                table[(1 << bit) + low] = table[low] | holding[8 * byte + bit];
    }
}

static inline uint32_t lb_match(const lb_matcher *matcher, uint32_t symbols) {
    return matcher->cells[0][symbols & 255] | matcher->cells[1][symbols >> 8 & 255] |
           matcher->cells[2][symbols >> 16 & 255] | matcher->cells[3][symbols >> 24];
}

#endif
#endif
