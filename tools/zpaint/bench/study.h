/* What `bench` measures: studies, each a table of cases by variants. */
#ifndef ZPAINT_BENCH_STUDY_H
#define ZPAINT_BENCH_STUDY_H

#include "analysis/measure/measure.h"
#include "scenes.h"

enum { MAX_VARIANTS = 2 * MAX_BACKENDS };

/* What varies from case to case. The sweeps are in the order of --sweep's choices. */
typedef enum bench_axis {
    AXIS_TRIANGLES,
    AXIS_RESOLUTION,
    AXIS_DEPTH,
    AXIS_THREADS,
    AXIS_DETAIL,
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
    zp_counts counts[MAX_VARIANTS]; /* of the plain algorithm, for either version; 0 if unknown */
    bool counted[MAX_VARIANTS];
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

/* In stack.c: the scene of the depth and detail sweeps. */
enum { MAX_STACKED_LAYERS = 10000 };

typedef struct stack_desc {
    size_t layers, triangles; /* in all; a layer has two at least */
    double aspect;            /* of the picture, which each layer fills */
    bool curved;              /* so that no two triangles share a plane or a depth */
} stack_desc;

/* Layers that never meet, in a mixed order. */
zp_scene *create_stack(const stack_desc *desc, zp_error *error);

static inline bool has_own_scene(bench_axis axis)
{
    return axis == AXIS_DEPTH || axis == AXIS_DETAIL;
}

static inline bool counts_triangles(bench_axis axis)
{
    return axis == AXIS_TRIANGLES || axis == AXIS_DETAIL;
}

/* "bsp tuned" or "bsp textbook" */
const char *variant_name(const variant *which);

static inline bool follows_its_twin(const bench_study *study, size_t which)
{
    return which > 0 && study->variants[which - 1].backend == study->variants[which].backend;
}

static inline bool is_refused(const zp_measurement *result)
{
    return result->refusal.status != ZP_OK;
}

#endif
