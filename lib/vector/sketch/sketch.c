#include "vector/sketch/sketch.h"

#include "core/base/context.h"
#include "core/base/error.h"
#include "core/base/image.h"

bool zp_check_sketch(const zp_sketch *sketch, zp_error *error)
{
    const zp_sketch_plane *plane = &sketch->plane;
    if (!sketch->paint)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "a sketch needs a `paint` function");
    if (sketch->depth)
        return true;
    if (!(plane->width > 0 && plane->height > 0))
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT,
                       "a sketch needs a `depth` function, or a plane with a width and a height");
    if (!zp_in_range(plane->origin) ||
        !zp_in_range(zp_sketch_point(plane, plane->width, plane->height)))
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "a sketch's corners must be numbers within 1e30");
    return !zp_is_zero(zp_cross(plane->right, plane->down)) ||
           ZP_FAIL(error, ZP_ERROR_ARGUMENT, "a sketch's `right` and `down` must span a plane");
}

bool zp_paint_sketch(const zp_sketch *sketch, const cairo_matrix_t *to_image, const zp_image *image,
                     zp_error *error)
{
    zp_image_clear(image);
    cairo_t *cr = zp_image_context(image);
    cairo_set_matrix(cr, to_image);
    /* Hinting would move letters to suit each part's own grid, and the parts would not meet. */
    cairo_font_options_t *options = zp_unhinted_font_options();
    cairo_set_font_options(cr, options);
    cairo_font_options_destroy(options);
    if (!sketch->depth) {
        cairo_rectangle(cr, 0, 0, sketch->plane.width, sketch->plane.height);
        cairo_clip(cr);
    }
    zp_error cause = {ZP_ERROR_CANCELLED, "a sketch's `paint` function failed"};
    const bool ok = sketch->paint(cr, sketch->user, &cause) && zp_cairo_check(cr, &cause);
    cairo_surface_flush(cairo_get_target(cr));
    cairo_destroy(cr);
    return ok || ZP_FAIL(error, cause.status, "%s", cause.message);
}
