/* Finding the cells of a map that lie near a segment. */
#ifndef ZP_VECTOR_VISIBLE_CELL_INDEX_H
#define ZP_VECTOR_VISIBLE_CELL_INDEX_H

#include "vector/visible/cell_bounds.h"
#include "vector/visible/map.h"

enum { ZP_CELL_INDEX_LEVELS = 17 };

/* Bounds round the cells, then round every four of those, and so on. Start from {0}. */
typedef struct zp_cell_index {
    uint32_t *cells; /* along a space-filling curve */
    zp_cell_bounds *boxes;
    size_t starts[ZP_CELL_INDEX_LEVELS + 1]; /* of each level in `boxes` */
    int levels;
} zp_cell_index;

/* Free `cells` and `boxes` even after a failure. */
bool zp_cell_index_build(zp_cell_index *index, const zp_map *map, int threads, zp_error *error);

/* Adds to `found` at least the cells that come within `reach` of a segment. It stops once
 * that holds `enough`. */
bool zp_cells_near(const zp_cell_index *index, zp_vec2 from, zp_vec2 to, double reach,
                   size_t enough, zp_index_array *found, zp_error *error);

#endif
