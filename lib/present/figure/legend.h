/* Legends and colour bars. */
#ifndef ZP_PRESENT_FIGURE_LEGEND_H
#define ZP_PRESENT_FIGURE_LEGEND_H

#include <zpaint/context.h>

typedef struct zp_legend_key {
    zp_color color;
    const char *label;
    const char *short_label; /* for where room is short; may be NULL */
} zp_legend_key;

/* Keys in rows that wrap at `width`. Returns the height. */
double zp_draw_legend(cairo_t *cr, const zp_legend_key *keys, size_t count, double x, double y,
                      double width, double font_size);

/* From dark at 0 to bright at 1, rising evenly in lightness, so that it also reads in grey. */
zp_color zp_ramp_color(double position);

typedef struct zp_color_bar {
    const char *label;
    double from, to; /* the values at the ramp's dark and bright ends */
    int steps;       /* whole values from `from` to `to`, a block each; 0: continuous */
} zp_color_bar;

/* The label, the ramp and its values. Returns the height. */
double zp_draw_color_bar(cairo_t *cr, const zp_color_bar *bar, double x, double y, double width,
                         double font_size);

#endif
