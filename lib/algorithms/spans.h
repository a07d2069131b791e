#ifndef ZP_ALGORITHMS_SPANS_H
#define ZP_ALGORITHMS_SPANS_H

#include "core/raster/bands.h"

/* Neither takes a context. The C-buffer's list is in a painter's order. */
zp_band_drawer zp_cbuffer_draw_band, zp_sbuffer_draw_band;

#endif
