/* Drawing of your own, on a cairo_t. */
#ifndef ZPAINT_CONTEXT_H
#define ZPAINT_CONTEXT_H

#include <cairo.h>
#include <zpaint/base.h>

ZP_BEGIN_API

typedef struct zp_area {
    double x, y, width, height;
} zp_area;

/* Draws a panel or a sketch, with the origin at its top left corner and clipped to it. */
typedef bool zp_paint_function(cairo_t *cr, const void *user, zp_error *error);

/* A cairo_t holds its first error. This fails with it, if there is one. */
bool zp_cairo_check(cairo_t *cr, zp_error *error);

ZP_END_API

#endif
