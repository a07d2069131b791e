/* Where a label's text goes, and drawing it. A label given here has its font size filled in. */
#ifndef ZP_CORE_VIEW_LABEL_H
#define ZP_CORE_VIEW_LABEL_H

#include <cairo.h>

#include "core/base/vec2.h"
#include "core/view/view.h"

/* The box round its ink, in pixels from its vertex, with y down. */
zp_extent zp_label_ink(const zp_label_desc *label);
/* Writes it in the context's source, with the middle of that box at `middle`. */
void zp_show_label(cairo_t *cr, const zp_label_desc *label, zp_vec2 middle);

/* Makes a sprite at the label's vertex into the rectangle of its text. Only the part that is in the
 * picture gets a texture, which the view keeps; if there is none, the texture stays NULL. */
bool zp_view_draw_label(zp_view *view, const zp_label_desc *label, struct zp_sprite *sprite,
                        zp_error *error);

#endif
