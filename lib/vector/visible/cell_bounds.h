/* A bound round one cell or many: an upright box, and a wedge at any angle. The box alone would be
 * far too large for slivers, and a strip with parallel sides too wide at their tips. */
#ifndef ZP_VECTOR_VISIBLE_CELL_BOUNDS_H
#define ZP_VECTOR_VISIBLE_CELL_BOUNDS_H

#include "vector/visible/convex.h"

enum { ZP_CELL_FAN_OUT = 4 }; /* the most bounds that unite at once */

typedef struct zp_cell_bounds {
    zp_extent box;
    zp_half_plane sides[2]; /* with unit normals, in roughly opposite directions */
} zp_cell_bounds;

/* The corners of a cell that is grown by `reach` go farther than its sides. */
static inline double zp_wedge_reach(double reach)
{
    return 2 * reach + ZP_ON_LINE;
}

zp_cell_bounds zp_cell_bounds_of(const zp_corner *corners, size_t count);
zp_cell_bounds zp_cell_bounds_unite(const zp_cell_bounds *parts, size_t count);

/* Those of the part of its wedge that its box can reach. */
void zp_cell_bounds_corners(const zp_cell_bounds *bounds, zp_corner corners[4]);

/* Narrows part of a segment to at least what is within `reach`. False if nothing is. */
static inline bool zp_cell_bounds_trim(const zp_cell_bounds *bounds, double reach, zp_vec2 from,
                                       zp_vec2 to, zp_interval *part)
{
    for (const zp_half_plane *side = bounds->sides; side < bounds->sides + 2; side++)
        zp_interval_keep_positive(part, zp_half_plane_at(*side, from) + zp_wedge_reach(reach),
                                  zp_half_plane_at(*side, to) + zp_wedge_reach(reach));
    return part->start <= part->end &&
           zp_extent_trim(zp_extent_grown(bounds->box, reach), from, to, part);
}

#endif
