/* The tuned rasteriser: finds the nearest triangle at every sample.
 *
 * Clusters of triangles are binned into tiles by their boxes. A thread takes a tile, which stays in
 * its cache, and draws the clusters from near to far, so most hidden ones fail a test of their box
 * before a vertex is read. Ties go to the later shape, so this order never shows. */
#ifndef ZP_FAST_TILES_TILES_H
#define ZP_FAST_TILES_TILES_H

#include <stdatomic.h>

#include "core/raster/fill_rule.h"
#include "fast/clusters.h"

enum { ZP_TILE_BITS = 7 };

/* One bit for each row of tiles, as far as a byte goes. */
static inline unsigned char zp_row_bit(int y)
{
    return (unsigned char)(1 << (y >> ZP_TILE_BITS) % 8);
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

    const zp_target *target; /* `image`, `polygons`, `layers` and `stats` are filled */
    /* Or NULL. For each polygon of the mesh, gets the zp_row_bit of the samples that it owns. */
    atomic_uchar *shown;
} zp_raster;

bool zp_rasterize(const zp_raster *raster, zp_error *error);

#endif
