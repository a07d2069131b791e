/* The figures' colours, and text on any cairo_t. */
#ifndef ZP_PRESENT_FIGURE_TEXT_H
#define ZP_PRESENT_FIGURE_TEXT_H

#include <zpaint/context.h>

#include "core/base/typeset.h"

/* The theme. The accents are from Okabe and Ito's set, which colour-blind readers tell apart. */
#define ZP_THEME_PAPER 0xffffffffu
#define ZP_THEME_INK 0xff1b1f24u
#define ZP_THEME_MUTED 0xff57606au
#define ZP_THEME_RULE 0xffc9cfd6u
#define ZP_THEME_SHADE 0xfff3f5f7u
#define ZP_THEME_WRONG 0xffd55e00u
#define ZP_THEME_RIGHT 0xff0072b2u

#define ZP_LINE_HEIGHT 1.3 /* font sizes from one line to the next */

typedef struct zp_text_style {
    double size;
    zp_color color; /* 0: ink */
    bool bold, monospace;
    zp_align align;
    int max_lines; /* 0: one */
    bool shrink;   /* by up to a quarter, sooner than cut the text */
} zp_text_style;

/* Draws any bytes in the column that starts at (x, y), wrapped to `width`; what does not fit ends
 * in an ellipsis. A `width` of 0 has no limit, and aligns the text on x. Returns the height. */
double zp_draw_text(cairo_t *cr, const char *text, double x, double y, double width,
                    const zp_text_style *style);
/* The width and height that zp_draw_text would fill. */
zp_vec2 zp_measure_text(cairo_t *cr, const char *text, double width, const zp_text_style *style);

/* Finding fonts is slow the first time. Call this on another thread to have it done early. */
void zp_preload_fonts(void);

#endif
