/* Planes through polygons whose corners were rounded. */
#ifndef ZP_CORE_SCENE_TABLES_COPLANAR_H
#define ZP_CORE_SCENE_TABLES_COPLANAR_H

#include <float.h>

#include "core/scene/ranges.h"

/* Some of a scene's polygons. */
typedef struct zp_polygon_list {
    const uint32_t *items;
    size_t count;
} zp_polygon_list;

/* A list without items stands for the first `count` polygons. */
static inline uint32_t zp_listed(zp_polygon_list list, size_t i)
{
    return list.items ? list.items[i] : (uint32_t)i;
}

/* `normal` is its zp_polygon_normal. */
static inline zp_plane zp_plane_with_normal(const zp_scene *scene, const zp_polygon *own,
                                            zp_vec3 normal)
{
    const uint32_t *vertices = zp_polygon_vertices(scene, own);
    const zp_vec3 hub = scene->positions.items[vertices[0]];
    /* Dividing gives all polygons at one level the very same plane. */
    const double length = ZP_MAX(zp_length(normal), DBL_MIN);
    zp_plane plane = {{normal.x / length, normal.y / length, normal.z / length}, hub};
    if (own->corner_count > 3) { /* rounding bends it, so take its middle */
        zp_vec3 sum = {0, 0, 0};
        for (uint32_t i = 1; i < own->corner_count; i++)
            sum = zp_add(sum, zp_sub(scene->positions.items[vertices[i]], hub));
        plane.point = zp_add_scaled(hub, sum, 1.0 / own->corner_count);
    }
    return plane;
}

static inline zp_plane zp_own_plane(const zp_scene *scene, uint32_t polygon)
{
    const zp_polygon *own = &scene->polygons.items[polygon];
    return zp_plane_with_normal(scene, own, zp_polygon_normal(scene, own));
}

/* The distance of the polygon's farthest corner. */
static inline double zp_plane_misfit(const zp_scene *scene, const zp_plane *plane, uint32_t polygon)
{
    const zp_polygon *own = &scene->polygons.items[polygon];
    const uint32_t *vertices = zp_polygon_vertices(scene, own);
    double farthest = 0;
    for (uint32_t i = 0; i < own->corner_count; i++) {
        const double distance = fabs(zp_plane_distance(plane, scene->positions.items[vertices[i]]));
        farthest = ZP_MAX(farthest, distance);
    }
    return farthest;
}

/* The least-squares plane through the corners of all the lists, each polygon weighted by its area.
 */
zp_plane zp_fit_plane(const zp_scene *scene, const zp_polygon_list *lists, size_t list_count);

#endif
