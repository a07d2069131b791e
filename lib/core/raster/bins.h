/* Sorting rectangles into the cells of a grid, so that each cell can be drawn on its own. */
#ifndef ZP_CORE_RASTER_BINS_H
#define ZP_CORE_RASTER_BINS_H

#include "core/base/rect.h"

typedef struct zp_bins {
    zp_rect screen;
    int width_bits, height_bits; /* a cell's sides are powers of two */
    int columns, count;
    size_t *starts;  /* cell i has items[starts[i]] up to items[starts[i + 1]] */
    uint32_t *items; /* numbers of rectangles, ascending within a cell */
} zp_bins;

/* The rectangles are within `screen`, or empty. Free it even after a failure. */
bool zp_bins_init(zp_bins *bins, zp_rect screen, int width_bits, int height_bits,
                  const zp_rect *rects, size_t rect_count, zp_error *error);
void zp_bins_free(zp_bins *bins);

zp_rect zp_bins_area(const zp_bins *bins, int cell);

#endif
