/* Adding up a verdict's wrong pixels by the pairs that are to blame. */
#ifndef ZP_ANALYSIS_COMPARE_TALLY_H
#define ZP_ANALYSIS_COMPARE_TALLY_H

#include <zpaint/compare.h>

#include "core/base/memory.h"

typedef struct zp_tally {
    uint32_t shown, expected; /* polygons; in a group, the pair that loses most */
    zp_cause cause;
    size_t pixels, polygon_pairs;
    int x, y; /* in the midst of that pair's pixels */
} zp_tally;

typedef ZP_ARRAY(zp_tally) zp_tallies;

typedef enum zp_grouping { ZP_BY_FACE, ZP_BY_OBJECT } zp_grouping;

/* One entry for each pair of polygons and cause, ordered by zp_tally_order. */
bool zp_tally_polygons(const zp_comparison *comparison, const zp_verdict *verdict,
                       zp_tallies *pairs, zp_error *error);
int zp_tally_order(const void *left, const void *right);

/* One entry for each pair of faces or objects and cause, the worst first. */
bool zp_tally_groups(const zp_scene *scene, const zp_tallies *pairs, zp_grouping grouping,
                     zp_tallies *groups, zp_error *error);

/* The face or object that a polygon is part of. ZP_NONE stays. */
uint32_t zp_group_of(const zp_scene *scene, uint32_t polygon, zp_grouping grouping);

#endif
