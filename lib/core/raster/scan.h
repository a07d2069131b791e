/* Scan conversion: a convex outline as one span of samples on each row. */
#ifndef ZP_CORE_RASTER_SCAN_H
#define ZP_CORE_RASTER_SCAN_H

#include "core/raster/fill_rule.h"

/* Returns how many spans there are within `area`, top first. `spans` has room for all its rows. */
size_t zp_scan_outline(const zp_vec2 *points, size_t count, zp_fill_rule rule, zp_rect area,
                       zp_span *spans);

/* The rectangle around at least one span. */
zp_rect zp_spans_bounds(const zp_span *spans, size_t count);

#endif
