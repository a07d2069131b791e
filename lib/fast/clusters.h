/* Convex polygons cut into fans and packed into small groups of neighbouring triangles, so that one
 * bounding box can rule out a whole group, and vector code can set up the rest side by side. */
#ifndef ZP_FAST_CLUSTERS_H
#define ZP_FAST_CLUSTERS_H

#include "core/scene/mesh.h"
#include "core/scene/tables.h"

enum { ZP_CLUSTER_SIZE = 32 };

/* Slots past `count` repeat the last triangle. */
typedef struct zp_cluster {
    uint32_t vertices[3][ZP_CLUSTER_SIZE];
    uint32_t polygons[ZP_CLUSTER_SIZE];
    zp_color colors[ZP_CLUSTER_SIZE];
} zp_cluster;

typedef struct zp_cluster_info {
    zp_vec3 center;
    float reach[3];    /* half the box's size, rounded up */
    uint16_t count;    /* of triangles */
    bool translucent;  /* all its polygons are, or none is */
    bool many_corners; /* some polygon has more than a cluster has triangles */
} zp_cluster_info;

typedef struct zp_clusters {
    zp_table_cost cost;
    zp_cluster *items;
    zp_cluster_info *infos;
    size_t count;
} zp_clusters;

/* A scene's own, kept with its other tables. */
const zp_clusters *zp_scene_clusters(const zp_scene *scene, int threads, zp_error *error);

/* Free with zp_clusters_destroy. */
zp_clusters *zp_clusters_create(const zp_mesh *mesh, int threads, zp_error *error);
void zp_clusters_destroy(zp_clusters *clusters); /* accepts NULL */

void zp_cluster_set_box(zp_cluster_info *info, const zp_box *box);

#endif
