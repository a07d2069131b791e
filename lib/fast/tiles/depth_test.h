/* The z-buffer's test and write, a vector of samples at a time. */
#ifndef ZP_FAST_TILES_DEPTH_TEST_H
#define ZP_FAST_TILES_DEPTH_TEST_H

#include "fast/tiles/stamps.h"

/* Takes the lanes of `close` a pair of shapes at a time; most often there is just one. */
static __attribute__((noinline, unused)) zp_mask
zp_wins_exactly(zp_tile *tile, size_t at, unsigned close, zp_i32v shapes, zp_i32v rivals)
{
    uint32_t each_shape[ZP_LANES], each_rival[ZP_LANES];
    zp_u32v_store(each_shape, (zp_u32v)shapes);
    zp_u32v_store(each_rival, (zp_u32v)rivals);
    unsigned won = 0;
    while (close) {
        const uint32_t shape = each_shape[__builtin_ctz(close)];
        const uint32_t rival = each_rival[__builtin_ctz(close)];
        const unsigned alike =
            close & zp_mask_bits(zp_i32v_equal(shapes, zp_i32v_all((int32_t)shape)) &
                                 zp_i32v_equal(rivals, zp_i32v_all((int32_t)rival)));
        won |= zp_tile_test_exactly(tile, shape, rival, at, alike);
        close ^= alike;
    }
    const zp_i32v lane_bits = zp_i32v_all(1) << zp_lane_numbers();
    return zp_i32v_equal(zp_i32v_all((int32_t)won) & lane_bits, lane_bits);
}

/* The z-buffer test, for the `covered` samples from `at` on. Larger is nearer, and on a tie the
 * later shape wins, as under a painter. */
ZP_INLINE zp_mask zp_wins(zp_tile *tile, size_t at, zp_mask covered, zp_f32v nearness,
                          float epsilon, zp_i32v id, zp_f32v old_nearness, zp_i32v old_id)
{
    const zp_f32v lead = nearness - old_nearness, margin = zp_f32v_all(epsilon);
    const zp_mask wins = covered & zp_f32v_above(lead, margin);
    const unsigned close = zp_mask_bits(covered & zp_f32v_at_least(margin, zp_f32v_abs(lead)));
    if (__builtin_expect(close != 0, 0))
        return wins | zp_wins_exactly(tile, at, close, id, old_id);
    return wins;
}

/* The z-buffer's whole work for an expanded stamp. Returns how many
 * samples the triangle won. */
ZP_INLINE unsigned zp_keep_nearest(zp_tile *tile, size_t stamp,
                                   const zp_mask covered[ZP_STAMP_VECTORS],
                                   const zp_f32v nearnesses[ZP_STAMP_VECTORS],
                                   const zp_fill_values *values, bool colored)
{
    const zp_u32v id = zp_u32v_all(values->id);
    zp_f32v farthest = zp_f32v_all(INFINITY);
    unsigned won = 0;
#pragma GCC unroll 4
    for (int i = 0; i < ZP_STAMP_VECTORS; i++) {
        const size_t at = stamp * ZP_STAMP_SIZE + (size_t)i * ZP_LANES;
        const zp_f32v nearness = nearnesses[i];
        const zp_f32v old_nearness = zp_f32v_load(&tile->depth[at]);
        const zp_i32v old_id = zp_i32v_load(&tile->ids[at]);
        const zp_mask wins = zp_wins(tile, at, covered[i], nearness, values->depth.epsilon,
                                     (zp_i32v)id, old_nearness, old_id);
        const zp_u32v kept = zp_select(wins, (zp_u32v)nearness, (zp_u32v)old_nearness);
        zp_u32v_store(&tile->depth[at], kept);
        zp_u32v_store(&tile->ids[at], zp_select(wins, id, (zp_u32v)old_id));
        if (colored)
            zp_store_where(wins, &tile->colors[at], zp_u32v_all(values->color));
        farthest = i ? zp_f32v_min((zp_f32v)kept, farthest) : (zp_f32v)kept;
        won += zp_mask_count(wins);
    }
    tile->farthest[stamp] = zp_f32v_least(farthest);
    return won;
}

/* Neighbouring triangles of one polygon share a request. */
ZP_INLINE void zp_request_shading(zp_tile *tile, uint32_t shape, zp_rect rect)
{
    const size_t count = tile->requests.count;
    if (count > 0 && tile->requests.items[count - 1].shape == shape)
        rect = zp_rect_union(rect, zp_request_bounds(tile->requests.items[--tile->requests.count]));
    const zp_shading_request request = {shape, (uint8_t)(rect.x0 & -ZP_STAMP_SIDE),
                                        (uint8_t)(rect.y0 & -ZP_STAMP_SIDE), (uint8_t)rect.x1,
                                        (uint8_t)rect.y1};
    tile->failed |= !ZP_PUSH(tile->requests, request, tile->error);
}

#endif
