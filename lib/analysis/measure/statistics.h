/* The quartiles of a series of timings. */
#ifndef ZP_ANALYSIS_MEASURE_STATISTICS_H
#define ZP_ANALYSIS_MEASURE_STATISTICS_H

#include <zpaint/bench.h>

/* Sorts `values`. With none, all is NAN. */
zp_spread zp_spread_of(double *values, size_t count);

#endif
