/* The polygons that tie, in sets that are linked by ties, and in groups of sets that touch. */
#ifndef ZP_CORE_SCENE_TIES_SETS_H
#define ZP_CORE_SCENE_TIES_SETS_H

#include "core/scene/tables.h"
#include "core/scene/ties/rule.h"

/* Sorted by group, then by set. Each of those is known by its first polygon. */
typedef struct zp_tie_sets {
    uint32_t *polygons; /* one allocation holds all three */
    uint32_t *sets, *groups;
    size_t count;
} zp_tie_sets;

/* Searches among `polygons`, which ascend, and overwrites their entries in `scratch`. */
bool zp_find_tie_sets(const zp_scene *scene, zp_polygon_list polygons, uint32_t *scratch,
                      zp_tie_sets *found, int threads, zp_error *error);

/* ---- Its steps, and giving each set a plane ---- */

/* For each of `polygons`, which ascend, sets `leaders[polygon]` to the first polygon of its set. */
bool zp_find_ties(const zp_tie_rule *rule, zp_polygon_list polygons, uint32_t *leaders, int threads,
                  zp_error *error);

typedef struct zp_thin_solids {
    bool *is_side;           /* for each polygon; may be NULL if none is */
    zp_index_array involved; /* the polygons of the sets that hold such sides, ascending */
} zp_thin_solids;

/* Looks within each set that zp_find_ties made of `polygons`. Start from {0}, and free both arrays
 * even after a failure. */
bool zp_find_thin_solids(const zp_scene *scene, zp_polygon_list polygons, const uint32_t *leaders,
                         zp_thin_solids *found, int threads, zp_error *error);

/* Ties can chain round a curve, as between two meshes of one hill, or by way of a sloping face from
 * one level to another. Then no plane suits the set, and this is false. A fitted plane may miss a
 * polygon by `room` times the rounding. */
bool zp_find_set_plane(const zp_scene *scene, const uint32_t *members, size_t count, double room,
                       zp_shared_plane *shared);

/* Reorders a set that no plane suits into two parts, and returns the size of the first. */
size_t zp_divide_set(const zp_scene *scene, uint32_t *members, size_t count);

#endif
