/* What `bench` measures: studies, each a table of cases by variants. */
#ifndef ZPAINT_BENCH_STUDY_H
#define ZPAINT_BENCH_STUDY_H

#include "scenes.h"

enum { MAX_VARIANTS = 2 * MAX_BACKENDS };

/* What varies from case to case. The sweeps are in the order of --sweep's choices. */
typedef enum bench_axis {
    AXIS_TRIANGLES,
    AXIS_RESOLUTION,
    AXIS_DEPTH,
    AXIS_THREADS,
    AXIS_SCENES, /* no sweep */
} bench_axis;

typedef struct axis_info {
    const char *name, *unit; /* as --sweep spells it, and what x counts */
    double largest;          /* of --at */
} axis_info;

extern const axis_info axes[];

/* A back end, tuned or textbook. */
typedef struct variant {
    const zp_backend *backend;
    bool textbook;
} variant;

typedef struct bench_case {
    const char *scene;
    double x; /* triangles, pixels, layers or threads */
    zp_measurement results[MAX_VARIANTS];
} bench_case;

typedef struct bench_study {
    bench_axis axis;
    const char *subject; /* the scene of a sweep */
    variant variants[MAX_VARIANTS];
    bench_case *cases;
    size_t variant_count, case_count;
    bool has_refusals;
} bench_study;

typedef struct bench_report {
    const command_options *options;
    bench_study *studies;
    size_t study_count;
    size_t peak_bytes; /* each measurement resets the system's own record, so it is kept here */
} bench_report;

/* Runs what the options ask for. Free the report also after a failure. */
bool run_studies(const command_options *options, bench_report *report, zp_error *error);
void free_report(bench_report *report);

/* In stack.c: the scene of the depth sweep. */
enum { MAX_STACKED_LAYERS = 10000 };

/* Parallel layers of 32 triangles, in a mixed order. Each fills a picture of this width over
 * height. */
zp_scene *create_stack(int layers, double aspect, zp_error *error);

/* "bsp" or "bsp textbook" */
const char *variant_name(const variant *which);

static inline bool is_refused(const zp_measurement *result)
{
    return result->refusal.status != ZP_OK;
}

#endif
