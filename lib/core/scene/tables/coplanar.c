#include "core/scene/tables/coplanar.h"

/* Sums for fitting height as a linear function of u and v, in the frame of one of the polygons.
 * The mean of the polygons' normals would not do: a sliver's is mostly rounding. */
typedef struct regression {
    zp_vec3 origin, u, v, up;
    double weight;
    zp_vec3 sum, times_u, times_v; /* of (u, v, height) */
} regression;

static regression begin_regression(const zp_scene *scene, uint32_t polygon)
{
    const zp_plane plane = zp_own_plane(scene, polygon);
    const zp_polygon *own = &scene->polygons.items[polygon];
    zp_vec3 longest = {0, 0, 0};
    for (uint32_t i = 0; i < own->corner_count; i++) {
        const zp_vec3 spoke = zp_sub(zp_scene_polygon_corner(scene, polygon, i), plane.point);
        if (zp_dot(spoke, spoke) > zp_dot(longest, longest))
            longest = spoke;
    }
    const zp_vec3 v = zp_unit(zp_cross(plane.normal, longest));
    return (regression){
        .origin = plane.point, .u = zp_cross(v, plane.normal), .v = v, .up = plane.normal};
}

static void regress(regression *fit, const zp_scene *scene, uint32_t polygon)
{
    const zp_polygon *own = &scene->polygons.items[polygon];
    const uint32_t *vertices = zp_polygon_vertices(scene, own);
    const double weight = zp_length(zp_polygon_normal(scene, own)) / own->corner_count;
    for (uint32_t i = 0; i < own->corner_count; i++) {
        const zp_vec3 offset = zp_sub(scene->positions.items[vertices[i]], fit->origin);
        const zp_vec3 at = {zp_dot(offset, fit->u), zp_dot(offset, fit->v),
                            zp_dot(offset, fit->up)};
        fit->weight += weight;
        fit->sum = zp_add_scaled(fit->sum, at, weight);
        fit->times_u = zp_add_scaled(fit->times_u, at, weight * at.x);
        fit->times_v = zp_add_scaled(fit->times_v, at, weight * at.y);
    }
}

static zp_plane solve(const regression *fit)
{
    if (!(fit->weight > 0))
        return (zp_plane){fit->up, fit->origin};
    const zp_vec3 mean = zp_scale(fit->sum, 1 / fit->weight);
    const zp_vec3 by_u = zp_add_scaled(zp_scale(fit->times_u, 1 / fit->weight), mean, -mean.x);
    const zp_vec3 by_v = zp_add_scaled(zp_scale(fit->times_v, 1 / fit->weight), mean, -mean.y);

    /* Both rows of covariances lie in the plane. */
    const zp_vec3 normal = zp_cross(by_u, by_v);
    const zp_transform frame = {{{fit->u.x, fit->v.x, fit->up.x, fit->origin.x},
                                 {fit->u.y, fit->v.y, fit->up.y, fit->origin.y},
                                 {fit->u.z, fit->v.z, fit->up.z, fit->origin.z}}};
    return (zp_plane){normal.z > 0 ? zp_unit(zp_transform_direction(&frame, normal)) : fit->up,
                      zp_transform_point(&frame, mean)};
}

zp_plane zp_fit_plane(const zp_scene *scene, const zp_polygon_list *lists, size_t list_count)
{
    regression fit = begin_regression(scene, lists->items[0]);
    for (const zp_polygon_list *list = lists; list < lists + list_count; list++)
        for (size_t i = 0; i < list->count; i++)
            regress(&fit, scene, list->items[i]);
    return solve(&fit);
}
