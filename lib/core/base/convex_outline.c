/* The separating axis test: two convex outlines are apart if, and only if, there is a gap between
 * them across an edge of one of them. */
#include "core/base/convex_outline.h"

static bool has_separating_edge(zp_convex_outline own, zp_convex_outline other, double tolerance)
{
    for (size_t i = 0; i < own.count; i++) {
        const zp_vec2 along =
            zp_direction_2d(zp_sub_2d(own.points[i + 1 < own.count ? i + 1 : 0], own.points[i]));
        const zp_half_plane across = {-along.y, along.x, 0};
        const zp_interval theirs = zp_range_over(other, across);

        /* The edge is one end of its own outline's range, so only these can be beyond it. */
        const double edge = zp_half_plane_at(across, own.points[i]);
        if (theirs.start < edge - tolerance && theirs.end > edge + tolerance)
            continue;
        const zp_interval ours = zp_range_over(own, across);
        if (theirs.start >= ours.end - tolerance || ours.start >= theirs.end - tolerance)
            return true;
    }
    return false;
}

bool zp_outlines_overlap(zp_convex_outline one, zp_convex_outline other, double tolerance)
{
    if (one.count > other.count) /* the fewer edges are the cheaper to try */
        return zp_outlines_overlap(other, one, tolerance);
    return one.count > 0 && !has_separating_edge(one, other, tolerance) &&
           !has_separating_edge(other, one, tolerance);
}
