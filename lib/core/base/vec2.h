/* Vectors, segments and upright boxes in two dimensions. */
#ifndef ZP_CORE_BASE_VEC2_H
#define ZP_CORE_BASE_VEC2_H

#include "core/base/vec.h"

static inline zp_vec2 zp_add_2d(zp_vec2 a, zp_vec2 b)
{
    return (zp_vec2){a.x + b.x, a.y + b.y};
}

static inline zp_vec2 zp_sub_2d(zp_vec2 a, zp_vec2 b)
{
    return (zp_vec2){a.x - b.x, a.y - b.y};
}

static inline double zp_dot_2d(zp_vec2 a, zp_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double zp_cross_2d(zp_vec2 a, zp_vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

static inline double zp_length_2d(zp_vec2 a)
{
    return sqrt(zp_dot_2d(a, a));
}

/* The zero vector points along x. */
static inline zp_vec2 zp_direction_2d(zp_vec2 a)
{
    const double length = zp_length_2d(a);
    return length > 0 ? (zp_vec2){a.x / length, a.y / length} : (zp_vec2){1, 0};
}

static inline zp_vec2 zp_between(zp_vec2 from, zp_vec2 to, double t)
{
    return (zp_vec2){from.x + (to.x - from.x) * t, from.y + (to.y - from.y) * t};
}

static inline double zp_distance_2d(zp_vec2 from, zp_vec2 to)
{
    return zp_length_2d(zp_sub_2d(to, from));
}

/* Of a triangle; positive if it turns from x towards y. */
static inline double zp_twice_area(zp_vec2 a, zp_vec2 b, zp_vec2 c)
{
    return zp_cross_2d(zp_sub_2d(b, a), zp_sub_2d(c, a));
}

static inline double zp_distance_to_segment(zp_vec2 point, zp_vec2 from, zp_vec2 to)
{
    const zp_vec2 run = zp_sub_2d(to, from), offset = zp_sub_2d(point, from);
    const double along = zp_dot_2d(offset, run) / zp_dot_2d(run, run);
    const double share = along > 0 ? ZP_MIN(along, 1) : 0; /* NaN if it has no length */
    return hypot(offset.x - share * run.x, offset.y - share * run.y);
}

typedef struct zp_extent {
    zp_vec2 low, high;
} zp_extent;

#define ZP_NO_EXTENT ((zp_extent){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline void zp_extent_include(zp_extent *extent, zp_vec2 point)
{
    extent->low = (zp_vec2){ZP_MIN(extent->low.x, point.x), ZP_MIN(extent->low.y, point.y)};
    extent->high = (zp_vec2){ZP_MAX(extent->high.x, point.x), ZP_MAX(extent->high.y, point.y)};
}

static inline zp_extent zp_extent_of(const zp_vec2 *points, size_t count)
{
    zp_extent extent = ZP_NO_EXTENT;
    for (size_t i = 0; i < count; i++)
        zp_extent_include(&extent, points[i]);
    return extent;
}

static inline zp_extent zp_extent_grown(zp_extent extent, double margin)
{
    return (zp_extent){{extent.low.x - margin, extent.low.y - margin},
                       {extent.high.x + margin, extent.high.y + margin}};
}

static inline bool zp_extents_meet(const zp_extent *a, const zp_extent *b)
{
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.y <= b->high.y &&
           b->low.y <= a->high.y;
}

#endif
