/* Edge functions (Pineda, 1988): a sample is inside a triangle when none of three is negative. */
#ifndef ZP_FAST_TILES_EDGES_H
#define ZP_FAST_TILES_EDGES_H

#include "core/base/lanes.h"
#include "fast/tiles/tile.h"

enum {
    ZP_BLOCK_SIDE = 16, /* the very largest triangles are filled a block at a time */
    ZP_SMALL_EXTENT = 40 * ZP_SUBSAMPLES, /* up to here, edge functions fit 32 bits */
};

/* value + a * x + b * y, for samples counted from the first stamp of some rectangle. */
typedef struct zp_edge_set {
    int32_t a[3], b[3], value[3];
} zp_edge_set;

/* Whether a sample exactly on an edge is inside; a and b point inwards. */
ZP_INLINE int32_t zp_edge_keeps_ties(int32_t a, int32_t b, zp_fill_rule rule)
{
    return ((rule == ZP_RULE_TOP_LEFT ? a : -a) > 0) | ((a == 0) & (b > 0));
}

/* The same in 64 bits, from the tile's corner. False if the triangle has no area. */
typedef struct zp_wide_edges {
    int32_t a[3], b[3];
    int64_t value[3];
} zp_wide_edges;

ZP_INLINE bool zp_find_wide_edges(const zp_fixed corners[3], zp_fill_rule rule,
                                  zp_wide_edges *edges)
{
    const int64_t area = (int64_t)(corners[1].x - corners[0].x) * (corners[2].y - corners[0].y) -
                         (int64_t)(corners[2].x - corners[0].x) * (corners[1].y - corners[0].y);
    const int32_t inwards = area < 0 ? -1 : 1;
    for (int i = 0; i < 3; i++) {
        const zp_fixed from = corners[i], to = corners[i == 2 ? 0 : i + 1];
        const int32_t a = edges->a[i] = (from.y - to.y) * inwards;
        const int32_t b = edges->b[i] = (to.x - from.x) * inwards;
        /* Samples are 256 apart, so the low bits can go without changing any sign. */
        edges->value[i] =
            (-(int64_t)a * from.x - (int64_t)b * from.y - 1 + zp_edge_keeps_ties(a, b, rule)) >>
            ZP_SUBSAMPLE_BITS;
    }
    return area != 0;
}

typedef enum zp_overlap { ZP_OUTSIDE, ZP_PARTLY, ZP_INSIDE } zp_overlap;

/* Narrows the edges to a block that starts on a stamp. An edge that misses it is left out. */
ZP_INLINE zp_overlap zp_edges_in_block(const zp_wide_edges *wide, zp_rect block, zp_edge_set *edges)
{
    const int64_t width = block.x1 - block.x0 - 1, height = block.y1 - block.y0 - 1;
    bool outside = false, inside = true;
    for (int i = 0; i < 3; i++) {
        const int64_t a = wide->a[i], b = wide->b[i];
        const int64_t value = wide->value[i] + a * block.x0 + b * block.y0;
        const int64_t least = value + ZP_MIN(a, 0) * width + ZP_MIN(b, 0) * height;
        const int64_t most = value + ZP_MAX(a, 0) * width + ZP_MAX(b, 0) * height;
        const int32_t crosses = least < 0 ? -1 : 0;
        outside |= most < 0;
        inside &= least >= 0;
        edges->a[i] = wide->a[i] & crosses;
        edges->b[i] = wide->b[i] & crosses;
        edges->value[i] = (int32_t)value & crosses;
    }
    return outside ? ZP_OUTSIDE : inside ? ZP_INSIDE : ZP_PARTLY;
}

/* Grows a rectangle to whole stamps. */
ZP_INLINE zp_rect zp_whole_stamps(zp_rect rect)
{
    return (zp_rect){rect.x0 & -ZP_STAMP_SIDE, rect.y0 & -ZP_STAMP_SIDE,
                     (rect.x1 + ZP_STAMP_SIDE - 1) & -ZP_STAMP_SIDE,
                     (rect.y1 + ZP_STAMP_SIDE - 1) & -ZP_STAMP_SIDE};
}

/* The three functions over the vector that starts at sample `lane` of the first stamp. */
ZP_INLINE void zp_edges_at(const zp_edge_set *edges, int lane, zp_i32v values[3])
{
    for (int i = 0; i < 3; i++)
        values[i] = edges->value[i] + edges->a[i] * zp_stamp_columns(lane) +
                    edges->b[i] * zp_stamp_rows(lane);
}

ZP_INLINE zp_mask zp_edges_cover(const zp_i32v values[3])
{
    return zp_i32v_above(values[0] | values[1] | values[2], zp_i32v_all(-1));
}

ZP_INLINE zp_f32v zp_tile_depth_at(const zp_tile_depth *depth, zp_f32v x, zp_f32v y)
{
    return zp_f32v_min(depth->a * x + (depth->b * y + depth->c), zp_f32v_all(depth->limit));
}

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
    const zp_mask may_win = covered & (zp_mask)~zp_f32v_above(old_nearness, nearness + epsilon);
    const zp_mask wins = may_win & zp_f32v_above(nearness - epsilon, old_nearness);
    const unsigned close = zp_mask_bits(may_win ^ wins);
    if (__builtin_expect(close != 0, 0))
        return wins | zp_wins_exactly(tile, at, close, id, old_id);
    return wins;
}

#endif
