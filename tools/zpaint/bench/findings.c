#include "bench/findings.h"

#include <math.h>

#include "analysis/measure/machine.h"
#include "core/base/simd.h"
#include "core/base/system.h"
#include "text.h"

_Static_assert((int)MAX_SWEEP_STEPS <= (int)ZP_MAX_READINGS, "a sweep is one series");

const quantity_info quantities[] = {
    [FRAME_TIME] = {"frame", "frame"},
    [ORDER_TIME] = {"order", "order"},
    [FILL_TIME] = {"fill", "fill"},
    [BUILD_TIME] = {"build", "build"},
    [BACKEND_MEMORY] = {"memory", "memory"},
    [FRAGMENTS] = {"fragments", "fragments"},
    [COMPARISONS] = {"comparisons", "comparisons"},
    [PLANE_TESTS] = {"plane_tests", "plane tests"},
    [CUTS] = {"cuts", "cuts"},
    [DEPTH_TESTS] = {"depth_tests", "depth tests"},
    [SAMPLES_WRITTEN] = {"samples_written", "samples written"},
};

/* A figure that may also be off by `noise`, which counts for more the smaller it is. */
static zp_reading with_noise(double y, double uncertainty, double noise)
{
    return (zp_reading){0, y, y > 0 ? uncertainty + log1p(noise / y) : 0};
}

zp_reading reading_of(const bench_case *row, size_t which, bench_quantity quantity)
{
    const double clock_noise_ms = 0.002, memory_noise_bytes = 2e5;
    const zp_measurement *result = &row->results[which];
    const zp_counts *counts = &row->counts[which];
    const double own_build_ms = result->build.build_ms - result->setup_ms;
    const zp_reading readings[QUANTITY_COUNT] = {
        [FRAME_TIME] = {0, result->frame_ms.median, result->frame_uncertainty},
        [ORDER_TIME] =
            with_noise(result->frame.order_ms, result->frame_uncertainty, clock_noise_ms),
        [FILL_TIME] = with_noise(result->frame.fill_ms, result->frame_uncertainty, clock_noise_ms),
        [BUILD_TIME] = with_noise(own_build_ms, result->build_uncertainty, clock_noise_ms),
        [BACKEND_MEMORY] = with_noise((double)result->backend_bytes, 0, memory_noise_bytes),
        [FRAGMENTS] = {.y = (double)result->build.fragments},
        [COMPARISONS] = {.y = (double)counts->comparisons},
        [PLANE_TESTS] = {.y = (double)counts->plane_tests},
        [CUTS] = {.y = (double)counts->cuts},
        [DEPTH_TESTS] = {.y = (double)counts->depth_tests},
        [SAMPLES_WRITTEN] = {.y = (double)counts->samples_written},
    };
    return (zp_reading){row->x, readings[quantity].y, readings[quantity].uncertainty};
}

bool has_series(const bench_study *study, size_t which, bench_quantity quantity)
{
    if (quantity == ORDER_TIME && study->variants[which].backend->has_zbuffer)
        return false; /* it only sorts clusters into tiles */
    bool any = false, is_new = quantity < FRAGMENTS || !follows_its_twin(study, which);
    for (const bench_case *row = study->cases; row < study->cases + study->case_count; row++) {
        any |= reading_of(row, which, quantity).y > 0;
        is_new =
            is_new || reading_of(row, which, quantity).y != reading_of(row, which - 1, quantity).y;
    }
    return any && is_new;
}

static const zp_reading *series_of(const bench_study *study, size_t which, bench_quantity quantity,
                                   zp_reading series[MAX_SWEEP_STEPS])
{
    for (size_t i = 0; i < study->case_count; i++)
        series[i] = reading_of(&study->cases[i], which, quantity);
    return series;
}

zp_slope slope_of(const bench_study *study, size_t which, bench_quantity quantity)
{
    zp_reading series[MAX_SWEEP_STEPS];
    zp_slope slope =
        zp_estimate_slope(series_of(study, which, quantity, series), study->case_count);
    if (quantity == BACKEND_MEMORY && slope.support == ZP_TOO_BUSY)
        slope.support = ZP_TOO_CLOSE; /* it is the pages that are too coarse */
    return slope;
}

const char *slope_text(const zp_slope *slope)
{
    return format_text("n^%.*f", slope->decimals, slope->growth.exponent);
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

bool next_crossover(const bench_study *study, size_t *cursor, rivalry *found)
{
    while (next_pair(study, cursor, &found->first, &found->second)) {
        zp_reading winner[MAX_SWEEP_STEPS], loser[MAX_SWEEP_STEPS];
        found->estimate = zp_estimate_crossover(series_of(study, found->first, FRAME_TIME, winner),
                                                series_of(study, found->second, FRAME_TIME, loser),
                                                study->case_count);
        if (found->estimate.support != ZP_NOTHING_TO_FIND)
            return true;
    }
    return false;
}

bool next_payback(const bench_study *study, const bench_case *row, size_t *cursor, rivalry *found)
{
    while (next_pair(study, cursor, &found->first, &found->second)) {
        const zp_measurement *builder = &row->results[found->first],
                             *other = &row->results[found->second];
        if (builder->build.nodes == 0 || other->build.nodes > 0 || is_refused(other) ||
            other->backend->hides_nothing)
            continue;
        found->estimate = zp_estimate_payback(builder, other);
        return true;
    }
    return false;
}

static const struct {
    const char *word, *clause;
} lacks[] = {
    [ZP_NOTHING_TO_FIND] = {"-", "there are too few steps"},
    [ZP_TOO_FEW_FRAMES] = {"few frames", "it takes three frames or more to tell"},
    [ZP_TOO_BUSY] = {"busy", "the machine was too busy to tell"},
    [ZP_TOO_CLOSE] = {"too close", "the figures are too close to tell"},
    [ZP_NO_POWER_LAW] = {"curved", "the points lie on no straight line"},
};

const char *support_word(zp_support support)
{
    return lacks[support].word;
}

const char *support_clause(zp_support support)
{
    return lacks[support].clause;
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
            for (size_t k = 0; k < study->variant_count; k++) {
                const double uncertainty = study->cases[j].results[k].frame_uncertainty;
                wide += uncertainty > ZP_BUSY_UNCERTAINTY && isfinite(uncertainty);
            }
    }
    return 4 * wide > all;
}

const char *versions_text(const bench_report *report, const char *separator)
{
    bool textbook = false, tuned_painter = false;
    for (size_t i = 0; i < report->study_count; i++) {
        const bench_study *study = &report->studies[i];
        for (const variant *own = study->variants; own < study->variants + study->variant_count;
             own++) {
            textbook |= own->textbook;
            tuned_painter |= !own->textbook && own->backend->order && own->backend->draw;
        }
    }
    return format_text("%s%s%s",
                       tuned_painter
                           ? "A tuned painter or BSP finds what will show with the z-buffer's "
                             "rasteriser, and skips painting all that is hidden."
                           : "",
                       tuned_painter && textbook ? separator : "",
                       textbook ? "A textbook version is the plain algorithm, on one thread." : "");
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
