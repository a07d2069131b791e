/* Clipping to the near and far planes and to the guard band, in eye space. */
#ifndef ZP_CORE_VIEW_CLIP_H
#define ZP_CORE_VIEW_CLIP_H

#include "core/view/view.h"

enum { ZP_CLIP_PLANES = 6 };

static inline bool zp_needs_clipping(const zp_view_projection *projection, zp_vec3 point)
{
    const double w = zp_eye_w(projection, point);
    const zp_extent *guard = &projection->guard;
    return (point.z < projection->near) | (point.z > projection->far) |
           (point.x < guard->low.x * w) | (point.x > guard->high.x * w) |
           (point.y < guard->low.y * w) | (point.y > guard->high.y * w);
}

/* Clips `points` in place and returns the new count. Both arrays have room for `capacity` points:
 * a convex polygon gains at most ZP_CLIP_PLANES. */
size_t zp_clip_polygon(const zp_view_projection *projection, zp_vec3 *points, zp_vec3 *spare,
                       size_t count, size_t capacity);

/* False if nothing is left. */
bool zp_clip_segment(const zp_view_projection *projection, zp_vec3 *from, zp_vec3 *to);

/* The part of a segment that is left, on the screen, with the depths of its ends. */
typedef struct zp_projected_segment {
    zp_vec2 from, to;
    double from_depth, to_depth;
} zp_projected_segment;

/* Clips and projects the segment between two of the scene's vertices. False if nothing is left. */
static inline bool zp_project_segment(const zp_view *view, uint32_t from_vertex, uint32_t to_vertex,
                                      zp_projected_segment *left)
{
    const zp_view_projection *projection = &view->projection;
    zp_vec3 from = zp_to_eye_space(projection, view->scene->positions.items[from_vertex]);
    zp_vec3 to = zp_to_eye_space(projection, view->scene->positions.items[to_vertex]);
    if (!zp_clip_segment(projection, &from, &to))
        return false;
    *left = (zp_projected_segment){zp_to_screen(projection, from), zp_to_screen(projection, to),
                                   from.z, to.z};
    return true;
}

#endif
