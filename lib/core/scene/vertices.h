/* Adding vertices, and keeping track of how each run of them was placed and rounded. */
#ifndef ZP_CORE_SCENE_VERTICES_H
#define ZP_CORE_SCENE_VERTICES_H

#include "core/base/sort.h"
#include "core/scene/scene.h"

/* Notes that the vertices added next are exact, and under the scene's placement; or that they are a
 * moved object's copies. */
bool zp_begin_vertex_run(zp_scene *scene, uint32_t moved_object, zp_error *error);

static inline size_t zp_vertex_run_of(const zp_scene *scene, uint32_t vertex)
{
    const zp_vertex_run *runs = scene->vertex_runs.items;
    return zp_last_start(&runs->first_vertex, sizeof *runs, scene->vertex_runs.count, vertex);
}

#endif
