/* The tuned rasteriser: finds the nearest triangle at every sample.
 *
 * Clusters of triangles are binned into tiles by their boxes. A thread takes a tile, which stays in
 * its cache, and draws the clusters from near to far, so most hidden ones fail a test of their box
 * before a vertex is read. Ties go to the later shape, so this order never shows. */
#ifndef ZP_FAST_TILES_TILES_H
#define ZP_FAST_TILES_TILES_H

#include "core/raster/fill_rule.h"
#include "core/scene/ranges.h"
#include "fast/clusters.h"

enum { ZP_TILE_BITS = 7 };

/* A polygon of the mesh that owns samples of a tile, somewhere from row y0 up to y1. */
typedef struct zp_visible_polygon {
    uint32_t polygon;
    int y0, y1;
} zp_visible_polygon;

typedef ZP_ARRAY(zp_visible_polygon) zp_visible_list;

/* Start from {0}, and free it even after a failure. */
typedef struct zp_visible_polygons {
    zp_visible_list *tiles; /* row by row */
    int columns, count;
} zp_visible_polygons;

void zp_visible_polygons_free(zp_visible_polygons *visible);

static inline zp_range zp_tiles_of_rows(const zp_visible_polygons *visible, zp_rect rows)
{
    return (zp_range){(uint32_t)((rows.y0 >> ZP_TILE_BITS) * visible->columns),
                      (uint32_t)((((rows.y1 - 1) >> ZP_TILE_BITS) + 1) * visible->columns)};
}

typedef struct zp_raster {
    const zp_view *view;
    zp_mesh mesh;
    const zp_clusters *clusters; /* of the mesh */
    const uint32_t *polygon_of;  /* for each polygon of the mesh, the scene's; NULL: the same */
    zp_fill_rule rule;

    /* NULL for a z-buffer, which draws the view's sprites too. For a painter, each polygon of the
     * mesh has one priority that stands in for its nearness, and only opaque ones are drawn. */
    const float *priorities;

    const zp_target *target;      /* `image`, `polygons`, `layers` and `stats` are filled */
    zp_visible_polygons *visible; /* is filled, unless it is NULL */
} zp_raster;

bool zp_rasterize(const zp_raster *raster, zp_error *error);

#endif
