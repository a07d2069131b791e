/* A view as vector paths, for your own Cairo context or an SVG, PDF or EPS file. */
#ifndef ZPAINT_VECTOR_H
#define ZPAINT_VECTOR_H

#include <zpaint/context.h>
#include <zpaint/document.h>
#include <zpaint/render.h>

ZP_BEGIN_API

/* The paths of one view, with all that is hidden taken away. It borrows nothing. */
typedef struct zp_drawing zp_drawing;

typedef struct zp_drawing_desc {
    bool line_art;       /* no fills: rims, silhouettes, creases and borders; with `edges`, all */
    double crease_angle; /* degrees between two faces; 0: 42 */
    bool flatten; /* use no alpha, as EPS needs; translucent things over nothing lie on white */
} zp_drawing_desc;

/* A painter's paths follow its order, mistakes and all. For a built-in back end that compares
 * depths at each pixel they are what it would draw with endless pixels, so `depth_bits` and
 * `naive_transparency` rule them out. A back end of your own needs `order`. `view` is resolved. */
bool zp_can_draw_paths(const zp_backend *backend, const zp_view_desc *view);

/* `view` and `desc` may be NULL. The view's `samples` play no part. */
zp_drawing *zp_drawing_create(const zp_renderer *renderer, const zp_view_desc *view,
                              const zp_drawing_desc *desc, zp_error *error);
void zp_drawing_destroy(zp_drawing *drawing); /* accepts NULL */

typedef struct zp_drawing_info {
    int width, height;
    zp_area bounds;       /* whole pixels round what is drawn, or all of a blank picture */
    size_t visible_faces; /* faces of which some part shows */
    size_t paths;         /* every fill, stroke and label, and the background */
    size_t points;        /* corners in them */
    size_t gradients, images;
    bool laid_on_white; /* flattening had to put white behind something */
} zp_drawing_info;

zp_drawing_info zp_drawing_get_info(const zp_drawing *drawing);

/* Draws from (0, 0) to (width, height) in the user space of `cr`, with its clip and operator. It
 * clears the current path, and leaves the rest of the context as it was. */
bool zp_drawing_draw(const zp_drawing *drawing, cairo_t *cr, zp_error *error);

typedef struct zp_page_desc {
    zp_format format; /* SVG, PDF or EPS; 0: from the path */
    zp_vec2 size;     /* in points; 0: a pixel is a CSS pixel in an SVG, and else a point */
    bool crop;        /* to the drawing's bounds, at the same scale */
} zp_page_desc;

/* `page` may be NULL. For EPS, the drawing must have been made with `flatten`. */
bool zp_drawing_save(const zp_drawing *drawing, const char *path, const zp_page_desc *page,
                     zp_error *error);

ZP_END_API

#endif
