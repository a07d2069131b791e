/* Which of two polygons is in front along a pixel's ray. */
#include "analysis/compare/judge.h"

#include "core/scene/rounding.h"

/* A polygon's plane at a pixel's centre. */
typedef struct depth_sample {
    double depth;
    double error;  /* what the plane's error and this arithmetic come to along the ray */
    zp_vec2 slope; /* for a step of one pixel */
} depth_sample;

void zp_judge_free(zp_judge *judge)
{
    for (size_t i = 0; i < ZP_COUNT_OF(judge->recent_rows); i++)
        free(judge->recent_rows[i].edges.items);
    zp_draw_list_free(&judge->pieces);
    free(judge->in_row.items);
}

static const zp_judged_plane *plane_of(zp_judge *judge, uint32_t polygon)
{
    zp_judged_plane *known = &judge->recent_planes[polygon % ZP_COUNT_OF(judge->recent_planes)];
    if (known->cache_key == polygon + 1)
        return known;
    const zp_view *view = judge->view;
    const zp_vec3 normal = zp_polygon_plane(view->scene, view->planes, polygon).normal;
    *known = (zp_judged_plane){polygon + 1, zp_plane_in_eye_space(view, polygon),
                               zp_polygon_misfit(view->scene, view->planes, polygon) +
                                   zp_polygon_plane_error(view->scene, polygon, normal).arithmetic};
    return known;
}

double zp_depth_at_pixel(const zp_view *view, uint32_t polygon, int x, int y)
{
    if (polygon == ZP_NONE)
        return INFINITY;
    const zp_ray ray = zp_ray_through(view, x, y);
    const zp_eye_plane plane = zp_plane_in_eye_space(view, polygon);
    return zp_ray_plane_depth(&ray, &plane);
}

static inline depth_sample sample_depth(zp_judge *judge, uint32_t polygon, const zp_ray *ray)
{
    const zp_judged_plane *known = plane_of(judge, polygon);
    const zp_vec3 normal = known->plane.normal;
    const double depth = zp_ray_plane_depth(ray, &known->plane);
    const double obliquity = 1 / zp_dot(normal, ray->direction);
    const double w = judge->view->projection.perspective ? depth : 1;
    const double distance =
        fabs(depth) + (fabs(ray->at.x) + fabs(ray->at.y)) * fabs(w) / judge->view->focal;
    return (depth_sample){depth,
                          (known->error + ZP_ARITHMETIC_ERROR * distance) * fabs(obliquity),
                          {-normal.x * w * obliquity, -normal.y * w * obliquity}};
}

bool zp_is_in_front(zp_judge *judge, uint32_t upper, uint32_t lower, int x, int y)
{
    if (upper == ZP_NONE || lower == ZP_NONE)
        return upper != ZP_NONE;
    if (zp_share_plane(judge->view, upper, lower))
        return upper > lower;

    const zp_ray ray = zp_ray_through(judge->view, x, y);
    const depth_sample over = sample_depth(judge, upper, &ray);
    const depth_sample under = sample_depth(judge, lower, &ray);
    const bool perspective = judge->view->projection.perspective;
    if (perspective && !(over.depth > 0))
        return false;
    /* Within snapping distance of the line where the two planes cross, either may be in front. In
     * perspective it is 1 / depth that changes evenly, which scales the slopes. */
    const double ratio = perspective ? under.depth / over.depth : 1;
    const double closing = fabs(over.slope.x * ratio - under.slope.x / ratio) +
                           fabs(over.slope.y * ratio - under.slope.y / ratio);
    return under.depth - over.depth > over.error + under.error + ZP_SNAP_DISTANCE * closing;
}

zp_cover zp_clip_cover(zp_judge *judge, uint32_t polygon, int x, int y)
{
    const zp_view_projection *projection = &judge->view->projection;
    const zp_ray ray = zp_ray_through(judge->view, x, y);
    const depth_sample at = sample_depth(judge, polygon, &ray);
    /* Snapping moves the cut, so the slope that counts is the one at the plane that cuts. */
    const double step = ZP_SNAP_DISTANCE * (fabs(at.slope.x) + fabs(at.slope.y));
    const double near_epsilon =
        at.error + step * (projection->perspective ? projection->near / fabs(at.depth) : 1);
    const double far_epsilon = at.error + step;
    if (at.depth < projection->near - near_epsilon || at.depth > projection->far + far_epsilon)
        return ZP_COVER_NONE;
    return at.depth > projection->near + near_epsilon && at.depth < projection->far - far_epsilon
               ? ZP_COVER_CERTAIN
               : ZP_COVER_AMBIGUOUS;
}
