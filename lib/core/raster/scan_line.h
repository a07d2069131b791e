/* What both span buffers keep in place of a depth buffer: a sorted list of runs for each scan line.
 * A line has no more runs than samples, so its cost does not grow with the scene. */
#ifndef ZP_CORE_RASTER_SCAN_LINE_H
#define ZP_CORE_RASTER_SCAN_LINE_H

#include "core/raster/bands.h"

/* Samples x0 up to x1. */
typedef struct zp_run {
    int x0, x1;
    uint32_t owner; /* one of the band's pieces; the C-buffer does not need to know */
} zp_run;

typedef ZP_ARRAY(zp_run) zp_run_array;
typedef ZP_ARRAY(zp_span) zp_span_array;

typedef struct zp_run_line {
    zp_run_array runs; /* left to right; none overlap */
    size_t peak_runs;
} zp_run_line;

/* An empty line for each row of the band. */
zp_run_line *zp_lines_create(const zp_band *band, zp_error *error);
/* Adds the most memory that each needed to the band's counts. Accepts NULL. */
void zp_lines_destroy(zp_run_line *lines, zp_band *band);

/* The first run that ends after `x`, or the count if none does. */
static inline size_t zp_line_find(const zp_run_line *line, int x)
{
    size_t first = 0, count = line->runs.count;
    while (count > 1) {
        const size_t half = count / 2;
        first += line->runs.items[first + half - 1].x1 <= x ? half : 0;
        count -= half;
    }
    return first + (count == 1 && line->runs.items[first].x1 <= x);
}

/* Puts `runs` in the place of the line's runs from `first` up to `end`. */
bool zp_line_replace(zp_run_line *line, size_t first, size_t end, const zp_run *runs, size_t count,
                     zp_error *error);

/* Shades the visible spans of one shape together, and writes them. They come top first. */
void zp_write_spans(zp_band *band, uint32_t shape, const zp_span *spans, size_t count);

#endif
