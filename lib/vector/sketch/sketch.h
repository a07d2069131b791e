/* What every use of a sketch needs. */
#ifndef ZP_VECTOR_SKETCH_SKETCH_H
#define ZP_VECTOR_SKETCH_SKETCH_H

#include <zpaint/sketch.h>

#include "core/base/vec.h"

bool zp_check_sketch(const zp_sketch *sketch, zp_error *error);

/* Clears `image` and paints on it. `to_image` maps from the sketch's coordinates. */
bool zp_paint_sketch(const zp_sketch *sketch, const cairo_matrix_t *to_image, const zp_image *image,
                     zp_error *error);

static inline zp_vec3 zp_sketch_point(const zp_sketch_plane *plane, double x, double y)
{
    return zp_add_scaled(zp_add_scaled(plane->origin, plane->right, x), plane->down, y);
}

/* Counter-clockwise from the top left, as seen from the side where the sketch reads rightly. */
static inline zp_vec2 zp_sketch_corner(const zp_sketch_plane *plane, int corner)
{
    return (zp_vec2){corner >= 2 ? plane->width : 0,
                     corner == 1 || corner == 2 ? plane->height : 0};
}

/* Its front is the side where the sketch reads rightly. */
static inline zp_plane zp_plane_of_sketch(const zp_sketch_plane *plane)
{
    return (zp_plane){zp_unit(zp_cross(plane->down, plane->right)), plane->origin};
}

static inline zp_vec3 zp_sketch_corner_point(const zp_sketch_plane *plane, int corner)
{
    const zp_vec2 at = zp_sketch_corner(plane, corner);
    return zp_sketch_point(plane, at.x, at.y);
}

/* How far the sketch's farthest corner is from another plane. */
static inline double zp_sketch_misfit(const zp_sketch_plane *plane, const zp_plane *other)
{
    double misfit = 0;
    for (int i = 0; i < 4; i++)
        misfit = fmax(misfit, fabs(zp_plane_distance(other, zp_sketch_corner_point(plane, i))));
    return misfit;
}

#endif
