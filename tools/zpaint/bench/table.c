/* The report as tables for people. */
#include <math.h>

#include "backends/backends.h"
#include "bench/findings.h"
#include "newell_results.h"
#include "present/text/numbers.h"
#include "terminal.h"

#define COUNTS_ROW "  %-18s %15s %15s %15s %15s %15s\n"
#define ROW "  %-18s %7s %7s %8s %6s %8s %8s %8s %8s %11s %5s %8s %9s\n"

static const char *number_text(const char *format, double value)
{
    return isnan(value) ? "-" : format_text(format, value);
}

static const char *ms_text(double milliseconds)
{
    return number_text(milliseconds < 10    ? "%.2f"
                       : milliseconds < 100 ? "%.1f"
                                            : "%.0f",
                       milliseconds);
}

static void print_result(const variant *which, const zp_measurement *result)
{
    if (is_refused(result)) {
        printf("  %-18s refused: %s\n", variant_name(which), result->refusal.message);
        return;
    }
    const bool cairo = result->cairo_ms > 0;
    printf(ROW, variant_name(which), ms_text(result->setup_ms),
           zp_has_build_step(which->backend) ? ms_text(result->build.build_ms - result->setup_ms)
                                             : "-",
           ms_text(result->frame_ms.median), number_text("%.0f%%", 100 * relative_spread(result)),
           ms_text(result->frame.transform_ms), ms_text(result->frame.order_ms),
           format_text("%s%s", cairo ? "*" : "", ms_text(result->frame.fill_ms)),
           number_text("%.1f", result->peak_bytes ? (double)result->backend_bytes / 1e6 : NAN),
           zp_count_text(result->build.fragments).text,
           result->build.nodes > 0 ? zp_count_text(result->build.tree_depth).text : "-",
           number_text(result->overdraw_sampled ? "~%.1f" : "%.2f", result->overdraw),
           result->judged ? zp_count_text(result->wrong_pixels).text : "-");
}

/* In what follows, `lacks` gets a bit for each zp_support that is printed in place of a figure. */

/* "about 3,000", or "between 1,000 and 10,000" */
static const char *estimate_text(const zp_estimate *estimate)
{
    if (estimate->low == estimate->high)
        return format_text("about %s", zp_count_text((size_t)estimate->value).text);
    return format_text("between %s and %s", zp_count_text((size_t)estimate->low).text,
                       zp_count_text((size_t)estimate->high).text);
}

static const char *payback_text(const zp_estimate *frames)
{
    if (frames->support != ZP_SUPPORTED)
        return format_text("not known (%s)", support_word(frames->support));
    if (isinf(frames->value))
        return "never";
    return frames->high <= 1 ? "in the first frame"
                             : format_text("after %s frames", estimate_text(frames));
}

static void print_paybacks(const bench_study *study, const bench_case *row, unsigned *lacks)
{
    size_t builder = MAX_VARIANTS;
    rivalry found;
    for (size_t cursor = 0; next_payback(study, row, &cursor, &found); builder = found.first) {
        if (found.first == builder)
            fputs("; ", stdout);
        else
            printf("%s  %s repays its build ", builder == MAX_VARIANTS ? "" : "\n",
                   variant_name(&study->variants[found.first]));
        printf("against %s: %s", study->variants[found.second].backend->name,
               payback_text(&found.estimate));
        *lacks |= 1u << found.estimate.support;
    }
    if (builder != MAX_VARIANTS)
        putchar('\n');
}

static const char *count_text(const bench_case *row, size_t which, bench_quantity quantity)
{
    const bool known = quantity == FRAGMENTS || row->counted[which];
    return known ? format_text("%s", zp_count_text((size_t)reading_of(row, which, quantity).y).text)
                 : "-";
}

static void print_counts(const bench_study *study, const bench_case *row)
{
    bool headed = false;
    for (size_t i = 0; i < study->variant_count; i++) {
        if (!row->counted[i] || follows_its_twin(study, i))
            continue;
        if (!headed)
            printf(COUNTS_ROW, "plain algorithm", quantities[COMPARISONS].words,
                   quantities[PLANE_TESTS].words, quantities[CUTS].words,
                   quantities[DEPTH_TESTS].words, quantities[SAMPLES_WRITTEN].words);
        headed = true;
        printf(COUNTS_ROW, study->variants[i].backend->name, count_text(row, i, COMPARISONS),
               count_text(row, i, PLANE_TESTS), count_text(row, i, CUTS),
               count_text(row, i, DEPTH_TESTS), count_text(row, i, SAMPLES_WRITTEN));
    }
    for (size_t i = 0; i < study->variant_count; i++)
        if (is_newell(study->variants[i].backend) && !is_refused(&row->results[i]))
            printf("  %s, %s\n", variant_name(&study->variants[i]),
                   newell_text(&row->results[i].frame.newell));
}

static void print_case(const bench_study *study, const bench_case *row, unsigned *lacks)
{
    const zp_measurement *first = &row->results[0];
    size_t peak_bytes = 0;
    for (size_t i = 0; i < study->variant_count; i++)
        if (row->results[i].peak_bytes > peak_bytes)
            peak_bytes = row->results[i].peak_bytes;

    printf("\n%s: %s triangles, %dx%d, %s a pixel",
           styled(stdout, STYLE_BOLD, plain_text(row->scene)), zp_count_text(first->triangles).text,
           first->view.width, first->view.height, counted((size_t)first->view.samples, "sample"));
    if (peak_bytes > 0)
        printf(", %.0f MB at most in all", (double)peak_bytes / 1e6);
    printf("\n" ROW, "back end", "set-up", "build", "frame", "spread", "transf.", "order", "fill",
           "peak MB", "fragments", "depth", "overdraw", "wrong px");
    for (size_t i = 0; i < study->variant_count; i++)
        print_result(&study->variants[i], &row->results[i]);
    print_counts(study, row);
    print_paybacks(study, row, lacks);
}

static void print_series(const bench_study *study, size_t which, bench_quantity quantity,
                         unsigned *lacks)
{
    const variant *own = &study->variants[which];
    printf("  %-18s", quantity > FRAGMENTS ? own->backend->name : variant_name(own));
    for (const bench_case *row = study->cases; row < study->cases + study->case_count; row++)
        printf(" %11s", is_refused(&row->results[which]) ? "refused"
                        : quantity >= FRAGMENTS          ? count_text(row, which, quantity)
                                                : ms_text(reading_of(row, which, quantity).y));
    const zp_slope slope = slope_of(study, which, quantity);
    printf(" %10s\n",
           slope.support == ZP_SUPPORTED ? slope_text(&slope) : support_word(slope.support));
    *lacks |= 1u << slope.support;
}

static bool is_tabled(bench_axis axis, bench_quantity quantity)
{
    switch (quantity) {
    case FRAME_TIME:
    case DEPTH_TESTS:
    case SAMPLES_WRITTEN:
        return true;
    case FILL_TIME:
    case BACKEND_MEMORY:
    case FRAGMENTS:
        return false;
    case BUILD_TIME:
        return counts_triangles(axis) || axis == AXIS_THREADS;
    default:
        return counts_triangles(axis);
    }
}

static void print_crossovers(const bench_study *study, unsigned *lacks)
{
    zp_support unsupported = ZP_SUPPORTED;
    rivalry change;
    for (size_t cursor = 0; next_crossover(study, &cursor, &change);) {
        const char *winner = variant_name(&study->variants[change.first]);
        const char *loser = variant_name(&study->variants[change.second]);
        const zp_estimate *x = &change.estimate;
        if (x->support == ZP_SUPPORTED)
            printf("  %s overtakes %s %s%s %s\n", winner, loser, x->low == x->high ? "at " : "",
                   estimate_text(x), axes[study->axis].unit);
        else
            unsupported = x->support == ZP_TOO_CLOSE && unsupported ? unsupported : x->support;
    }
    if (unsupported != ZP_SUPPORTED)
        printf("  Where other lines cross is not known (%s)\n", support_word(unsupported));
    *lacks |= 1u << unsupported;
}

static void print_sweep(const bench_study *study, unsigned *lacks)
{
    const char *title = format_text("%s by %s", study->subject, axes[study->axis].unit);
    printf("\n%s\n  %-18s", styled(stdout, STYLE_BOLD, plain_text(title)), "");
    for (size_t i = 0; i < study->case_count; i++)
        printf(" %11s", zp_count_text((size_t)study->cases[i].x).text);
    printf(" %10s\n", "growth");

    for (bench_quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++) {
        bool headed = false;
        for (size_t i = 0; is_tabled(study->axis, quantity) && i < study->variant_count; i++) {
            if (quantity != FRAME_TIME && !has_series(study, i, quantity))
                continue;
            if (!headed)
                printf(" %s\n", styled(stdout, STYLE_BOLD, quantities[quantity].words));
            headed = true;
            print_series(study, i, quantity, lacks);
        }
    }
    print_crossovers(study, lacks);
    if (counts_triangles(study->axis))
        print_paybacks(study, &study->cases[study->case_count - 1], lacks);
}

void print_report(const bench_report *report)
{
    clear_progress();
    fputs(plain_text(command_text(report->options)), stdout);
    printf(
        "\n%s\nTimes are in ms. A frame is the median, and its spread the interquartile range.\n",
        machine_text(report->options));
    if (*versions_text(report, "\n"))
        puts(versions_text(report, "\n"));
    unsigned lacks = 0;
    for (size_t i = 0; i < report->study_count; i++) {
        const bench_study *study = &report->studies[i];
        if (study->axis != AXIS_SCENES) {
            print_sweep(study, &lacks);
            continue;
        }
        puts("Set-up is done once a scene, but is no step of the algorithm: ties, normals and "
             "tuning.");
        puts("A fill marked * is Cairo's time. Peak MB is the back end's own, beyond the scene.");
        for (size_t j = 0; j < study->case_count; j++)
            print_case(study, &study->cases[j], &lacks);
    }
    for (zp_support lack = ZP_TOO_FEW_FRAMES; lack <= ZP_NO_POWER_LAW; lack++)
        if (lacks >> lack & 1)
            printf("Where it says \"%s\", %s.\n", support_word(lack), support_clause(lack));
    if (is_noisy(report))
        puts("\nThe machine was too busy for these times to be trusted, so run this again. Counts "
             "are exact.");
}
