/* What shows where, found by geometry and not by sampling: the picture, cut into convex cells that
 * each show one stack of pieces. */
#ifndef ZP_VECTOR_VISIBLE_MAP_H
#define ZP_VECTOR_VISIBLE_MAP_H

#include "core/view/draw_list.h"
#include "vector/visible/convex.h"

/* Glass that lets less than this through hides what is behind it: half of one step in 255. */
#define ZP_MIN_TRANSMITTANCE (1.0f / 512)

/* Its layers are pieces, the nearest first. It has none where the background shows. */
typedef struct zp_cell {
    zp_convex outline;
    uint32_t first_layer, layer_count;
} zp_cell;

/* Start from {0}. */
typedef struct zp_map {
    ZP_ARRAY(zp_cell) cells;
    zp_corner_array corners;
    zp_index_array layers;
    size_t steps;        /* a measure of the work that it took */
    bool gave_up;        /* and so is incomplete */
    uint32_t line_count; /* names from here on are free, up to 2^31 */
} zp_map;

typedef struct zp_map_desc {
    const zp_draw_list *list;   /* in painting order */
    const float *transmittance; /* the most light that each piece lets through */
    /* NULL, or each piece's. These then decide, and the list need only be in the order of `limit`,
     * rounded to a float. */
    const zp_depth_plane *depths;
    int width, height;
    int threads; /* never changes the map */
    /* Long slivers that are stacked by depth cut each other to bits before the nearest are known.
     * With this, the work is then given up, so that the caller can find a true order. */
    bool may_give_up;
} zp_map_desc;

/* Free the map even after a failure. */
bool zp_map_build(zp_map *map, const zp_map_desc *desc, zp_error *error);
void zp_map_free(zp_map *map);

static inline const zp_corner *zp_cell_corners(const zp_map *map, const zp_cell *cell)
{
    return &map->corners.items[cell->outline.first];
}

static inline zp_vec2 zp_cell_middle(const zp_map *map, const zp_cell *cell)
{
    return zp_convex_middle(zp_cell_corners(map, cell), cell->outline.count);
}

typedef struct zp_border {
    const zp_cell *cells[2];
    zp_vec2 from, to;
} zp_border;

typedef bool zp_border_visitor(void *user, const zp_border *border, zp_error *error);

/* Visits each border between two cells that both show something. */
bool zp_visit_borders(const zp_map *map, zp_border_visitor *visit, void *user, zp_error *error);

#endif
