/* Filling a long triangle that is less than a sample wide, as CAD programs make by the thousand.
 * At each step along it only the sample nearest to its middle line can be inside, so those are
 * tested side by side, and the few hits are drawn one at a time. Part of draw_kernel.c. */
#ifndef ZP_FAST_TILES_FILL_SLIVER_H
#define ZP_FAST_TILES_FILL_SLIVER_H

#include "fast/tiles/depth_test.h"
#include "fast/tiles/edges.h"

/* The middle line is across = start + slope * along, where `along` is y if it is steep. */
typedef struct zp_sliver {
    bool steep;
    float start, slope;
} zp_sliver;

ZP_INLINE bool zp_find_sliver(const zp_wide_edges *edges, zp_sliver *sliver)
{
    enum { SHORTEST = 8 * ZP_SUBSAMPLES, LONGEST = INT32_MAX / 4 / (ZP_TILE_SIDE + ZP_MAX_LANES) };
    int32_t length = 0;
    int longest = 0;
    for (int k = 0; k < 3; k++) {
        const int32_t own = ZP_MAX(abs(edges->a[k]), abs(edges->b[k]));
        longest = own > length ? k : longest;
        length = ZP_MAX(own, length);
    }
    /* The three functions have the same sum everywhere, which is the most that one is inside. */
    const int64_t sum = edges->value[0] + edges->value[1] + edges->value[2];
    if (sum > length - length / 16 || length < SHORTEST || length > LONGEST)
        return false;
    sliver->steep = abs(edges->a[longest]) == length;
    const double per_step = 1.0 / (sliver->steep ? edges->a : edges->b)[longest];
    sliver->start = (float)(((double)sum / 2 - (double)edges->value[longest]) * per_step);
    sliver->slope = (float)(-(sliver->steep ? edges->b : edges->a)[longest] * per_step);
    return true;
}

ZP_INLINE zp_rect zp_transposed_unless(bool steep, zp_rect rect)
{
    return steep ? rect : (zp_rect){rect.y0, rect.x0, rect.y1, rect.x1};
}

/* The part of `bounds` that the line comes near. Here x is across, and y along. */
ZP_INLINE zp_rect zp_sliver_bounds(const zp_sliver *sliver, zp_rect bounds)
{
    if (fabsf(sliver->slope) > 1e-3f) {
        const float per_slope = 1 / sliver->slope;
        const float one = ((float)bounds.x0 - 1 - sliver->start) * per_slope;
        const float other = ((float)bounds.x1 - sliver->start) * per_slope;
        bounds.y0 = (int)ZP_CLAMP(ZP_MIN(one, other), (float)bounds.y0, ZP_TILE_SIDE);
        bounds.y1 = (int)ZP_CLAMP(ZP_MAX(one, other) + 1, 0, (float)bounds.y1);
    }
    const float first = sliver->start + sliver->slope * (float)bounds.y0;
    const float last = sliver->start + sliver->slope * (float)(bounds.y1 - 1);
    bounds.x0 = (int)ZP_CLAMP(ZP_MIN(first, last), (float)bounds.x0, ZP_TILE_SIDE);
    bounds.x1 = (int)ZP_CLAMP(ZP_MAX(first, last) + 2, 0, (float)bounds.x1);
    return bounds;
}

/* No sample within half a step of the line is nearer. */
ZP_INLINE float zp_sliver_nearest(const zp_sliver *sliver, zp_rect bounds,
                                  const zp_tile_depth *depth)
{
    const float across = sliver->steep ? depth->a : depth->b;
    const float along = (sliver->steep ? depth->b : depth->a) + across * sliver->slope;
    const float nearest = depth->c + across * sliver->start + fabsf(across) / 2 +
                          along * (float)(along > 0 ? bounds.y1 : bounds.y0);
    return ZP_MIN(nearest + 2 * depth->epsilon, depth->limit);
}

typedef struct zp_sliver_hits {
    int32_t places[ZP_TILE_SIDE + ZP_MAX_LANES]; /* for each step, in the tile's buffers */
    float nearness[ZP_TILE_SIDE + ZP_MAX_LANES];
    uint64_t inside[ZP_TILE_SIDE / 64]; /* a bit for each step */
} zp_sliver_hits;

ZP_INLINE void zp_find_hits(const zp_triangle *triangle, const zp_sliver *sliver, bool steep,
                            zp_rect bounds, zp_sliver_hits *restrict hits)
{
    const zp_rect rect = zp_transposed_unless(steep, bounds);
    zp_edge_set edges;
    if (zp_edges_in_block(&triangle->edges, rect, &edges) == ZP_OUTSIDE)
        return;
    for (int step = 0; step < bounds.y1 - bounds.y0; step += ZP_LANES) {
        const zp_i32v along = zp_lane_numbers() + (bounds.y0 + step);
        const zp_f32v middle = sliver->slope * zp_to_float(along) + (sliver->start + 0.5f);
        const zp_i32v across =
            zp_truncate(zp_f32v_clamp(middle, (float)bounds.x0, (float)(bounds.x1 - 1)));
        const zp_i32v x = steep ? across : along, y = steep ? along : across;
        zp_i32v values[3];
        for (int k = 0; k < 3; k++)
            values[k] = edges.value[k] + edges.a[k] * (x - rect.x0) + edges.b[k] * (y - rect.y0);
        const zp_mask inside =
            zp_edges_cover(values) & zp_i32v_above(zp_i32v_all(bounds.y1), along);
        hits->inside[step / 64] |= (uint64_t)zp_mask_bits(inside) << step % 64;
        zp_u32v_store(&hits->places[step], (zp_u32v)((y >> 2) * ZP_TILE_STRIDE + ((y & 3) << 2) +
                                                     ((x & ~3) << 2) + (x & 3)));
        zp_u32v_store(
            &hits->nearness[step],
            (zp_u32v)zp_tile_depth_at(&triangle->values.depth, zp_to_float(x), zp_to_float(y)));
    }
}

/* zp_keep_nearest, for one sample. */
ZP_INLINE bool zp_keep_nearest_sample(zp_tile *tile, int at, float nearness,
                                      const zp_fill_values *values)
{
    const int stamp = at / ZP_STAMP_SIZE;
    if (!zp_stamp_is_expanded(tile, stamp))
        zp_expand_stamp(tile, stamp % ZP_STAMP_STRIDE * ZP_STAMP_SIDE,
                        stamp / ZP_STAMP_STRIDE * ZP_STAMP_SIDE);
    const float old_nearness = tile->depth[at], epsilon = values->depth.epsilon;
    if (old_nearness > nearness + epsilon ||
        !(nearness - epsilon > old_nearness ||
          zp_tile_test_exactly(tile, values->id, tile->ids[at], (size_t)at, 1)))
        return false;
    tile->depth[at] = nearness;
    tile->ids[at] = values->id;
    tile->colors[at] = values->color;
    return true;
}

/* Doing this for each sample would take longer than drawing it, so it is done now and then. */
static inline void zp_update_farthest(zp_tile *tile)
{
    for (int stamp = 0; stamp < ZP_TILE_STAMPS; stamp++) {
        if (!zp_stamp_is_expanded(tile, stamp))
            continue;
        const float *depths = &tile->depth[(size_t)stamp * ZP_STAMP_SIZE];
        zp_f32v farthest = zp_f32v_load(depths);
        for (int lane = ZP_LANES; lane < ZP_STAMP_SIZE; lane += ZP_LANES)
            farthest = zp_f32v_min(zp_f32v_load(&depths[lane]), farthest);
        tile->farthest[stamp] = zp_f32v_least(farthest);
    }
    tile->unbounded_samples = 0;
}

static __attribute__((noinline)) void zp_fill_sliver(zp_tile *tile, const zp_triangle *triangle,
                                                     const zp_sliver *sliver)
{
    const zp_fill_values values = triangle->values;
    const zp_rect bounds =
        zp_sliver_bounds(sliver, zp_transposed_unless(sliver->steep, triangle->bounds));
    const zp_rect rect = zp_transposed_unless(sliver->steep, bounds);
    if (zp_rect_is_empty(rect) ||
        zp_tile_hides(tile, rect, zp_sliver_nearest(sliver, bounds, &values.depth)))
        return;

    zp_sliver_hits hits;
    memset(hits.inside, 0, sizeof hits.inside);
    if (sliver->steep)
        zp_find_hits(triangle, sliver, true, bounds, &hits);
    else
        zp_find_hits(triangle, sliver, false, bounds, &hits);
    unsigned won = 0;
    for (int word = 0; word < ZP_TILE_SIDE / 64; word++) {
        for (uint64_t left = hits.inside[word]; left; left &= left - 1) {
            const int step = 64 * word + __builtin_ctzll(left);
            won += zp_keep_nearest_sample(tile, hits.places[step], hits.nearness[step], &values);
        }
    }
    tile->samples_written += won;
    tile->unbounded_samples += won;
    if (tile->unbounded_samples > ZP_TILE_SAMPLES / 4)
        zp_update_farthest(tile);
    if (triangle->deferred && won > 0)
        zp_request_shading(tile, values.id, rect);
}

#endif
