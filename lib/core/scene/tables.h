/* Tables derived from a scene. Each is built when it is first asked for, under a lock, and then
 * shared by all renderers until the scene changes; after a move, ask again, and only what the move
 * touched is redone. The scene owns them. NULL is a failure. */
#ifndef ZP_CORE_SCENE_TABLES_H
#define ZP_CORE_SCENE_TABLES_H

#include "core/scene/scene.h"

/* What a table cost, so that each renderer that uses it can report it. */
typedef struct zp_table_cost {
    double ms;
    size_t bytes;
} zp_table_cost;

typedef struct zp_shared_plane {
    zp_plane plane; /* its normal may point to either side of a polygon */
    double misfit;  /* how far the farthest corner of its polygons is from it */
} zp_shared_plane;

/* Polygons that tie (see ties/rule.h) share a plane, and take their depths from it. Polygons that
 * only lie side by side in one may or may not. */
typedef struct zp_shared_planes {
    zp_table_cost cost;
    uint32_t *plane_of; /* for each polygon: an index into `planes`, or ZP_NONE */
    zp_shared_plane *planes;
    size_t count;
    double largest_misfit; /* no plane's is larger */
} zp_shared_planes;

const zp_shared_planes *zp_scene_shared_planes(const zp_scene *scene, int threads, zp_error *error);

/* The shared plane, or else the polygon's own. */
zp_plane zp_polygon_plane(const zp_scene *scene, const zp_shared_planes *shared, uint32_t polygon);

/* How far the polygon's farthest corner is from that plane. */
double zp_polygon_misfit(const zp_scene *scene, const zp_shared_planes *shared, uint32_t polygon);

/* An object that has been moved is welded only within itself. */
typedef struct zp_welds {
    zp_table_cost cost;
    uint32_t *first_at; /* for each vertex: the first vertex at exactly the same place */
} zp_welds;

const zp_welds *zp_scene_welds(const zp_scene *scene, int threads, zp_error *error);

/* A unit normal for every corner, on the front of its polygon: the one given, or else the mean of
 * the faces that meet there without a crease. */
typedef struct zp_smooth_normals {
    zp_table_cost cost;
    zp_float3 *of_corner;
} zp_smooth_normals;

const zp_smooth_normals *zp_scene_smooth_normals(const zp_scene *scene, int threads,
                                                 zp_error *error);

/* An edge of the faces as they were given; never a diagonal. Listed once, however many share it. */
typedef struct zp_edge {
    uint32_t from, to;    /* vertices, in the direction of polygons[0] */
    uint32_t polygons[2]; /* the second is ZP_NONE unless exactly two meet here */
    bool same_direction;  /* both run from `from` to `to`, so their fronts disagree */
} zp_edge;

typedef struct zp_edges {
    zp_table_cost cost;
    zp_edge *items; /* in the order of polygons[0] */
    size_t count;
} zp_edges;

const zp_edges *zp_scene_edges(const zp_scene *scene, int threads, zp_error *error);

/* A mark lies on a polygon, or close to it for the polygon's size. */
typedef struct zp_contact {
    uint32_t polygon;
    float lowest, highest; /* over the front of its own plane */
    bool within_rounding;  /* which explains both */
} zp_contact;

/* The polygons on which each mark lies. Mark i has entries starts[i] up to starts[i + 1], in
 * ascending order. */
typedef struct zp_host_polygons {
    zp_table_cost cost;
    uint32_t *starts;
    zp_contact *contacts;
} zp_host_polygons;

const zp_host_polygons *zp_scene_host_polygons(const zp_scene *scene, int threads, zp_error *error);

#endif
