/* Questions about convex outlines in two dimensions. Either winding will do. */
#ifndef ZP_CORE_BASE_CONVEX_OUTLINE_H
#define ZP_CORE_BASE_CONVEX_OUTLINE_H

#include "core/base/clipping.h"

typedef struct zp_convex_outline {
    const zp_vec2 *points;
    size_t count;
} zp_convex_outline;

/* The least and the greatest value that a * x + b * y + c takes over an outline. */
static inline zp_interval zp_range_over(zp_convex_outline outline, zp_half_plane function)
{
    zp_interval range = {INFINITY, -INFINITY};
    for (size_t i = 0; i < outline.count; i++) {
        const double value = zp_half_plane_at(function, outline.points[i]);
        range = (zp_interval){ZP_MIN(range.start, value), ZP_MAX(range.end, value)};
    }
    return range;
}

/* False if moving one of them by `tolerance` would part them, as when they only touch. */
bool zp_outlines_overlap(zp_convex_outline one, zp_convex_outline other, double tolerance);

#endif
