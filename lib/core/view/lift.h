/* How far something is brought forward, in nearness, so that a face that it lies on does not hide
 * it. These depend on the camera and on that face alone. */
#ifndef ZP_CORE_VIEW_LIFT_H
#define ZP_CORE_VIEW_LIFT_H

#include "core/view/view.h"

/* The change in nearness that is as long, in the scene, as one sample is wide. */
static inline double zp_nearness_per_sample(const zp_view *view, double nearness)
{
    return (view->projection.perspective ? nearness : view->projection.nearness_per_unit) /
           view->focal;
}

/* Too little to see, but enough to win a tie in a depth buffer of floats. */
static inline double zp_least_lift(const zp_view *view, double nearness)
{
    const double sample = zp_nearness_per_sample(view, nearness);
    return ZP_MIN(sample / 16 + 1e-6 * fabs(nearness), sample);
}

/* What a plane's nearness gains, where it has this value, as the plane moves `distance` along its
 * normal. Seen aslant, that counts many times over. */
static inline double zp_lift_across(const zp_view_projection *projection, const zp_plane *plane,
                                    double distance, double nearness)
{
    const double facing = fabs(zp_dot(plane->normal, zp_towards_eye(projection, plane->point)));
    if (distance == 0 || facing == 0)
        return 0;
    return distance * (projection->perspective ? nearness : projection->nearness_per_unit) / facing;
}

/* How far the plane that a polygon is drawn in misses its corners. */
static inline double zp_view_misfit(const zp_view *view, uint32_t polygon)
{
    return view->planes ? zp_polygon_misfit(view->scene, view->planes, polygon) : 0;
}

#endif
