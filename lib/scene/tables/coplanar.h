/* Planes through polygons whose corners were rounded, and whether two polygons overlap in one. */
#ifndef ZP_SCENE_TABLES_COPLANAR_H
#define ZP_SCENE_TABLES_COPLANAR_H

#include "scene/ranges.h"

/* Some of a scene's polygons. */
typedef struct zp_polygon_list {
    const uint32_t *items;
    size_t count;
} zp_polygon_list;

/* How far a polygon may be from a plane that it lies in. A small one is held to its own size, or a
 * card would sink into a ground that is wide enough. */
static inline double zp_flatness_tolerance(double scene_tolerance, double diameter)
{
    return ZP_MIN(scene_tolerance, 5e-3 * diameter);
}

double zp_polygon_tolerance(const zp_scene *scene, uint32_t polygon, double scene_tolerance);

zp_plane zp_own_plane(const zp_scene *scene, uint32_t polygon);

/* The distance of the polygon's farthest corner. */
double zp_plane_misfit(const zp_scene *scene, const zp_plane *plane, uint32_t polygon);

/* The least-squares plane through the corners of all the lists, each polygon weighted by its area.
 */
zp_plane zp_fit_plane(const zp_scene *scene, const zp_polygon_list *lists, size_t list_count);

/* Do they all lie in one plane, to within the tolerance of the smallest? It goes in `plane`. */
bool zp_are_coplanar(const zp_scene *scene, const zp_polygon_list *lists, size_t list_count,
                     double scene_tolerance, zp_plane *plane);

/* Do two polygons lie in one plane and cover some of the same area? Touching does not count. */
bool zp_overlap_in_plane(const zp_scene *scene, uint32_t polygon, uint32_t other,
                         double scene_tolerance);

#endif
