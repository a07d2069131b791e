/* Where the library's own types meet Cairo's. */
#ifndef ZP_CORE_BASE_CONTEXT_H
#define ZP_CORE_BASE_CONTEXT_H

#include <zpaint/context.h>

/* It borrows the image's pixels. */
cairo_surface_t *zp_image_surface(const zp_image *image);

/* Cairo's failures have too many causes to tell apart, but for a want of memory. */
static inline zp_status zp_status_of_failure(cairo_status_t status, zp_status usual)
{
    return status == CAIRO_STATUS_NO_MEMORY ? ZP_ERROR_MEMORY : usual;
}

/* What zp_typeset leaves in a context, for zp_cairo_check to explain. */
#define ZP_CAIRO_STATUS_NO_PANGO CAIRO_STATUS_FONT_TYPE_MISMATCH

/* With these, text is as wide on every surface and at every scale. The caller destroys them. */
cairo_font_options_t *zp_unhinted_font_options(void);

void zp_set_color(cairo_t *cr, zp_color color);
void zp_fill_area(cairo_t *cr, zp_area area, zp_color color);
/* Just outside `area`, so that it covers none of it. */
void zp_draw_frame(cairo_t *cr, zp_area area, double thickness, zp_color color);
/* Stretched to `area`; enlarged pixels stay square. */
void zp_draw_image(cairo_t *cr, const zp_image *image, zp_area area);
/* The same for a surface from zp_image_surface, which it destroys. */
void zp_draw_surface(cairo_t *cr, cairo_surface_t *surface, zp_area area);

/* A context that draws on `image`. Like any cairo_t it holds its errors, for zp_cairo_check. */
cairo_t *zp_image_context(const zp_image *image);

#endif
