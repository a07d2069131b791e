#include "bench/findings.h"

#include <math.h>

#include "analysis/measure/machine.h"
#include "core/base/simd.h"
#include "core/base/system.h"
#include "text.h"

#define WIDE_SPREAD 0.25

double quantity_of(const zp_measurement *result, bench_quantity quantity)
{
    return quantity == FRAME_TIME   ? result->frame_ms.median
           : quantity == BUILD_TIME ? result->build.build_ms
                                    : (double)result->backend_bytes;
}

/* One point for each case of a sweep; y is 0 where the variant refused. */
static const zp_vec2 *series_of(const bench_study *study, size_t which, bench_quantity quantity,
                                zp_vec2 points[MAX_SWEEP_STEPS])
{
    for (size_t i = 0; i < study->case_count; i++)
        points[i] =
            (zp_vec2){study->cases[i].x, quantity_of(&study->cases[i].results[which], quantity)};
    return points;
}

zp_growth growth_of(const bench_study *study, size_t which, bench_quantity quantity)
{
    zp_vec2 points[MAX_SWEEP_STEPS];
    return zp_fit_growth(series_of(study, which, quantity, points), study->case_count);
}

bool has_build(const bench_study *study, size_t which)
{
    return study->cases[0].results[which].build.bytes > 0;
}

static bool next_pair(const bench_study *study, size_t *cursor, size_t *first, size_t *second)
{
    const size_t count = study->variant_count;
    while (*cursor < count * count) {
        *first = *cursor / count;
        *second = (*cursor)++ % count;
        if (*first != *second &&
            study->variants[*first].textbook == study->variants[*second].textbook)
            return true;
    }
    return false;
}

bool next_crossover(const bench_study *study, size_t *cursor, crossover_point *found)
{
    while (next_pair(study, cursor, &found->winner, &found->loser)) {
        zp_vec2 winner[MAX_SWEEP_STEPS], loser[MAX_SWEEP_STEPS];
        const zp_crossover crossover =
            zp_find_crossover(series_of(study, found->winner, FRAME_TIME, winner),
                              series_of(study, found->loser, FRAME_TIME, loser), study->case_count);
        found->x = crossover.x;
        if (!isnan(crossover.x) && crossover.first_lower)
            return true;
    }
    return false;
}

bool next_payback(const bench_study *study, const bench_case *row, size_t *cursor, payback *found)
{
    while (next_pair(study, cursor, &found->builder, &found->other)) {
        const zp_measurement *builder = &row->results[found->builder],
                             *other = &row->results[found->other];
        if (builder->build.nodes == 0 || other->build.nodes > 0 || is_refused(other) ||
            other->backend->hides_nothing)
            continue;
        found->frames = zp_payback_frames(builder, other);
        return true;
    }
    return false;
}

double relative_spread(const zp_measurement *result)
{
    const zp_spread *times = &result->frame_ms;
    return (times->upper_quartile - times->lower_quartile) / times->median;
}

bool is_noisy(const bench_report *report)
{
    size_t all = 0, wide = 0;
    for (size_t i = 0; i < report->study_count; i++) {
        const bench_study *study = &report->studies[i];
        all += study->case_count * study->variant_count;
        for (size_t j = 0; j < study->case_count; j++)
            for (size_t k = 0; k < study->variant_count; k++)
                wide += relative_spread(&study->cases[j].results[k]) > WIDE_SPREAD;
    }
    return wide > 1 && 4 * wide > all;
}

const char *machine_text(const command_options *options)
{
    const zp_machine machine = zp_describe_machine();
    const int threads = zp_thread_count(options->view.threads);
    return format_text("%s; %d thread%s; SIMD %s; zpaint %s%s; Cairo %s; %s; %s", machine.cpu,
                       threads, threads == 1 ? "" : "s", zp_simd_name(options->view.simd),
                       zp_version(), machine.optimized ? "" : " (NOT AN OPTIMISED BUILD)",
                       machine.cairo_version, machine.compiler, machine.system);
}
