/* Arithmetic on rectangles of samples. */
#ifndef ZP_CORE_BASE_RECT_H
#define ZP_CORE_BASE_RECT_H

#include "core/base/vec2.h"

static inline bool zp_rect_is_empty(zp_rect rect)
{
    return rect.x0 >= rect.x1 || rect.y0 >= rect.y1;
}

static inline zp_rect zp_rect_intersect(zp_rect a, zp_rect b)
{
    return (zp_rect){ZP_MAX(a.x0, b.x0), ZP_MAX(a.y0, b.y0), ZP_MIN(a.x1, b.x1),
                     ZP_MIN(a.y1, b.y1)};
}

static inline zp_rect zp_rect_union(zp_rect a, zp_rect b)
{
    return (zp_rect){ZP_MIN(a.x0, b.x0), ZP_MIN(a.y0, b.y0), ZP_MAX(a.x1, b.x1),
                     ZP_MAX(a.y1, b.y1)};
}

static inline zp_rect zp_rect_moved(zp_rect rect, int x, int y)
{
    return (zp_rect){rect.x0 + x, rect.y0 + y, rect.x1 + x, rect.y1 + y};
}

static inline zp_rect zp_rect_shrunk(zp_rect rect, int factor)
{
    return (zp_rect){rect.x0 / factor, rect.y0 / factor, rect.x1 / factor, rect.y1 / factor};
}

static inline size_t zp_rect_width(zp_rect rect)
{
    return (size_t)(rect.x1 - rect.x0);
}

static inline size_t zp_rect_height(zp_rect rect)
{
    return (size_t)(rect.y1 - rect.y0);
}

/* What an extent has in common with `rect`; if nothing, its `low` is beyond its `high`. */
static inline zp_extent zp_extent_within(zp_extent extent, zp_rect rect)
{
    return (zp_extent){{ZP_MAX(extent.low.x, rect.x0), ZP_MAX(extent.low.y, rect.y0)},
                       {ZP_MIN(extent.high.x, rect.x1), ZP_MIN(extent.high.y, rect.y1)}};
}

/* Where sample (x, y) is in an array that holds `area` row by row. */
static inline size_t zp_rect_index(zp_rect area, size_t stride, int x, int y)
{
    return (size_t)(y - area.y0) * stride + (size_t)(x - area.x0);
}

/* The samples of `within` whose centres may lie between two screen points, however those round. */
static inline zp_rect zp_rect_around(zp_vec2 low, zp_vec2 high, zp_rect within)
{
    const double margin = 1.0 / 64, x0 = within.x0, y0 = within.y0, x1 = within.x1, y1 = within.y1;
    return (zp_rect){
        (int)ZP_CLAMP(low.x + 0.5 - margin, x0, x1), (int)ZP_CLAMP(low.y + 0.5 - margin, y0, y1),
        (int)ZP_CLAMP(high.x + 0.5 + margin, x0, x1), (int)ZP_CLAMP(high.y + 0.5 + margin, y0, y1)};
}

#endif
