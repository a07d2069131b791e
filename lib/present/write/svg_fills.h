/* A drawing's fills as SVG markup. They are the bulk of a large figure, and Cairo would take longer
 * to print their numbers than it takes to find them. */
#ifndef ZP_PRESENT_WRITE_SVG_FILLS_H
#define ZP_PRESENT_WRITE_SVG_FILLS_H

#include <stdio.h>

#include <zpaint/document.h>
#include <zpaint/vector.h>

/* False if they hold an image, which is left to Cairo. */
bool zp_can_write_svg_fills(const zp_drawing *drawing);

/* With the background. `placement` only scales and moves. */
void zp_write_svg_fills(const zp_drawing *drawing, const cairo_matrix_t *placement, FILE *stream);

/* Has an SVG document begin with them, under its context's transform as it is now. The drawing must
 * last until the document is committed. */
void zp_document_begin_with_fills(zp_document *document, const zp_drawing *drawing);

#endif
