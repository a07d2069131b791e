/* What a sheet holds, and where it goes. */
#ifndef ZP_PRESENT_FIGURE_SHEET_H
#define ZP_PRESENT_FIGURE_SHEET_H

#include <zpaint/figure.h>

#include "core/base/memory.h"

struct zp_sheet {
    zp_sheet_desc desc; /* its texts are the two below */
    char *title, *caption;
    ZP_ARRAY(zp_panel) panels;
    ZP_ARRAY(zp_legend_key) keys;
    zp_color_bar bar;
    bool has_bar;
};

/* How large a grid of the sheet's panels comes out when it is scaled to fit a 16:9 slide. */
double zp_slide_fit(const zp_sheet_desc *desc, size_t columns, size_t rows);

/* Whether Cairo can draw on an image of this size. */
bool zp_check_sheet_size(zp_vec2 size, zp_error *error);

#endif
