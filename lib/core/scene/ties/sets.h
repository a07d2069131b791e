/* The polygons that tie, in sets that are linked by ties, and in groups of sets that touch. */
#ifndef ZP_CORE_SCENE_TIES_SETS_H
#define ZP_CORE_SCENE_TIES_SETS_H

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

#endif
