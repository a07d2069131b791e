/* The parts of a measurement. */
#ifndef ZP_ANALYSIS_MEASURE_MEASURE_H
#define ZP_ANALYSIS_MEASURE_MEASURE_H

#include <zpaint/bench.h>

/* statistics.c: the quartiles of a series of timings */

/* Sorts `values`. With none, all is NAN. */
zp_spread zp_spread_of(double *values, size_t count);

/* overdraw.c: how often a back end's plain algorithm writes a pixel, on average */

/* Counts at every pixel. `view` is resolved. With nothing in view, the overdraw is 0. */
bool zp_count_overdraw(const zp_renderer *renderer, const zp_view_desc *view, double *overdraw,
                       zp_error *error);

/* Counts at a few thousand pixels, in a small part of the time and memory. */
bool zp_sample_overdraw(const zp_renderer *renderer, const zp_view_desc *view, double *overdraw,
                        zp_error *error);

#endif
