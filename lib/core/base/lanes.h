/* Vectors of ZP_LANES numbers, for kernels. Arithmetic is the compiler's vector extension; all
 * intrinsics stay in this file. Each lane computes what scalar code would, bit for bit. */
#ifndef ZP_CORE_BASE_LANES_H
#define ZP_CORE_BASE_LANES_H

#include <string.h>

#include "core/base/simd.h"

#if ZP_LANES == 16
#define ZP_KERNEL(name) name##_avx512
#elif ZP_LANES == 8
#define ZP_KERNEL(name) name##_avx2
#elif ZP_LANES == 4
#define ZP_KERNEL(name) name##_128
#else
#define ZP_KERNEL(name) name##_off
#endif

#if defined(__x86_64__) && ZP_LANES > 1
#include <immintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

typedef float zp_f32v __attribute__((vector_size(4 * ZP_LANES)));
typedef int32_t zp_i32v __attribute__((vector_size(4 * ZP_LANES)));
typedef uint32_t zp_u32v __attribute__((vector_size(4 * ZP_LANES)));
typedef uint16_t zp_u16v __attribute__((vector_size(4 * ZP_LANES))); /* two to a lane */

ZP_INLINE zp_f32v zp_f32v_all(float value)
{
    return value - (zp_f32v){0};
}

ZP_INLINE zp_i32v zp_i32v_all(int32_t value)
{
    return value + (zp_i32v){0};
}

ZP_INLINE zp_u32v zp_u32v_all(uint32_t value)
{
    return value + (zp_u32v){0};
}

ZP_INLINE zp_u32v zp_u32v_load(const void *from)
{
    zp_u32v value;
    memcpy(&value, from, sizeof value);
    return value;
}

ZP_INLINE zp_i32v zp_i32v_load(const void *from)
{
    return (zp_i32v)zp_u32v_load(from);
}

ZP_INLINE zp_f32v zp_f32v_load(const float *from)
{
    return (zp_f32v)zp_u32v_load(from);
}

ZP_INLINE void zp_u32v_store(void *to, zp_u32v value)
{
    memcpy(to, &value, sizeof value);
}

ZP_INLINE zp_f32v zp_to_float(zp_i32v value)
{
    return __builtin_convertvector(value, zp_f32v);
}

ZP_INLINE zp_i32v zp_truncate(zp_f32v value)
{
    return __builtin_convertvector(value, zp_i32v);
}

/* Masks combine with &, | and ~. */
#if ZP_LANES == 16

typedef __mmask16 zp_mask;

ZP_INLINE zp_mask zp_f32v_above(zp_f32v a, zp_f32v b)
{
    return _mm512_cmp_ps_mask(a, b, _CMP_GT_OQ);
}

ZP_INLINE zp_mask zp_f32v_at_least(zp_f32v a, zp_f32v b)
{
    return _mm512_cmp_ps_mask(a, b, _CMP_GE_OQ);
}

ZP_INLINE zp_mask zp_not_negative(zp_i32v a)
{
    return _mm512_cmpge_epi32_mask((__m512i)a, _mm512_setzero_si512());
}

ZP_INLINE zp_mask zp_i32v_above(zp_i32v a, zp_i32v b)
{
    return _mm512_cmpgt_epi32_mask((__m512i)a, (__m512i)b);
}

ZP_INLINE zp_mask zp_i32v_equal(zp_i32v a, zp_i32v b)
{
    return _mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b);
}

ZP_INLINE zp_u32v zp_select(zp_mask mask, zp_u32v if_set, zp_u32v if_clear)
{
    return (zp_u32v)_mm512_mask_blend_epi32(mask, (__m512i)if_clear, (__m512i)if_set);
}

ZP_INLINE unsigned zp_mask_bits(zp_mask mask)
{
    return mask;
}

#else

typedef zp_i32v zp_mask;

ZP_INLINE zp_mask zp_f32v_above(zp_f32v a, zp_f32v b)
{
    return a > b;
}

ZP_INLINE zp_mask zp_f32v_at_least(zp_f32v a, zp_f32v b)
{
    return a >= b;
}

ZP_INLINE zp_mask zp_not_negative(zp_i32v a)
{
    return ~(a >> 31);
}

ZP_INLINE zp_mask zp_i32v_above(zp_i32v a, zp_i32v b)
{
    return a > b;
}

ZP_INLINE zp_mask zp_i32v_equal(zp_i32v a, zp_i32v b)
{
    return a == b;
}

ZP_INLINE zp_u32v zp_select(zp_mask mask, zp_u32v if_set, zp_u32v if_clear)
{
#if ZP_LANES == 8
    return (zp_u32v)_mm256_blendv_ps((__m256)if_clear, (__m256)if_set, (__m256)mask);
#else
    return ((zp_u32v)mask & if_set) | (~(zp_u32v)mask & if_clear);
#endif
}

ZP_INLINE unsigned zp_mask_bits(zp_mask mask)
{
#if ZP_LANES == 8
    return (unsigned)_mm256_movemask_ps((__m256)mask);
#elif ZP_LANES == 4 && defined(__x86_64__)
    return (unsigned)_mm_movemask_ps((__m128)mask);
#elif ZP_LANES == 4 && defined(__wasm_simd128__)
    return (unsigned)wasm_i32x4_bitmask((v128_t)mask);
#else
    unsigned bits = 0;
    for (int lane = 0; lane < ZP_LANES; lane++)
        bits |= (unsigned)mask[lane] & 1u << lane;
    return bits;
#endif
}

#endif

ZP_INLINE bool zp_mask_any(zp_mask mask)
{
    return zp_mask_bits(mask) != 0;
}

ZP_INLINE unsigned zp_mask_count(zp_mask mask)
{
#if ZP_LANES >= 8
    return (unsigned)__builtin_popcount(zp_mask_bits(mask));
#else
    return 0x4332322132212110u >> 4 * zp_mask_bits(mask) & 0xf; /* a table, four bits an entry */
#endif
}

ZP_INLINE zp_mask zp_mask_all(void)
{
    return zp_i32v_equal(zp_i32v_all(0), zp_i32v_all(0));
}

ZP_INLINE void zp_store_where(zp_mask mask, void *to, zp_u32v value)
{
#if ZP_LANES == 16
    _mm512_mask_storeu_epi32(to, mask, (__m512i)value);
#else
    zp_u32v_store(to, zp_select(mask, value, zp_u32v_load(to)));
#endif
}

/* Both give `b` where `a` is NaN. */
ZP_INLINE zp_f32v zp_f32v_min(zp_f32v a, zp_f32v b)
{
#if ZP_LANES == 16
    return _mm512_min_ps(a, b);
#elif ZP_LANES == 8
    return _mm256_min_ps(a, b);
#elif ZP_LANES == 4 && defined(__wasm_simd128__)
    return (zp_f32v)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
#else
    return (zp_f32v)zp_select(zp_f32v_above(b, a), (zp_u32v)a, (zp_u32v)b);
#endif
}

ZP_INLINE zp_f32v zp_f32v_max(zp_f32v a, zp_f32v b)
{
#if ZP_LANES == 16
    return _mm512_max_ps(a, b);
#elif ZP_LANES == 8
    return _mm256_max_ps(a, b);
#elif ZP_LANES == 4 && defined(__wasm_simd128__)
    return (zp_f32v)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
#else
    return (zp_f32v)zp_select(zp_f32v_above(a, b), (zp_u32v)a, (zp_u32v)b);
#endif
}

ZP_INLINE zp_f32v zp_f32v_clamp(zp_f32v value, float low, float high)
{
    return zp_f32v_min(zp_f32v_max(value, zp_f32v_all(low)), zp_f32v_all(high));
}

ZP_INLINE zp_f32v zp_f32v_abs(zp_f32v value)
{
    return (zp_f32v)((zp_i32v)value & INT32_MAX);
}

ZP_INLINE zp_i32v zp_i32v_min(zp_i32v a, zp_i32v b)
{
    return (zp_i32v)zp_select(zp_i32v_above(b, a), (zp_u32v)a, (zp_u32v)b);
}

ZP_INLINE float zp_f32v_least(zp_f32v values)
{
#if ZP_LANES == 16
    return _mm512_reduce_min_ps(values);
#elif ZP_LANES == 8
    __m128 least = _mm_min_ps(_mm256_castps256_ps128(values), _mm256_extractf128_ps(values, 1));
    least = _mm_min_ps(least, _mm_movehl_ps(least, least));
    return _mm_cvtss_f32(_mm_min_ss(least, _mm_movehdup_ps(least)));
#else
    float least = values[0];
    for (int lane = 1; lane < ZP_LANES; lane++)
        least = values[lane] < least ? values[lane] : least;
    return least;
#endif
}

/* Two signed numbers of 16 bits in one lane, and the dot product of two such pairs. */
ZP_INLINE int32_t zp_pair_of(int32_t first, int32_t second)
{
    return (int32_t)(((uint32_t)first & 0xffff) | (uint32_t)second << 16);
}

ZP_INLINE zp_i32v zp_dot_pairs(zp_i32v a, zp_i32v b)
{
#if ZP_LANES == 16
    return (zp_i32v)_mm512_madd_epi16((__m512i)a, (__m512i)b);
#elif ZP_LANES == 8
    return (zp_i32v)_mm256_madd_epi16((__m256i)a, (__m256i)b);
#elif ZP_LANES == 4 && defined(__x86_64__)
    return (zp_i32v)_mm_madd_epi16((__m128i)a, (__m128i)b);
#elif ZP_LANES == 4 && defined(__wasm_simd128__)
    return (zp_i32v)wasm_i32x4_dot_i16x8((v128_t)a, (v128_t)b);
#else
    return ((zp_i32v)((zp_u32v)a << 16) >> 16) * ((zp_i32v)((zp_u32v)b << 16) >> 16) +
           (a >> 16) * (b >> 16);
#endif
}

ZP_INLINE zp_u32v zp_gather(const uint32_t *table, zp_i32v index)
{
    zp_u32v values;
    for (int lane = 0; lane < ZP_LANES; lane++)
        values[lane] = table[index[lane]];
    return values;
}

/* Copies `count` points, a multiple of four, into an array for each axis. */
ZP_INLINE void zp_gather_points(const zp_vec3 *restrict points, const uint32_t *restrict indices,
                                int count, double *restrict x, double *restrict y,
                                double *restrict z)
{
#if ZP_LANES >= 8
    for (int i = 0; i < count; i += 4) {
        const zp_vec3 *a = &points[indices[i]], *b = &points[indices[i + 1]];
        const zp_vec3 *c = &points[indices[i + 2]], *d = &points[indices[i + 3]];
        const __m256d ac = _mm256_loadu2_m128d(&c->x, &a->x),
                      bd = _mm256_loadu2_m128d(&d->x, &b->x);
        _mm256_storeu_pd(&x[i], _mm256_unpacklo_pd(ac, bd));
        _mm256_storeu_pd(&y[i], _mm256_unpackhi_pd(ac, bd));
        _mm256_storeu_pd(&z[i], _mm256_setr_pd(a->z, b->z, c->z, d->z));
    }
#else
    for (int i = 0; i < count; i++) {
        x[i] = points[indices[i]].x;
        y[i] = points[indices[i]].y;
        z[i] = points[indices[i]].z;
    }
#endif
}

/* A stamp is 4 x 4 samples, stored row by row: one vector, or several. These give the column and
 * row of each lane of the vector that starts at sample `at` of a stamp. */
enum { ZP_STAMP_SIDE = 4, ZP_STAMP_SIZE = 16 };

ZP_INLINE zp_i32v zp_lane_numbers(void)
{
    static const int32_t numbers[ZP_MAX_LANES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                  8, 9, 10, 11, 12, 13, 14, 15};
    return zp_i32v_load(numbers);
}

ZP_INLINE zp_i32v zp_stamp_columns(int at)
{
    return (zp_lane_numbers() + at) & 3;
}

ZP_INLINE zp_i32v zp_stamp_rows(int at)
{
    return (zp_lane_numbers() + at) >> 2;
}

/* One row of samples across ZP_LANES / 4 stamps. */
ZP_INLINE zp_u32v zp_join_stamp_rows(const uint32_t *const *stamps, size_t row)
{
#if ZP_LANES == 16
    const __m128i *rows[4];
    for (int i = 0; i < 4; i++)
        rows[i] = (const __m128i *)stamps[i];
    const __m256i left = _mm256_loadu2_m128i(&rows[1][row], &rows[0][row]);
    return (zp_u32v)_mm512_inserti64x4(_mm512_castsi256_si512(left),
                                       _mm256_loadu2_m128i(&rows[3][row], &rows[2][row]), 1);
#elif ZP_LANES == 8
    return (zp_u32v)_mm256_loadu2_m128i((const __m128i *)stamps[1] + row,
                                        (const __m128i *)stamps[0] + row);
#else
    return zp_u32v_load(&stamps[0][row * ZP_STAMP_SIDE]);
#endif
}

/* Red and blue, or alpha and green, each widened to 16 bits. */
ZP_INLINE zp_u16v zp_low_channels(zp_u32v pixels)
{
    return (zp_u16v)(pixels & 0x00ff00ff);
}

ZP_INLINE zp_u16v zp_high_channels(zp_u32v pixels)
{
    return (zp_u16v)pixels >> 8;
}

ZP_INLINE zp_u32v zp_join_channels(zp_u16v low, zp_u16v high)
{
    return (zp_u32v)(low | high << 8);
}

/* a * b / 255, rounded as zp_pixel_scale does. */
ZP_INLINE zp_u16v zp_channel_product(zp_u16v a, zp_u16v b)
{
    const zp_u16v product = a * b + 0x80;
    return (product + (product >> 8)) >> 8;
}

ZP_INLINE zp_u32v zp_pixels_over(zp_u32v above, zp_u32v below)
{
    const zp_u32v clear = ~above >> 24;
    const zp_u16v factor = (zp_u16v)(clear | clear << 16);
    return above + zp_join_channels(zp_channel_product(zp_low_channels(below), factor),
                                    zp_channel_product(zp_high_channels(below), factor));
}

#endif
