/* Sorts polygons into sets that are linked by ties. */
#ifndef ZP_CORE_SCENE_TIES_SEARCH_H
#define ZP_CORE_SCENE_TIES_SEARCH_H

#include "core/scene/ties/rule.h"

/* For each of `polygons`, which ascend, sets `leaders[polygon]` to the first polygon of its set. */
bool zp_find_ties(const zp_tie_rule *rule, zp_polygon_list polygons, uint32_t *leaders, int threads,
                  zp_error *error);

#endif
