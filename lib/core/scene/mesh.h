/* Any list of convex polygons: a scene's, or a BSP tree's fragments. */
#ifndef ZP_CORE_SCENE_MESH_H
#define ZP_CORE_SCENE_MESH_H

#include "core/scene/scene.h"

typedef struct zp_mesh {
    const zp_vec3 *positions;
    const uint32_t *corners;
    const zp_polygon *polygons;
    size_t polygon_count;
} zp_mesh;

static inline zp_mesh zp_scene_mesh(const zp_scene *scene)
{
    return (zp_mesh){scene->positions.items, scene->corners.items, scene->polygons.items,
                     scene->polygons.count};
}

#endif
