/* Finding the cells of a map that lie near a segment. */
#ifndef ZP_VECTOR_VISIBLE_CELL_INDEX_H
#define ZP_VECTOR_VISIBLE_CELL_INDEX_H

#include "vector/visible/map.h"

enum { ZP_CELL_INDEX_LEVELS = 17 };

/* An upright box, and a strip at any angle. The box alone would be far too large for slivers. */
typedef struct zp_cell_bounds {
    zp_extent box;
    zp_vec2 across; /* the strip's unit normal */
    zp_interval strip;
} zp_cell_bounds;

/* Bounds round the cells, then round every four of those, and so on. Start from {0}. */
typedef struct zp_cell_index {
    uint32_t *cells; /* along a space-filling curve */
    zp_cell_bounds *boxes;
    size_t starts[ZP_CELL_INDEX_LEVELS + 1]; /* of each level in `boxes` */
    int levels;
} zp_cell_index;

/* Free `cells` and `boxes` even after a failure. */
bool zp_cell_index_build(zp_cell_index *index, const zp_map *map, zp_error *error);

/* Replaces `found` with at least the cells that come within `reach` of a segment. */
bool zp_cells_near(const zp_cell_index *index, zp_vec2 from, zp_vec2 to, double reach,
                   zp_index_array *found, zp_error *error);

#endif
