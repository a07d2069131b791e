/* What a moved object remembers, and how derived tables learn what has moved. */
#ifndef ZP_CORE_SCENE_MOVES_H
#define ZP_CORE_SCENE_MOVES_H

#include "core/scene/ranges.h"

/* Other objects may use the same vertices, so on its first move an object takes copies. Every pose
 * is applied to the originals, which never change, so nothing drifts. */
typedef struct zp_rest_pose {
    zp_range copies;
    uint32_t *originals; /* of each copy; ascending */
    zp_float3 *normals;  /* of each corner; NULL if none were given */
    zp_box bounds;
    bool mirrored; /* its polygons' corners have been reversed */

    /* Revisions of the scene. */
    uint64_t copied_at, mirrored_at, moved_at;
} zp_rest_pose;

/* The copy of `vertex`, which is one of the originals or already a copy. */
uint32_t zp_rest_copy_of(const zp_rest_pose *rest, uint32_t vertex);

static inline bool zp_moved_since(const zp_scene *scene, size_t object, uint64_t revision)
{
    const zp_rest_pose *rest = scene->objects.items[object].rest;
    return rest && rest->moved_at > revision;
}

/* Do all polygons have the same vertices, in the same order, as at `revision`? */
bool zp_same_mesh_since(const zp_scene *scene, uint64_t revision);

/* The `follow` of a table that only says what is joined to what. */
bool zp_keep_if_same_mesh(void *table, const zp_scene *scene, uint64_t since, int threads);

/* The box, `margin` wider, round those `moved` objects that come within `margin` of `bounds`. */
zp_box zp_reach_of_moved(const zp_scene *scene, const zp_index_array *moved, zp_box bounds,
                         double margin);

/* Lists the objects moved since `revision`. False if so much has moved that a table is better built
 * afresh. Free the list in any case. */
bool zp_list_few_moved(const zp_scene *scene, uint64_t revision, zp_index_array *moved);

#endif
