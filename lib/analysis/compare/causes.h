/* Giving every wrong pixel its cause. */
#ifndef ZP_ANALYSIS_COMPARE_CAUSES_H
#define ZP_ANALYSIS_COMPARE_CAUSES_H

#include <zpaint/compare.h>

#include "analysis/compare/truth.h"

/* Fills in `causes` and `cause_pixels` of each verdict that was judged. */
bool zp_find_causes(const zp_truth *truth, zp_comparison *comparison, zp_error *error);

/* For each polygon, its last place in the back end's order, from 1; 0 if it has none. The caller
 * frees them. */
uint32_t *zp_find_turns(const zp_verdict *verdict, const zp_view_desc *view, uint32_t polygon_count,
                        zp_error *error);

/* Else it is taken to put polygons in order, like a painter. */
static inline bool zp_decides_by_depth(const zp_backend *backend)
{
    return backend->compares_depths && !backend->order;
}

#endif
