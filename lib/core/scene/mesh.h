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

static inline zp_box zp_vertex_bounds(const zp_vec3 *positions, const uint32_t *vertices,
                                      size_t count)
{
    zp_box box = {positions[vertices[0]], positions[vertices[0]]};
    for (size_t i = 1; i < count; i++)
        zp_box_include(&box, positions[vertices[i]]);
    return box;
}

static inline zp_box zp_mesh_polygon_bounds(const zp_mesh *mesh, size_t index)
{
    const zp_polygon *own = &mesh->polygons[index];
    return zp_vertex_bounds(mesh->positions, &mesh->corners[own->first_corner], own->corner_count);
}

/* A mesh's `bounds`, but for outliers such as a vast ground: what is more than `room` times farther
 * out than most polygons are. Searches fit their grids to it; no result depends on it. */
zp_box zp_mesh_bulk(const zp_mesh *mesh, zp_box bounds, double room);

static inline zp_box zp_scene_bulk(const zp_scene *scene, double room)
{
    const zp_mesh mesh = zp_scene_mesh(scene);
    return zp_mesh_bulk(&mesh, scene->bounds, room);
}

#endif
