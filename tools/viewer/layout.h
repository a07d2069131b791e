/* Where everything goes in the window. */
#ifndef ZPAINT_VIEWER_LAYOUT_H
#define ZPAINT_VIEWER_LAYOUT_H

#include "input.h"
#include "pictures.h"

/* All areas are whole pixels, and none overlaps another. */
typedef struct window_layout {
    double em;           /* the size of plain text */
    double label_height; /* over each panel */
    zp_area header, legend, slider, status;
    zp_area sidebar; /* it covers panels, unless room was asked for */
    size_t pair_count;
    bool has_maps;
    zp_area pictures[MAX_BACKENDS], maps[MAX_BACKENDS]; /* all of one size */
} window_layout;

window_layout lay_out_window(window_size size, size_t pair_count, map_kind map, bool with_sidebar);
/* For a web page, which lays out the panels itself: `size` is that of each, and so are positions.
 */
window_layout lay_out_one_panel(window_size size);

bool area_contains(zp_area area, zp_vec2 point);
/* The picture or map at a point, or NULL. */
const zp_area *panel_at(const window_layout *layout, zp_vec2 point);
/* The part of the slider along which its knob moves. */
zp_area slider_track(const window_layout *layout);

#endif
