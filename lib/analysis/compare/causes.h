/* Giving every wrong pixel its cause. */
#ifndef ZP_ANALYSIS_COMPARE_CAUSES_H
#define ZP_ANALYSIS_COMPARE_CAUSES_H

#include <zpaint/compare.h>

#include "analysis/compare/truth.h"

/* Fills in `causes` and `cause_pixels` of each verdict that was judged. */
bool zp_find_causes(const zp_truth *truth, zp_comparison *comparison, zp_error *error);

/* Else it is taken to put polygons in order, like a painter. */
static inline bool zp_decides_by_depth(const zp_backend *backend)
{
    return backend->compares_depths && !backend->order;
}

#endif
