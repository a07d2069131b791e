#include "core/base/clipping.h"

size_t zp_clip_to_half_plane(const zp_vec2 *points, size_t count, zp_half_plane side, zp_vec2 *part)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const zp_vec2 start = points[i], end = points[i + 1 < count ? i + 1 : 0];
        const zp_clip_step step =
            zp_clip_edge(zp_half_plane_at(side, start), zp_half_plane_at(side, end));
        if (step.keeps_start)
            part[kept++] = start;
        if (step.crosses)
            part[kept++] = zp_between(start, end, step.t);
    }
    return kept;
}

size_t zp_clip_to_half_space(const zp_vec3 *points, size_t count, const zp_plane *side,
                             zp_vec3 *part)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const zp_vec3 start = points[i], end = points[i + 1 < count ? i + 1 : 0];
        const zp_clip_step step =
            zp_clip_edge(zp_plane_distance(side, start), zp_plane_distance(side, end));
        if (step.keeps_start)
            part[kept++] = start;
        if (step.crosses)
            part[kept++] = zp_lerp(start, end, step.t);
    }
    return kept;
}
