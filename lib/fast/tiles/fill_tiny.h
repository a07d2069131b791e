/* Filling a batch's tiny triangles together. A loop for each would spend its time on mispredicted
 * branches, so the stamps that they touch are found side by side and then drawn as one list.
 * Part of draw_kernel.c. */
#ifndef ZP_FAST_TILES_FILL_TINY_H
#define ZP_FAST_TILES_FILL_TINY_H

#include "fast/tiles/batch.h"
#include "fast/tiles/fill.h"

/* What each edge function gains, at most, from the samples in column or row `stamp` of a box. */
ZP_INLINE void zp_best_gains(const zp_batch_ints steps[restrict 3], const int32_t *restrict starts,
                             const int32_t *restrict ends, int stamp,
                             zp_batch_ints gains[restrict 3])
{
    enum { NO_SAMPLE = INT32_MIN / 4 };
    for (int i = 0; i < ZP_BATCH; i++) {
        const int32_t first = stamp == 0 ? starts[i] & 3 : stamp * ZP_STAMP_SIDE;
        const int32_t last =
            ZP_MIN(ends[i] - 1 - (starts[i] & -ZP_STAMP_SIDE), stamp * ZP_STAMP_SIDE + 3);
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++) {
            const uint32_t gain =
                (uint32_t)steps[k][i] * (uint32_t)(steps[k][i] > 0 ? last : first);
            gains[k][i] = first <= last ? (int32_t)gain : NO_SAMPLE;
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

ZP_INLINE unsigned zp_fill_stamp(zp_tile *tile, const zp_batch *batch, int i, int column, int row,
                                 uint32_t id, uint32_t color, bool plain)
{
    const int left = batch->x0[i] & -ZP_STAMP_SIDE, top = batch->y0[i] & -ZP_STAMP_SIDE;
    const size_t at = (size_t)zp_stamp_at(left + column * ZP_STAMP_SIDE, top + row * ZP_STAMP_SIDE);
    const zp_tile_depth depth = zp_batch_depth(batch, i);
    unsigned won = 0;
    for (int lane = 0; lane < ZP_STAMP_SIZE; lane += ZP_LANES) {
        const zp_i32v x = zp_stamp_columns(lane) + column * ZP_STAMP_SIDE,
                      y = zp_stamp_rows(lane) + row * ZP_STAMP_SIDE;
        zp_i32v values[3];
        for (int k = 0; k < 3; k++)
            values[k] = batch->edge_value[k][i] + batch->edge_a[k][i] * x + batch->edge_b[k][i] * y;
        const zp_f32v nearness =
            zp_tile_depth_at(&depth, zp_to_float(x + left), zp_to_float(y + top));
        won += zp_keep_nearest(tile, at + (size_t)lane, zp_edges_cover(values), nearness,
                               depth.epsilon, id, color, plain);
    }
    return won;
}

/* `triangles` has a bit for each to be drawn. */
ZP_INLINE void zp_fill_tiny(zp_tile *tile, const zp_batch *batch, unsigned triangles,
                            const uint32_t *ids, const uint32_t *colors)
{
    const int columns = zp_most_stamps(batch->x0, batch->x1, triangles);
    const int rows = zp_most_stamps(batch->y0, batch->y1, triangles);
    const bool plain = tile->plain;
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

    unsigned winners = 0;
    size_t written = 0;
    for (int row = 0; row < rows; row++) {
        for (uint64_t left = touched[row]; left; left &= left - 1) {
            const unsigned bit = (unsigned)__builtin_ctzll(left), i = bit % ZP_BATCH;
            const unsigned won = zp_fill_stamp(tile, batch, (int)i, (int)(bit / ZP_BATCH), row,
                                               ids[i], colors[i], plain);
            winners |= (won > 0 ? 1u : 0) << i;
            written += won;
        }
    }
    tile->samples_written += written;
    for (; tile->shading_deferred && winners; winners &= winners - 1)
        zp_tile_request_shading(tile, ids[__builtin_ctz(winners)],
                                zp_batch_rect(batch, __builtin_ctz(winners)));
}

#endif
