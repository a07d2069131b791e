/* Where the cells of a map touch each other. */
#ifndef ZP_VECTOR_VISIBLE_BORDERS_H
#define ZP_VECTOR_VISIBLE_BORDERS_H

#include "vector/visible/map.h"

typedef struct zp_border {
    const zp_cell *cells[2];
    zp_vec2 from, to;
} zp_border;

typedef bool zp_border_visitor(void *user, const zp_border *border, zp_error *error);

/* Visits each border between two cells that both show something. */
bool zp_visit_borders(const zp_map *map, zp_border_visitor *visit, void *user, zp_error *error);

#endif
