/* A bounding-volume hierarchy over a scene's polygons (Rubin and Whitted, 1980). */
#ifndef ZP_CORE_BVH_BVH_H
#define ZP_CORE_BVH_BVH_H

#include "core/scene/tables.h"

/* A polygon's depth comes from its plane, which misses its corners a little. Seen aslant, that
 * counts many times over in depth: up to this many are allowed for. */
#define ZP_GRAZING_FACTOR 1024.0

typedef struct zp_bvh_node {
    zp_box box;
    double misfit;  /* the largest of its polygons' */
    uint32_t first; /* of its two children or, in a leaf, of its entries in `polygons` */
    uint32_t count; /* 0 unless it is a leaf */
} zp_bvh_node;

typedef struct zp_bvh {
    zp_table_cost cost;
    ZP_ARRAY(zp_bvh_node) nodes; /* the root first; none if there are no polygons */
    uint32_t *polygons;
    double *misfits; /* for each polygon: how far its plane may be from its corners */
} zp_bvh;

/* One of the scene's tables: see scene/tables.h. */
const zp_bvh *zp_scene_bvh(const zp_scene *scene, int threads, zp_error *error);

#endif
