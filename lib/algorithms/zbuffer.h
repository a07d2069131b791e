#ifndef ZP_ALGORITHMS_ZBUFFER_H
#define ZP_ALGORITHMS_ZBUFFER_H

#include "core/raster/bands.h"

/* The textbook version, which also has the lessons: few depth bits, naive transparency, overdraw.
 * Its context is NULL, or zp_veils to blend in. */
zp_band_drawer zp_zbuffer_draw_band;

/* The whole number that it stores for a depth, in a view that has `depth_bits`. */
double zp_zbuffer_level(const zp_view *view, double depth);

#endif
