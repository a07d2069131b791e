/* The parts of a measurement. */
#ifndef ZP_ANALYSIS_MEASURE_MEASURE_H
#define ZP_ANALYSIS_MEASURE_MEASURE_H

#include <zpaint/bench.h>

/* statistics.c: the quartiles of a series of timings */

/* Sorts `values`. With none, all is NAN. */
zp_spread zp_spread_of(double *values, size_t count);

/* counts.c: what a plain algorithm does in its build and one frame; see docs/benchmarking.md */

typedef struct zp_counts {
    uint64_t comparisons; /* of two keys or two extents, or of a ray with a box */
    uint64_t plane_tests; /* of a polygon, the eye or a ray against a plane */
    uint64_t cuts, depth_tests, samples_written;
    uint64_t build_plane_tests; /* the part of `plane_tests` that is done once a scene */
} zp_counts;

/* Runs the textbook version of `desc`'s back end once, and times nothing. The counts are the same
 * on every machine. */
bool zp_count_work(const zp_scene *scene, const zp_measure_desc *desc, zp_counts *counts,
                   zp_error *error);

/* overdraw.c: how often a back end's plain algorithm writes a pixel, on average */

/* Counts at every pixel. `view` is resolved. With nothing in view, the overdraw is 0. */
bool zp_count_overdraw(const zp_renderer *renderer, const zp_view_desc *view, double *overdraw,
                       zp_error *error);

/* Counts at a few thousand pixels, in a small part of the time and memory. */
bool zp_sample_overdraw(const zp_renderer *renderer, const zp_view_desc *view, double *overdraw,
                        zp_error *error);

#endif
