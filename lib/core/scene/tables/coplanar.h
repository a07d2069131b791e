/* Planes through polygons whose corners were rounded. */
#ifndef ZP_CORE_SCENE_TABLES_COPLANAR_H
#define ZP_CORE_SCENE_TABLES_COPLANAR_H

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

zp_plane zp_own_plane(const zp_scene *scene, uint32_t polygon);

/* The distance of the polygon's farthest corner. */
double zp_plane_misfit(const zp_scene *scene, const zp_plane *plane, uint32_t polygon);

/* The least-squares plane through the corners of all the lists, each polygon weighted by its area.
 */
zp_plane zp_fit_plane(const zp_scene *scene, const zp_polygon_list *lists, size_t list_count);

#endif
