/* Filling a batch's tiny triangles together. A loop for each would spend its time on mispredicted
 * branches, so the stamps that they touch are found side by side and then drawn as one list.
 * Part of draw_kernel.c. */
#ifndef ZP_FAST_TILES_FILL_TINY_H
#define ZP_FAST_TILES_FILL_TINY_H

#include "fast/tiles/batch.h"
#include "fast/tiles/depth_test.h"

/* What each edge function gains, at most, from the samples in column or row `stamp` of a box. */
ZP_INLINE void zp_best_gains(const zp_batch_ints steps[3], const int32_t *starts,
                             const int32_t *ends, int stamp, zp_batch_ints gains[3])
{
    enum { NO_SAMPLE = INT32_MIN / 4 };
    for (int i = 0; i < ZP_BATCH; i += ZP_LANES) {
        const zp_i32v start = zp_i32v_load(&starts[i]);
        const zp_i32v side = (start & -ZP_STAMP_SIDE) + stamp * ZP_STAMP_SIDE;
        const zp_i32v first = stamp == 0 ? start : side;
        const zp_i32v last = zp_i32v_min(zp_i32v_load(&ends[i]) - 1, side + (ZP_STAMP_SIDE - 1));
        const zp_mask past = zp_i32v_above(first, last);
        for (int k = 0; k < 3; k++) {
            const zp_i32v step = zp_i32v_load(&steps[k][i]);
            const zp_u32v best = zp_select(zp_not_negative(step), (zp_u32v)last, (zp_u32v)first);
            zp_u32v_store(&gains[k][i],
                          zp_select(past, (zp_u32v)zp_i32v_all(NO_SAMPLE), (zp_u32v)step * best));
        }
    }
}

ZP_INLINE unsigned zp_may_touch(const zp_batch *batch, const zp_batch_ints across[3],
                                const zp_batch_ints down[3])
{
    unsigned bits = 0;
    for (int i = 0; i < ZP_BATCH; i += ZP_LANES) {
        zp_i32v best[3];
        for (int k = 0; k < 3; k++)
            best[k] = (zp_i32v)(zp_u32v_load(&batch->edge_value[k][i]) +
                                zp_u32v_load(&across[k][i]) + zp_u32v_load(&down[k][i]));
        bits |= zp_mask_bits(zp_edges_cover(best)) << i;
    }
    return bits;
}

/* How many stamps the largest of some triangles spans along one axis. */
ZP_INLINE int zp_most_stamps(const int32_t *restrict starts, const int32_t *restrict ends,
                             unsigned triangles)
{
    int most = 1;
    for (int stamps = 1; stamps < ZP_TINY_STAMPS; stamps++) {
        unsigned longer = 0;
        for (int i = 0; i < ZP_BATCH; i += ZP_LANES) {
            const zp_i32v reach =
                zp_i32v_load(&ends[i]) - (zp_i32v_load(&starts[i]) & -ZP_STAMP_SIDE);
            longer |= zp_mask_bits(zp_i32v_above(reach, zp_i32v_all(stamps * ZP_STAMP_SIDE))) << i;
        }
        most += (longer & triangles) != 0;
    }
    return most;
}

/* One triangle of the batch on one stamp. */
typedef struct zp_visit {
    int32_t corner, stamp, triangle; /* the first is a zp_pair_of(x, y) */
} zp_visit;

enum { ZP_MAX_VISITS = ZP_BATCH * ZP_TINY_STAMPS * ZP_TINY_STAMPS };

/* Lists the stamps that each triangle may show in, and expands them. */
ZP_INLINE size_t zp_list_visits(zp_tile *tile, const zp_batch *batch, unsigned triangles,
                                zp_visit *restrict visits)
{
    const int columns = zp_most_stamps(batch->x0, batch->x1, triangles);
    const int rows = zp_most_stamps(batch->y0, batch->y1, triangles);
    _Alignas(64) zp_batch_ints across[ZP_TINY_STAMPS][3], down[3];
    for (int column = 0; column < columns; column++)
        zp_best_gains(batch->edge_a, batch->x0, batch->x1, column, across[column]);

    uint64_t touched[ZP_TINY_STAMPS] = {0}; /* for each row, a bit for each column and triangle */
    for (int row = 0; row < rows; row++) {
        zp_best_gains(batch->edge_b, batch->y0, batch->y1, row, down);
        for (int column = 0; column < columns; column++)
            touched[row] |= (uint64_t)(zp_may_touch(batch, across[column], down) & triangles)
                            << column * ZP_BATCH;
    }

    /* Both lists are always written and only sometimes grow, so there is no branch to guess. */
    int32_t compressed[ZP_MAX_VISITS];
    size_t count = 0, compressed_count = 0;
    for (int row = 0; row < rows; row++) {
        for (uint64_t left = touched[row]; left; left &= left - 1) {
            const int bit = __builtin_ctzll(left), i = bit % ZP_BATCH, column = bit / ZP_BATCH;
            const int32_t corner = batch->first_corner[i] + zp_pair_of(column, row) * ZP_STAMP_SIDE;
            const int32_t stamp = batch->first_stamp[i] + row * ZP_STAMP_STRIDE + column;
            visits[count] = (zp_visit){corner, stamp, i};
            count += tile->farthest[stamp] > batch->limit[i] ? 0 : 1;
            compressed[compressed_count] = corner;
            compressed_count += !zp_stamp_is_expanded(tile, stamp);
            tile->nearest[stamp] = INFINITY;
        }
    }
    for (size_t i = 0; i < compressed_count; i++)
        zp_expand_stamp(tile, compressed[i] & UINT16_MAX, compressed[i] >> 16);
    return count;
}

ZP_INLINE unsigned zp_fill_stamp(zp_tile *tile, const zp_batch *batch, const zp_visit *visit,
                                 const zp_fill_values *values, bool plain)
{
    const size_t i = (size_t)visit->triangle;
    zp_mask covered[ZP_STAMP_VECTORS];
    zp_f32v nearness[ZP_STAMP_VECTORS];
    for (int lane = 0; lane < ZP_STAMP_SIZE; lane += ZP_LANES) {
        const zp_i32v places = zp_stamp_places(visit->corner, lane);
        zp_i32v edges[3];
        for (int k = 0; k < 3; k++)
            edges[k] =
                batch->edge_value[k][i] + zp_dot_pairs(zp_i32v_all(batch->edge_pair[k][i]), places);
        covered[lane / ZP_LANES] = zp_edges_cover(edges);
        nearness[lane / ZP_LANES] = zp_depth_at_places(&values->depth, places);
    }
    return zp_keep_nearest(tile, (size_t)visit->stamp, covered, nearness, values, plain);
}

/* `triangles` has a bit for each to be drawn. */
static __attribute__((noinline)) void zp_fill_tiny(zp_tile *tile, const zp_batch *restrict batch,
                                                   unsigned triangles, const uint32_t *ids,
                                                   const uint32_t *colors)
{
    zp_visit visits[ZP_MAX_VISITS];
    const size_t count = zp_list_visits(tile, batch, triangles, visits);
    const bool plain = tile->plain;
    unsigned winners = 0;
    size_t written = 0;
    for (size_t n = 0; n < count; n++) {
        const int i = visits[n].triangle & (ZP_BATCH - 1);
        const zp_fill_values values = {zp_batch_depth(batch, i), ids[i], colors[i]};
        const unsigned won = zp_fill_stamp(tile, batch, &visits[n], &values, plain);
        winners |= (won > 0 ? 1u : 0) << i;
        written += won;
    }
    tile->samples_written += written;
    for (; tile->shading_deferred && winners; winners &= winners - 1)
        zp_request_shading(tile, ids[__builtin_ctz(winners)],
                           zp_batch_rect(batch, __builtin_ctz(winners)));
}

#endif
