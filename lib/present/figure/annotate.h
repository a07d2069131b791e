/* What figures, slides and the viewer mark things with: lines, dots, hatching and labels. */
#ifndef ZP_PRESENT_FIGURE_ANNOTATE_H
#define ZP_PRESENT_FIGURE_ANNOTATE_H

#include "core/base/context.h"
#include "present/figure/text.h"

zp_color zp_with_alpha(zp_color color, double alpha);

/* These add to the current path. */
void zp_trace_circle(cairo_t *cr, zp_vec2 center, double radius);
void zp_trace_polygon(cairo_t *cr, const zp_vec2 *points, size_t count);

/* These draw the current path, and clear it. */
void zp_stroke(cairo_t *cr, double width, zp_color color, bool dashed);
/* Over a wider white line, so that it shows on any colour. */
void zp_stroke_with_halo(cairo_t *cr, double halo_width, double width, zp_color color);
void zp_fill_and_stroke(cairo_t *cr, zp_color fill, double width, zp_color outline);
/* Slanted stripes of `color` and white. The path lies between the origin and `size`. */
void zp_hatch(cairo_t *cr, zp_vec2 size, zp_color color);

/* A `dash` of 0 is a solid line. */
void zp_stroke_line(cairo_t *cr, zp_vec2 from, zp_vec2 to, double width, double dash,
                    zp_color color);
void zp_draw_dot(cairo_t *cr, zp_vec2 center, double radius, zp_color color);
void zp_draw_arrow(cairo_t *cr, zp_vec2 from, zp_vec2 to, zp_color color);
void zp_draw_eye(cairo_t *cr, zp_vec2 center);

/* One line of text, whose middle is at `y`. */
void zp_write(cairo_t *cr, const char *text, double x, double y, zp_text_style style);
/* It blanks out the lines behind it. */
void zp_write_on_paper(cairo_t *cr, const char *text, double x, double y, zp_text_style style);
/* As zp_draw_text, turned to run up from (x, y). */
void zp_write_upwards(cairo_t *cr, const char *text, double x, double y, double length,
                      const zp_text_style *style);

enum { ZP_SMALL_TEXT = 16, ZP_LABEL_BOX_HEIGHT = 26 };

/* A number or a name, of any length, in a rounded box of small text. */
typedef struct zp_boxed_label {
    const char *text;
    zp_color fill; /* 0: paper */
    bool pending;  /* grey, with a dashed rim */
} zp_boxed_label;

zp_area zp_label_box(cairo_t *cr, const char *text, zp_vec2 center);
void zp_draw_label(cairo_t *cr, zp_boxed_label label, zp_vec2 center);
/* A letter or a number in a disc, scaled to text of size `em`. */
void zp_draw_disc(cairo_t *cr, zp_vec2 center, double em, const char *text, zp_color color);
/* A frame inside `area`, with any `text` on a tab in its corner. */
void zp_draw_tabbed_frame(cairo_t *cr, zp_area area, const char *text, double em);

#endif
