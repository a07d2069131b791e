/* Setting up triangles one at a time, for the whole screen. A cluster that spans many tiles or
 * needs clipping is set up when a thread first finds that it may show, and is then kept. */
#ifndef ZP_FAST_TILES_TRIANGLE_SETUP_H
#define ZP_FAST_TILES_TRIANGLE_SETUP_H

#include "fast/tiles/tiles.h"

#include "core/scene/ranges.h"

/* Edge functions (Pineda, 1988): sample (x, y) is inside a triangle if none of the three
 * value + a * x + b * y is negative. */
typedef struct zp_wide_edges {
    int32_t a[3], b[3];
    int64_t value[3];
} zp_wide_edges;

/* Whether a sample exactly on an edge is inside; a and b point inwards. */
static inline int32_t zp_edge_keeps_ties(int32_t a, int32_t b, zp_fill_rule rule)
{
    return ((rule == ZP_RULE_TOP_LEFT ? a : -a) > 0) | ((a == 0) & (b > 0));
}

/* False if the triangle has no area. */
static inline bool zp_find_wide_edges(const zp_fixed corners[3], zp_fill_rule rule,
                                      zp_wide_edges *edges)
{
    const int64_t area = (int64_t)(corners[1].x - corners[0].x) * (corners[2].y - corners[0].y) -
                         (int64_t)(corners[2].x - corners[0].x) * (corners[1].y - corners[0].y);
    const int32_t inwards = area < 0 ? -1 : 1;
    for (int i = 0; i < 3; i++) {
        const zp_fixed from = corners[i], to = corners[i == 2 ? 0 : i + 1];
        const int32_t a = edges->a[i] = (from.y - to.y) * inwards;
        const int32_t b = edges->b[i] = (to.x - from.x) * inwards;
        /* Samples are 256 apart, so the low bits can go without changing any sign. */
        edges->value[i] =
            (-(int64_t)a * from.x - (int64_t)b * from.y - 1 + zp_edge_keeps_ties(a, b, rule)) >>
            ZP_SUBSAMPLE_BITS;
    }
    return area != 0;
}

/* What is the same for all the triangles of a shape. */
typedef struct zp_shape_setup {
    zp_depth_plane depth;
    uint32_t id, color;
    bool deferred; /* `color` is not final */
} zp_shape_setup;

typedef struct zp_screen_triangle {
    zp_rect bounds;
    zp_wide_edges edges;
    zp_shape_setup shape;
} zp_screen_triangle;

typedef struct zp_screen_cluster {
    zp_rect bounds;
    zp_range triangles; /* near to far */
} zp_screen_cluster;

/* One thread's. Start from {.raster = raster}. */
typedef struct zp_triangle_setup {
    const zp_raster *raster;
    uint32_t *cluster_after; /* for each of the raster's: its entry in `clusters` plus 1, or 0 */
    ZP_ARRAY(zp_screen_cluster) clusters;
    ZP_ARRAY(zp_screen_triangle) triangles;

    /* These take as long to find as the polygon has corners, and it has as many triangles. An entry
     * holds shape n as n + 1, at n modulo their count. */
    struct {
        uint32_t shape_after;
        zp_depth_plane depth;
    } depths[64];
    struct {
        uint32_t shape_after;
        zp_shape_setup setup;
        bool culled, edge_on_known, edge_on;
    } last;
} zp_triangle_setup;

void zp_triangle_setup_free(zp_triangle_setup *setup);

zp_depth_plane zp_setup_depth(zp_triangle_setup *setup, uint32_t shape);

/* Valid until the next call. NULL is a failure. */
const zp_screen_cluster *zp_set_up_cluster(zp_triangle_setup *setup, uint32_t cluster,
                                           zp_error *error);

/* Returns how many triangles it wrote; `triangles` has room for ZP_MAX_SPRITE_CORNERS. */
size_t zp_set_up_sprite(const zp_raster *raster, uint32_t shape, zp_screen_triangle *triangles);

#endif
