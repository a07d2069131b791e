/* Ways to call Cairo less, which never change the picture. */
#ifndef ZP_FAST_BATCHED_FILL_H
#define ZP_FAST_BATCHED_FILL_H

#include "core/raster/cairo_fill.h"

/* A `fill` for zp_canvas_paint, in which small pieces may share a call. */
zp_band_drawer zp_fill_in_batches;

#endif
