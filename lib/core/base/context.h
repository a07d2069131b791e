/* Where the library's own types meet Cairo's. */
#ifndef ZP_CORE_BASE_CONTEXT_H
#define ZP_CORE_BASE_CONTEXT_H

#include <zpaint/context.h>

/* A `dash` of 0 is a solid line. */
void zp_stroke_line(cairo_t *cr, zp_vec2 from, zp_vec2 to, double width, double dash,
                    zp_color color);

/* It borrows the image's pixels. */
cairo_surface_t *zp_image_surface(const zp_image *image);

/* Cairo's failures have too many causes to tell apart, but for a want of memory. */
static inline zp_status zp_status_of_failure(cairo_status_t status, zp_status usual)
{
    return status == CAIRO_STATUS_NO_MEMORY ? ZP_ERROR_MEMORY : usual;
}

#endif
