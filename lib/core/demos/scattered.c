/* The demos made of loose triangles. */
#include "core/base/color.h"
#include "core/base/random.h"
#include "core/demos/generators.h"

/* An equilateral triangle, turned at random about `normal`. */
static bool add_triangle(zp_scene *scene, zp_random *random, zp_plane plane, double radius,
                         zp_color color, zp_error *error)
{
    const zp_vec3 any = zp_random_direction(random);
    const zp_vec3 to_tip = zp_scale(zp_unit(zp_cross(plane.normal, any)), radius);
    const zp_vec3 half_base = zp_scale(zp_cross(plane.normal, to_tip), sqrt(3) / 2);
    const zp_vec3 foot = zp_add_scaled(plane.point, to_tip, -0.5);
    const zp_vec3 corners[] = {zp_add(plane.point, to_tip), zp_add(foot, half_base),
                               zp_sub(foot, half_base)};
    return zp_scene_add_polygon(scene, corners, 3, color, error);
}

bool zp_generate_soup(zp_scene *scene, size_t triangles, uint64_t seed, zp_error *error)
{
    /* Triangles shrink as they multiply, so that each crosses about two others. */
    const double size = 1.7 / cbrt((double)triangles), reach = 1 / (1 + size);
    zp_random random = {seed + 1};
    bool ok = zp_scene_begin_object(scene, "soup", error);
    for (size_t i = 0; ok && i < triangles; i++) {
        const zp_vec3 center = zp_random_point(&random, reach);
        const zp_plane plane = {zp_random_direction(&random), center};
        ok = add_triangle(scene, &random, plane, size * reach, zp_palette_color(i), error);
    }
    return ok;
}

bool zp_generate_layers(zp_scene *scene, size_t triangles, uint64_t seed, zp_error *error)
{
    /* A few layers lie closer together, so that they too cross. */
    const double depth = fmin(0.7, 0.0035 * (double)triangles);
    zp_random random = {seed + 2};
    bool ok = zp_scene_begin_object(scene, "layers", error);
    for (size_t i = 0; ok && i < triangles; i++) {
        const zp_vec3 place = zp_random_point(&random, 1), tilt = zp_random_point(&random, 0.24);
        const zp_plane plane = {zp_unit((zp_vec3){tilt.x, tilt.y, 1}),
                                {0.07 * place.x, 0.07 * place.y, depth * place.z}};
        ok = add_triangle(scene, &random, plane, 0.93, zp_palette_color(i), error);
    }
    return ok;
}
