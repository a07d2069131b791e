/* What follows from a study, and the forms in which it is reported. */
#ifndef ZPAINT_BENCH_FINDINGS_H
#define ZPAINT_BENCH_FINDINGS_H

#include "analysis/measure/estimates.h"
#include "bench/study.h"
#include "json.h"
#include "view_options.h"

typedef enum bench_quantity {
    FRAME_TIME,
    ORDER_TIME,
    FILL_TIME,
    BUILD_TIME,
    BACKEND_MEMORY,
    FRAGMENTS,
    /* The plain algorithm's counts. */
    COMPARISONS,
    PLANE_TESTS,
    CUTS,
    DEPTH_TESTS,
    SAMPLES_WRITTEN,
    QUANTITY_COUNT,
} bench_quantity;

typedef struct quantity_info {
    const char *key, *words; /* in JSON, and for people */
} quantity_info;

extern const quantity_info quantities[QUANTITY_COUNT];

/* `y` is 0 where the variant refused, or the quantity is not known. */
zp_reading reading_of(const bench_case *row, size_t which, bench_quantity quantity);
/* False if there is nothing to show: it is 0 throughout or, being a count, is the same as that of
 * the variant before. */
bool has_series(const bench_study *study, size_t which, bench_quantity quantity);
zp_slope slope_of(const bench_study *study, size_t which, bench_quantity quantity);
const char *slope_text(const zp_slope *slope); /* "n^0.9"; it must be supported */

typedef struct rivalry {
    size_t first, second; /* variants */
    zp_estimate estimate;
} rivalry;

/* Tuned versions are set against tuned ones, and textbook against textbook. Each of these finds the
 * next pair from `*cursor`, which starts at 0, and is false when there are no more. The first
 * overtakes the second, or builds a tree and repays it against the second. */
bool next_crossover(const bench_study *study, size_t *cursor, rivalry *found);
bool next_payback(const bench_study *study, const bench_case *row, size_t *cursor, rivalry *found);

/* Why there is no figure: a word for tables and JSON, and a clause. */
const char *support_word(zp_support support);
const char *support_clause(zp_support support);

/* The interquartile range of the frames, over their median. */
double relative_spread(const zp_measurement *result);
/* True if so many times are so uncertain that something else must have been running. */
bool is_noisy(const bench_report *report);

/* What the versions in the report are, in a sentence or two. */
const char *versions_text(const bench_report *report, const char *separator);
/* CPU, threads and versions, in one line. */
const char *machine_text(const command_options *options);

/* The report for people (table.c), for scripts (data.c), and for a slide or a paper (charts.c). */
void print_report(const bench_report *report);
json_t *report_json(const bench_report *report);
bool save_report_csv(const bench_report *report, const char *path, zp_error *error);
bool save_report_charts(const bench_report *report, zp_error *error);

#endif
