#include "core/bvh/boxes.h"

#include "core/scene/rounding.h"

typedef struct interval {
    double low, high;
} interval;

/* The values of axis . p over a box. */
static interval extent_along(const zp_box *box, zp_vec3 axis)
{
    const zp_vec3 a = {axis.x * box->min.x, axis.y * box->min.y, axis.z * box->min.z};
    const zp_vec3 b = {axis.x * box->max.x, axis.y * box->max.y, axis.z * box->max.z};
    return (interval){ZP_MIN(a.x, b.x) + ZP_MIN(a.y, b.y) + ZP_MIN(a.z, b.z),
                      ZP_MAX(a.x, b.x) + ZP_MAX(a.y, b.y) + ZP_MAX(a.z, b.z)};
}

zp_node_bounds zp_bound_node(const zp_view *view, const zp_bvh_node *node)
{
    const zp_box box = {zp_sub(node->box.min, view->projection.eye),
                        zp_sub(node->box.max, view->projection.eye)};
    const double low = zp_largest_magnitude(box.min), high = zp_largest_magnitude(box.max);
    const double rounding = ZP_ARITHMETIC_ERROR * ZP_MAX(low, high);
    const zp_box wider = zp_box_padded(box, 4 * rounding);
    const interval depths = extent_along(&wider, view->projection.forward);
    const double room = ZP_GRAZING_FACTOR * (node->misfit + rounding);
    return (zp_node_bounds){wider, depths.low - room, depths.high + room};
}

static bool is_clipped_away(const zp_view_projection *projection, const zp_node_bounds *bounds)
{
    return bounds->farthest < projection->near || bounds->nearest > projection->far;
}

static zp_vec3 along_scene_axes(const zp_view *view, zp_vec3 eye_vector)
{
    const zp_view_projection *projection = &view->projection;
    const zp_vec3 across =
        zp_add_scaled(zp_scale(projection->to_x, eye_vector.x), projection->to_y, eye_vector.y);
    return zp_add_scaled(zp_scale(projection->forward, eye_vector.z), across,
                         1 / (view->focal * view->focal));
}

/* The slab test (Kay and Kajiya, 1986): the ray must be between each pair of sides at once. */
bool zp_ray_meets_box(const zp_view *view, const zp_ray *ray, const zp_node_bounds *bounds)
{
    const zp_vec3 origin = along_scene_axes(view, ray->origin);
    const zp_vec3 direction = along_scene_axes(view, ray->direction);
    const zp_vec3 to_min = zp_sub(bounds->from_eye.min, origin);
    const zp_vec3 to_max = zp_sub(bounds->from_eye.max, origin);
    double enters = -INFINITY, leaves = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        const double a = zp_component(to_min, axis) / zp_component(direction, axis);
        const double b = zp_component(to_max, axis) / zp_component(direction, axis);
        if (isnan(a) || isnan(b))
            continue; /* the ray runs along a side */
        enters = ZP_MAX(enters, ZP_MIN(a, b));
        leaves = ZP_MIN(leaves, ZP_MAX(a, b));
    }
    return enters <= leaves && !is_clipped_away(&view->projection, bounds);
}

/* The values of offset / w, where w is positive. */
static interval divided(interval offset, interval w)
{
    return (interval){offset.low / (offset.low < 0 ? w.low : w.high),
                      offset.high / (offset.high > 0 ? w.low : w.high)};
}

zp_rect zp_rays_near_box(const zp_view *view, const zp_node_bounds *bounds, zp_rect within)
{
    const zp_view_projection *projection = &view->projection;
    if (is_clipped_away(projection, bounds))
        return (zp_rect){0, 0, 0, 0};
    interval x = extent_along(&bounds->from_eye, projection->to_x);
    interval y = extent_along(&bounds->from_eye, projection->to_y);
    if (projection->perspective) {
        interval w = extent_along(&bounds->from_eye, projection->forward);
        w = (interval){ZP_MAX(w.low, DBL_MIN), ZP_MAX(w.high, DBL_MIN)};
        x = divided(x, w);
        y = divided(y, w);
    }
    return zp_rect_around((zp_vec2){projection->center.x + x.low, projection->center.y + y.low},
                          (zp_vec2){projection->center.x + x.high, projection->center.y + y.high},
                          within);
}
