/* Choosing a font, for labels and figures alike. */
#ifndef ZP_CORE_BASE_FONT_H
#define ZP_CORE_BASE_FONT_H

#include <stdbool.h>

#include <cairo.h>

/* So that widths are the same on every surface and at every scale. */
void zp_use_unhinted_text(cairo_t *cr);
/* Unhinted too. */
void zp_select_font(cairo_t *cr, const char *family, bool bold, double size);

#endif
