/* Clipping a polygon or a segment to the side of a boundary where a distance is not negative. */
#ifndef ZP_CORE_BASE_CLIPPING_H
#define ZP_CORE_BASE_CLIPPING_H

#include "core/base/vec2.h"

/* What one edge adds to a clipped polygon: its start, then its crossing, or either, or neither. */
typedef struct zp_clip_step {
    bool keeps_start, crosses;
    double t; /* of the crossing: 0 at the start, 1 at the end */
} zp_clip_step;

/* The step of Sutherland and Hodgman (1974), given the signed distances of an edge's ends. A vertex
 * on the boundary is kept and makes no crossing. Negating both distances gives the very same `t`,
 * so the two parts of a split polygon meet without a gap. */
static inline zp_clip_step zp_clip_edge(double at_start, double at_end)
{
    const bool crosses = (at_start > 0 && at_end < 0) || (at_start < 0 && at_end > 0);
    return (zp_clip_step){at_start >= 0, crosses, crosses ? at_start / (at_start - at_end) : 0};
}

/* Where a * x + b * y + c is not negative. */
typedef struct zp_half_plane {
    double a, b, c;
} zp_half_plane;

static inline double zp_half_plane_at(zp_half_plane side, zp_vec2 point)
{
    return side.a * point.x + side.b * point.y + side.c;
}

/* Both write what is kept to `part`, which has room for twice `count` vertices, and return how many
 * it has. A half space is the side of its plane that the normal points to. */
size_t zp_clip_to_half_plane(const zp_vec2 *points, size_t count, zp_half_plane side,
                             zp_vec2 *part);
size_t zp_clip_to_half_space(const zp_vec3 *points, size_t count, const zp_plane *side,
                             zp_vec3 *part);

/* Part of a segment, whose ends are 0 and 1. It is empty if `start` is beyond `end`. */
typedef struct zp_interval {
    double start, end;
} zp_interval;

/* The step of Cyrus and Beck (1978): keeps the part where a value that runs from `at_from` to
 * `at_to` along the whole segment is not negative. */
static inline void zp_interval_keep_positive(zp_interval *part, double at_from, double at_to)
{
    if (at_from < 0 && at_to < 0)
        *part = (zp_interval){1, 0};
    else if (at_from < 0)
        part->start = ZP_MAX(part->start, at_from / (at_from - at_to));
    else if (at_to < 0)
        part->end = ZP_MIN(part->end, at_from / (at_from - at_to));
}

#endif
