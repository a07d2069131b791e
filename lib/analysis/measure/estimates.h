/* Slopes, crossovers and pay-back, as far as measurements that are uncertain support them. */
#ifndef ZP_ANALYSIS_MEASURE_ESTIMATES_H
#define ZP_ANALYSIS_MEASURE_ESTIMATES_H

#include <zpaint/bench.h>

enum { ZP_MAX_READINGS = 64 };

/* Past this, a time says more about the machine than about the back end. */
#define ZP_BUSY_UNCERTAINTY 0.3

/* `y` is good to a factor of exp(uncertainty): 0 for a count, and INFINITY for too few frames. */
typedef struct zp_reading {
    double x, y, uncertainty;
} zp_reading;

typedef enum zp_support {
    ZP_SUPPORTED,
    ZP_NOTHING_TO_FIND, /* under two points, or a lead that never changes */
    ZP_TOO_FEW_FRAMES,
    ZP_TOO_BUSY,
    ZP_TOO_CLOSE, /* the times are good, but differ too little */
    ZP_NO_POWER_LAW,
} zp_support;

typedef struct zp_slope {
    zp_support support;
    zp_growth growth; /* its exponent is rounded to `decimals`, and NAN unless supported */
    int decimals;
} zp_slope;

/* A number of one significant digit or, where they differ, only the range that it is in. */
typedef struct zp_estimate {
    zp_support support;
    double value, low, high;
} zp_estimate;

/* A series has at most ZP_MAX_READINGS, in order of x. A `y` of 0 is left out. */
zp_slope zp_estimate_slope(const zp_reading *series, size_t count);
/* From where on `winner` is lower than `loser`. */
zp_estimate zp_estimate_crossover(const zp_reading *winner, const zp_reading *loser, size_t count);
/* As zp_payback_frames. */
zp_estimate zp_estimate_payback(const zp_measurement *invested, const zp_measurement *other);

#endif
