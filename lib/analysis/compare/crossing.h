/* Whether two polygons pass through each other. */
#ifndef ZP_ANALYSIS_COMPARE_CROSSING_H
#define ZP_ANALYSIS_COMPARE_CROSSING_H

#include "core/view/view.h"

/* Touching, along an edge or in one plane, is not crossing. If they do cross, `ends` gets the ends
 * of the line on which they meet, unless it is NULL. `view` has shared planes. */
bool zp_polygons_cross(const zp_view *view, uint32_t polygon, uint32_t other, zp_vec3 *ends);

#endif
