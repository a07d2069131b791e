#include "core/view/clip.h"

#include <string.h>

#include "core/base/clipping.h"

typedef enum clip_plane { NEAR, FAR, LEFT, RIGHT, TOP, BOTTOM } clip_plane;

/* Positive on the side that is kept. */
static double margin(const zp_view_projection *projection, clip_plane plane, zp_vec3 point)
{
    const double w = zp_eye_w(projection, point);
    switch (plane) {
    case NEAR:
        return point.z - projection->near;
    case FAR:
        return projection->far - point.z;
    case LEFT:
        return point.x - projection->guard.low.x * w;
    case RIGHT:
        return projection->guard.high.x * w - point.x;
    case TOP:
        return point.y - projection->guard.low.y * w;
    default:
        return projection->guard.high.y * w - point.y;
    }
}

/* Always from the inside out, so that the two faces along an edge get the same point. It is put
 * exactly on the plane, because rounding would be magnified close to the eye. */
static zp_vec3 crossing(const zp_view_projection *projection, clip_plane plane, zp_vec3 inside,
                        zp_vec3 outside)
{
    const double kept = margin(projection, plane, inside),
                 lost = margin(projection, plane, outside);
    zp_vec3 point = kept < -lost ? zp_lerp(inside, outside, kept / (kept - lost))
                                 : zp_lerp(outside, inside, lost / (lost - kept));
    point.z = plane == FAR    ? projection->far
              : plane == NEAR ? projection->near
                              : ZP_MAX(point.z, projection->near);
    const double w = zp_eye_w(projection, point);
    const zp_extent *guard = &projection->guard;
    if (plane >= LEFT)
        point.x = plane <= RIGHT ? w * (plane == LEFT ? guard->low.x : guard->high.x)
                                 : ZP_CLAMP(point.x, w * guard->low.x, w * guard->high.x);
    if (plane >= TOP)
        point.y = w * (plane == TOP ? guard->low.y : guard->high.y);
    return point;
}

/* One plane at a time. This is zp_clip_to_half_space, but for the more careful crossings. */
size_t zp_clip_polygon(const zp_view_projection *projection, zp_vec3 *points, zp_vec3 *spare,
                       size_t count, size_t capacity)
{
    for (clip_plane plane = NEAR; plane <= BOTTOM && count >= 3; plane++) {
        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            const zp_vec3 here = points[i], next = points[i + 1 < count ? i + 1 : 0];
            const zp_clip_step step =
                zp_clip_edge(margin(projection, plane, here), margin(projection, plane, next));
            if (step.keeps_start && kept < capacity)
                spare[kept++] = here;
            if (step.crosses && kept < capacity)
                spare[kept++] = step.keeps_start ? crossing(projection, plane, here, next)
                                                 : crossing(projection, plane, next, here);
        }
        memcpy(points, spare, kept * sizeof *points);
        count = kept;
    }
    return count >= 3 ? count : 0;
}

/* It moves the ends, as polygons' are moved: an interval would be too coarse close to the eye. */
bool zp_clip_segment(const zp_view_projection *projection, zp_vec3 *from, zp_vec3 *to)
{
    if (!zp_needs_clipping(projection, *from) && !zp_needs_clipping(projection, *to))
        return true;
    for (clip_plane plane = NEAR; plane <= BOTTOM; plane++) {
        const bool from_inside = margin(projection, plane, *from) >= 0;
        const bool to_inside = margin(projection, plane, *to) >= 0;
        if (!from_inside && !to_inside)
            return false;
        if (!from_inside)
            *from = crossing(projection, plane, *to, *from);
        else if (!to_inside)
            *to = crossing(projection, plane, *from, *to);
    }
    return true;
}
