/* What follows from a study, and the forms in which it is reported. */
#ifndef ZPAINT_BENCH_FINDINGS_H
#define ZPAINT_BENCH_FINDINGS_H

#include "bench/study.h"
#include "json.h"
#include "view_options.h"

typedef enum bench_quantity { FRAME_TIME, BUILD_TIME, BACKEND_MEMORY } bench_quantity;

double quantity_of(const zp_measurement *result, bench_quantity quantity);
zp_growth growth_of(const bench_study *study, size_t which, bench_quantity quantity);
/* False for a variant that prepares nothing, whose build times are only noise. */
bool has_build(const bench_study *study, size_t which);

typedef struct crossover_point {
    size_t winner, loser; /* variants, from `x` on */
    double x;
} crossover_point;

/* Tuned versions are set against tuned ones, and textbook against textbook. Each of these finds the
 * next one from `*cursor`, which starts at 0, and is false when there are no more. */
bool next_crossover(const bench_study *study, size_t *cursor, crossover_point *found);

typedef struct payback {
    size_t builder, other; /* variants; the first builds a tree */
    double frames;
} payback;

bool next_payback(const bench_study *study, const bench_case *row, size_t *cursor, payback *found);

/* The interquartile range of the frames, over their median. */
double relative_spread(const zp_measurement *result);
/* True if so many frames vary so much that something else must have been running. */
bool is_noisy(const bench_report *report);

/* CPU, threads and versions, in one line. */
const char *machine_text(const command_options *options);

/* The report for people (table.c), for scripts (data.c), and for a slide or a paper (charts.c). */
void print_report(const bench_report *report);
json_t *report_json(const bench_report *report);
bool save_report_csv(const bench_report *report, const char *path, zp_error *error);
bool save_report_charts(const bench_report *report, zp_error *error);

#endif
