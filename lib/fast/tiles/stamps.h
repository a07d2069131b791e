/* A tile's stamps of 4 x 4 samples.
 *
 * Each knows its farthest nearness, so one number can tell that it hides a triangle (hierarchical
 * z). While one triangle, or the background, has all of it, it is compressed: it holds only that
 * one's plane. It is expanded into samples when an edge first crosses it. */
#ifndef ZP_FAST_TILES_STAMPS_H
#define ZP_FAST_TILES_STAMPS_H

#include "core/base/lanes.h"
#include "fast/tiles/tile.h"

enum { ZP_STAMP_VECTORS = ZP_STAMP_SIZE / ZP_LANES };

ZP_INLINE zp_f32v zp_tile_depth_at(const zp_tile_depth *depth, zp_f32v x, zp_f32v y)
{
    return zp_f32v_min(depth->a * x + (depth->b * y + depth->c), zp_f32v_all(depth->limit));
}

/* x and y, as pairs, of the vector that starts at sample `lane` of the stamp at `corner`. */
ZP_INLINE zp_i32v zp_stamp_places(int32_t corner, int lane)
{
    return (zp_stamp_columns(lane) | zp_stamp_rows(lane) << 16) + corner;
}

ZP_INLINE zp_f32v zp_depth_at_places(const zp_tile_depth *depth, zp_i32v places)
{
    return zp_tile_depth_at(depth, zp_to_float(places & UINT16_MAX), zp_to_float(places >> 16));
}

/* The same, in the stamp whose first sample is (x, y). */
ZP_INLINE zp_f32v zp_depth_in_stamp(const zp_tile_depth *depth, int x, int y, int lane)
{
    return zp_depth_at_places(depth, zp_stamp_places(zp_pair_of(x, y), lane));
}

/* Grows a rectangle to whole stamps. */
ZP_INLINE zp_rect zp_whole_stamps(zp_rect rect)
{
    return (zp_rect){rect.x0 & -ZP_STAMP_SIDE, rect.y0 & -ZP_STAMP_SIDE,
                     (rect.x1 + ZP_STAMP_SIDE - 1) & -ZP_STAMP_SIDE,
                     (rect.y1 + ZP_STAMP_SIDE - 1) & -ZP_STAMP_SIDE};
}

ZP_INLINE bool zp_stamp_is_expanded(const zp_tile *tile, int stamp)
{
    return tile->nearest[stamp] == INFINITY;
}

ZP_INLINE const uint32_t *zp_stamp_ids(const zp_tile *tile, int stamp)
{
    const uint32_t *shared = tile->compressed.items[tile->owners[stamp]].ids;
    return zp_stamp_is_expanded(tile, stamp) ? &tile->ids[(size_t)stamp * ZP_STAMP_SIZE] : shared;
}

ZP_INLINE const uint32_t *zp_stamp_colors(const zp_tile *tile, int stamp)
{
    const uint32_t *shared = tile->compressed.items[tile->owners[stamp]].colors;
    return zp_stamp_is_expanded(tile, stamp) ? &tile->colors[(size_t)stamp * ZP_STAMP_SIZE]
                                             : shared;
}

/* (x, y) is its first sample. */
ZP_INLINE void zp_expand_stamp(zp_tile *tile, int x, int y)
{
    const int stamp = zp_stamp_of(x, y);
    const zp_compressed_stamp *from = &tile->compressed.items[tile->owners[stamp]];
    const zp_tile_depth depth = from->depth;
    const zp_u32v id = zp_u32v_load(from->ids), color = zp_u32v_load(from->colors);
    for (int lane = 0; lane < ZP_STAMP_SIZE; lane += ZP_LANES) {
        const int at = stamp * ZP_STAMP_SIZE + lane;
        zp_u32v_store(&tile->depth[at], (zp_u32v)zp_depth_in_stamp(&depth, x, y, lane));
        zp_u32v_store(&tile->ids[at], id);
        zp_u32v_store(&tile->colors[at], color);
    }
    tile->nearest[stamp] = INFINITY;
}

ZP_INLINE void zp_expand_stamps(zp_tile *tile, zp_rect rect)
{
    for (int y = rect.y0 & -ZP_STAMP_SIDE; y < rect.y1; y += ZP_STAMP_SIDE)
        for (int x = rect.x0 & -ZP_STAMP_SIDE; x < rect.x1; x += ZP_STAMP_SIDE)
            if (!zp_stamp_is_expanded(tile, zp_stamp_of(x, y)))
                zp_expand_stamp(tile, x, y);
}

/* Writes the next entry of `compressed`, which has room for it. */
ZP_INLINE void zp_add_compressed(zp_tile *tile, const zp_fill_values *values)
{
    zp_compressed_stamp *added = &tile->compressed.items[tile->compressed.count++];
    for (int lane = 0; lane < ZP_STAMP_SIZE; lane += ZP_LANES) {
        zp_u32v_store(&added->ids[lane], zp_u32v_all(values->id));
        zp_u32v_store(&added->colors[lane], zp_u32v_all(values->color));
    }
    added->depth = values->depth;
}

/* True if every sample of the stamps under a rectangle is nearer than `nearness`. */
ZP_INLINE bool zp_tile_hides(const zp_tile *tile, zp_rect rect, float nearness)
{
    const int first = rect.x0 >> 2, end = (rect.x1 + 3) >> 2;
    for (int column = first; column < end; column += ZP_LANES) {
        zp_f32v farthest = zp_f32v_all(INFINITY);
        for (int row = rect.y0 >> 2; row < (rect.y1 + 3) >> 2; row++)
            farthest = zp_f32v_min(zp_f32v_load(&tile->farthest[row * ZP_STAMP_STRIDE + column]),
                                   farthest);
        const zp_mask within = zp_i32v_above(zp_i32v_all(end - column), zp_lane_numbers());
        if (zp_mask_any(within & (zp_mask)~zp_f32v_above(farthest, zp_f32v_all(nearness))))
            return false;
    }
    return true;
}

#endif
