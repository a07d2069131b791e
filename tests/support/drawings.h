/* Making vector drawings, and looking at them with Cairo and with other people's viewers. */
#ifndef ZP_TESTS_DRAWINGS_H
#define ZP_TESTS_DRAWINGS_H

#include "support/pictures.h"
#include "support/shell.h"

/* By librsvg, Poppler and Ghostscript. */
typedef enum viewer { SVG_VIEWER, PDF_VIEWER, EPS_VIEWER, VIEWER_COUNT } viewer;

/* "figure.svg" and so on. */
const char *viewer_file(viewer which);

zp_drawing *drawing_of(const zp_scene *scene, const char *backend, const zp_view_desc *view,
                       zp_drawing_desc desc);
zp_drawing_info info_of(const zp_scene *scene, const zp_view_desc *view, zp_drawing_desc desc);

/* On a clear image, enlarged. */
zp_image *drawn_by_cairo(const zp_drawing *drawing, int zoom, cairo_antialias_t antialias);

/* Writes the BSP painter's drawing to the viewer's file, in the current folder. */
void save_for_viewer(const zp_scene *scene, const zp_view_desc *view, viewer which);
/* That file, enlarged and anti-aliased, on white. */
zp_image *seen_in_viewer(viewer which, int zoom);

/* Cairo 1.16 loses a few hundred bytes for each group that it writes into an SVG. */
void allow_svg_group_leaks(bool allowed);

size_t count_in_file(const char *path, const char *phrase);

/* The z-buffer's picture, enlarged, and which of its pixels are inside a face: all of the pixel and
 * a margin round it show one face, at every point of a finer grid. */
typedef struct reference {
    zp_image *image;
    bool *inside;
    size_t inside_count;
} reference;

reference reference_for(const zp_scene *scene, zp_view_desc view, int zoom);
void reference_free(const reference *expected);
/* The share of the pixels inside faces that are more than 8 in 255 out. */
double share_wrong(const reference *expected, const zp_image *image);

#endif
