/* The one plane that a set of tied polygons shares. */
#ifndef ZP_CORE_SCENE_TIES_SET_PLANE_H
#define ZP_CORE_SCENE_TIES_SET_PLANE_H

#include "core/scene/tables.h"

/* Ties can chain round a curve, as between two meshes of one hill, or by way of a sloping face from
 * one level to another. Then no plane suits the set, and this is false. A fitted plane may miss a
 * polygon by `room` times the rounding. */
bool zp_find_set_plane(const zp_scene *scene, const uint32_t *members, size_t count, double room,
                       zp_shared_plane *shared);

/* Reorders a set that no plane suits into two parts, and returns the size of the first. */
size_t zp_divide_set(const zp_scene *scene, uint32_t *members, size_t count);

#endif
