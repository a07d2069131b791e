/* How far a vertex may be from where its author meant it to be. Every tolerance that decides
 * visibility comes from here, so it depends on the things compared and on nothing else. */
#ifndef ZP_CORE_SCENE_ROUNDING_H
#define ZP_CORE_SCENE_ROUNDING_H

#include <float.h>

#include "core/scene/ranges.h"

/* What a few steps of double precision lose, as a share of the numbers involved. */
#define ZP_ARITHMETIC_ERROR (8 * DBL_EPSILON)

/* A gap below this share of a polygon's size is lost when its plane is worked out and projected. */
#define ZP_SMALLEST_GAP 1e-11

/* The most that their files' rounding can have moved any of these vertices along `direction`, which
 * has length 1. */
double zp_rounding_along(const zp_scene *scene, const uint32_t *vertices, size_t count,
                         zp_vec3 direction);

/* The same for double precision itself, in any direction. */
double zp_arithmetic_error(const zp_scene *scene, const uint32_t *vertices, size_t count);

/* Both together, across a polygon's plane. One that is level along an axis has only that coordinate
 * to get wrong, however wide it is. */
typedef struct zp_plane_error {
    double rounding, arithmetic;
    int level_axis; /* or -1 */
} zp_plane_error;

/* For a caller that has the polygon's bounds already. */
void zp_find_plane_error(const zp_scene *scene, const zp_polygon *polygon, const zp_box *bounds,
                         const zp_vec3 *normal, zp_plane_error *error);

static inline zp_plane_error zp_polygon_plane_error(const zp_scene *scene, uint32_t polygon,
                                                    zp_vec3 normal)
{
    const zp_box bounds = zp_polygon_bounds(scene, polygon);
    zp_plane_error error;
    zp_find_plane_error(scene, &scene->polygons.items[polygon], &bounds, &normal, &error);
    return error;
}

#endif
