/* Filling one opaque triangle into a tile. Part of draw_kernel.c. */
#ifndef ZP_FAST_TILES_FILL_H
#define ZP_FAST_TILES_FILL_H

#include "fast/tiles/edges.h"

/* What a triangle writes where it wins. */
typedef struct zp_fill_values {
    zp_tile_depth depth;
    uint32_t id, color;
} zp_fill_values;

/* True if every sample of some stamps is nearer than `nearness`. */
ZP_INLINE bool zp_tile_hides(const zp_tile *tile, zp_rect rect, float nearness)
{
    const int length = ((rect.x1 + 3) / ZP_STAMP_SIDE - rect.x0 / ZP_STAMP_SIDE) * ZP_STAMP_SIZE;
    for (int y = rect.y0 & -ZP_STAMP_SIDE; y < rect.y1; y += ZP_STAMP_SIDE) {
        const float *row = &tile->depth[zp_stamp_at(rect.x0, y)];
        zp_f32v farthest = zp_f32v_load(row);
        for (int at = ZP_LANES; at < length; at += ZP_LANES)
            farthest = zp_f32v_min(zp_f32v_load(&row[at]), farthest);
        if (zp_mask_any((zp_mask)~zp_f32v_above(farthest, zp_f32v_all(nearness))))
            return false;
    }
    return true;
}

/* The z-buffer's whole work for one vector of samples. Returns how many it won. */
ZP_INLINE unsigned zp_keep_nearest(zp_tile *tile, size_t at, zp_mask covered, zp_f32v nearness,
                                   float epsilon, uint32_t id, uint32_t color, bool plain)
{
    const zp_f32v old_nearness = zp_f32v_load(&tile->depth[at]);
    const zp_i32v old_id = zp_i32v_load(&tile->ids[at]);
    const zp_mask wins = zp_wins(tile, at, covered, nearness, epsilon, zp_i32v_all((int32_t)id),
                                 old_nearness, old_id);
    zp_u32v_store(&tile->depth[at], zp_select(wins, (zp_u32v)nearness, (zp_u32v)old_nearness));
    zp_u32v_store(&tile->ids[at], zp_select(wins, zp_u32v_all(id), (zp_u32v)old_id));
    if (plain)
        zp_store_where(wins, &tile->colors[at], zp_u32v_all(color));
    return zp_mask_count(wins);
}

/* For each row of stamps in a block, the columns of stamps from `first` up to `end`. */
typedef struct zp_stamp_runs {
    int32_t first[ZP_TILE_SIDE / ZP_STAMP_SIDE], end[ZP_TILE_SIDE / ZP_STAMP_SIDE];
} zp_stamp_runs;

/* Finds where each edge crosses each row of stamps, erring outwards. */
ZP_INLINE void zp_find_runs(const zp_edge_set *edges, zp_rect rect, zp_stamp_runs *runs)
{
    const float columns = (float)((rect.x1 - rect.x0 + 3) >> 2), margin = 1.0f / 64;
    for (int row = 0; row * ZP_STAMP_SIDE < rect.y1 - rect.y0; row += ZP_LANES) {
        zp_f32v first = zp_f32v_all(0), end = zp_f32v_all(columns);
        for (int i = 0; i < 3; i++) {
            const int32_t a = edges->a[i], b = edges->b[i];
            /* At the best sample of the first stamp in each row. */
            const float best = (float)edges->value[i] + 3 * (float)(ZP_MAX(a, 0) + ZP_MAX(b, 0));
            const float error = 1 + 1e-6f * (fabsf(best) + ZP_TILE_SIDE * fabsf((float)b));
            const zp_f32v value =
                best + error + zp_to_float(zp_lane_numbers() + row) * (float)(b * ZP_STAMP_SIDE);
            const zp_f32v column = value * (a ? -1 / (float)(a * ZP_STAMP_SIDE) : 1);
            const zp_mask rises = zp_i32v_above(zp_i32v_all(a), zp_i32v_all(0));
            first = (zp_f32v)zp_select(rises, (zp_u32v)zp_f32v_max(column + (1 - margin), first),
                                       (zp_u32v)first);
            end = (zp_f32v)zp_select(rises, (zp_u32v)end,
                                     (zp_u32v)zp_f32v_min(a ? column + (1 + margin) : end, end));
        }
        zp_u32v_store(&runs->first[row],
                      (zp_u32v)zp_truncate(zp_f32v_min(first, zp_f32v_all(columns))));
        zp_u32v_store(&runs->end[row], (zp_u32v)zp_truncate(zp_f32v_max(end, zp_f32v_all(0))));
    }
}

/* Returns how many samples it won. `rect` starts on a stamp. Without `runs`, all its stamps are
 * tried, and without `edges`, all their samples are inside. */
ZP_INLINE unsigned zp_fill_stamps(zp_tile *tile, zp_rect rect, const zp_edge_set *edges,
                                  const zp_stamp_runs *runs, const zp_fill_values *given)
{
    const zp_fill_values source = *given;
    const zp_edge_set steps = edges ? *edges : (zp_edge_set){{0}, {0}, {0}};
    const bool plain = tile->plain;
    unsigned won = 0;

    for (int lane = 0; lane < ZP_STAMP_SIZE; lane += ZP_LANES) {
        zp_i32v row_values[3];
        zp_edges_at(&steps, lane, row_values);
        zp_f32v y = zp_to_float(zp_stamp_rows(lane) + rect.y0);
        for (int top = rect.y0, row = 0; top < rect.y1;
             top += ZP_STAMP_SIDE, y += ZP_STAMP_SIDE, row++) {
            const int skipped = runs ? runs->first[row] * ZP_STAMP_SIDE : 0;
            const int right = runs ? rect.x0 + runs->end[row] * ZP_STAMP_SIDE : rect.x1;
            zp_i32v values[3];
            for (int i = 0; i < 3; i++) {
                values[i] = row_values[i] + steps.a[i] * skipped;
                row_values[i] += steps.b[i] * ZP_STAMP_SIDE;
            }
            zp_f32v x = zp_to_float(zp_stamp_columns(lane) + (rect.x0 + skipped));
            size_t at = (size_t)(zp_stamp_at(rect.x0 + skipped, top) + lane);
            for (int left = rect.x0 + skipped; left < right; left += ZP_STAMP_SIDE) {
                won += zp_keep_nearest(tile, at, edges ? zp_edges_cover(values) : zp_mask_all(),
                                       zp_tile_depth_at(&source.depth, x, y), source.depth.epsilon,
                                       source.id, source.color, plain);
                for (int i = 0; i < 3; i++)
                    values[i] += steps.a[i] * ZP_STAMP_SIDE;
                x += ZP_STAMP_SIDE;
                at += ZP_STAMP_SIZE;
            }
        }
    }
    return won;
}

ZP_INLINE void zp_tile_request_shading(zp_tile *tile, uint32_t shape, zp_rect rect)
{
    const zp_shading_request request = {shape, (uint8_t)rect.x0, (uint8_t)rect.y0, (uint8_t)rect.x1,
                                        (uint8_t)rect.y1};
    tile->failed |= !ZP_PUSH(tile->requests, request, tile->error);
}

ZP_INLINE void zp_tile_record(zp_tile *tile, uint32_t shape, zp_rect rect, unsigned won)
{
    tile->samples_written += won;
    if (tile->shading_deferred && won > 0)
        zp_tile_request_shading(tile, shape, rect);
}

/* Any triangle, of any size. */
static inline void zp_fill_triangle(zp_tile *tile, const zp_triangle *triangle)
{
    const zp_fill_values source = {triangle->depth, triangle->id, triangle->color};
    const zp_rect all = zp_whole_stamps(triangle->bounds);
    zp_wide_edges wide;
    if (!zp_find_wide_edges(triangle->corners, tile->raster->rule, &wide))
        return;

    /* Edge functions must stay within 32 bits over a block. */
    int32_t steepest = 0;
    for (int i = 0; i < 3; i++)
        steepest |= abs(wide.a[i]) + abs(wide.b[i]);
    const int side = steepest < INT32_MAX / 2 / ZP_TILE_SIDE ? ZP_TILE_SIDE : ZP_BLOCK_SIDE;

    unsigned won = 0;
    for (int y = all.y0; y < all.y1; y += side) {
        for (int x = all.x0; x < all.x1; x += side) {
            const zp_rect block = {x, y, ZP_MIN(x + side, all.x1), ZP_MIN(y + side, all.y1)};
            zp_edge_set edges;
            zp_stamp_runs runs;
            const zp_overlap overlap = zp_edges_in_block(&wide, block, &edges);
            if (overlap == ZP_INSIDE) {
                won += zp_fill_stamps(tile, block, NULL, NULL, &source);
            } else if (overlap == ZP_PARTLY) {
                zp_find_runs(&edges, block, &runs);
                won += zp_fill_stamps(tile, block, &edges, &runs, &source);
            }
        }
    }
    zp_tile_record(tile, triangle->id, all, won);
}

#endif
