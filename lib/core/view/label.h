/* Measuring a label's text, and drawing it. */
#ifndef ZP_CORE_VIEW_LABEL_H
#define ZP_CORE_VIEW_LABEL_H

#include <cairo.h>

#include "core/view/view.h"

/* Writes it round `anchor`, with the context's source. */
cairo_status_t zp_show_label(cairo_t *cr, const char *text, double size, zp_vec2 anchor);
/* How far its ink goes from the anchor, each way. */
bool zp_measure_label(const char *text, double size, zp_vec2 *reach, zp_error *error);

/* White text on a clear image, `size` samples high, that the view keeps. */
const zp_image *zp_view_draw_label(zp_view *view, const char *text, double size, zp_error *error);

#endif
