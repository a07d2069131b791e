/* A triangle's edge functions within a part of a tile, where they fit 32 bits. */
#ifndef ZP_FAST_TILES_EDGES_H
#define ZP_FAST_TILES_EDGES_H

#include "core/base/lanes.h"
#include "fast/tiles/tile.h"

/* value + a * x + b * y, for samples counted from the corner of some rectangle. */
typedef struct zp_edge_set {
    int32_t a[3], b[3], value[3];
} zp_edge_set;

typedef enum zp_overlap { ZP_OUTSIDE, ZP_PARTLY, ZP_INSIDE } zp_overlap;

/* Narrows the edges to a block. An edge that misses it is left out. */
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

/* The three functions over the vector that starts at sample `lane` of the first stamp. */
ZP_INLINE void zp_edges_at(const zp_edge_set *edges, int lane, zp_i32v values[3])
{
    for (int i = 0; i < 3; i++)
        values[i] = edges->value[i] + edges->a[i] * zp_stamp_columns(lane) +
                    edges->b[i] * zp_stamp_rows(lane);
}

ZP_INLINE zp_mask zp_edges_cover(const zp_i32v values[3])
{
    return zp_not_negative(values[0] | values[1] | values[2]);
}

#endif
