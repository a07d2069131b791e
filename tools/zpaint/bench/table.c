/* The report as tables for people. */
#include <math.h>

#include "bench/findings.h"
#include "present/text/numbers.h"
#include "terminal.h"

#define ROW "  %-18s %8s %8s %6s %8s %8s %8s %8s %11s %5s %8s %9s\n"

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
    printf(ROW, variant_name(which), ms_text(result->build.build_ms),
           ms_text(result->frame_ms.median), number_text("%.0f%%", 100 * relative_spread(result)),
           ms_text(result->frame.transform_ms), ms_text(result->frame.order_ms),
           format_text("%s%s", cairo ? "*" : "", ms_text(result->frame.fill_ms)),
           number_text("%.1f", result->peak_bytes ? (double)result->backend_bytes / 1e6 : NAN),
           zp_count_text(result->build.fragments).text,
           result->build.nodes > 0 ? zp_count_text(result->build.tree_depth).text : "-",
           number_text(result->overdraw_sampled ? "~%.1f" : "%.2f", result->overdraw),
           result->judged ? zp_count_text(result->wrong_pixels).text : "-");
}

static void print_paybacks(const bench_study *study, const bench_case *row)
{
    size_t builder = MAX_VARIANTS;
    payback found;
    for (size_t cursor = 0; next_payback(study, row, &cursor, &found); builder = found.builder) {
        if (found.builder == builder)
            fputs(", ", stdout);
        else
            printf("%s  %s repays its build ", builder == MAX_VARIANTS ? "" : "\n",
                   variant_name(&study->variants[found.builder]));
        printf("against %s ", study->variants[found.other].backend->name);
        if (isinf(found.frames))
            fputs("never", stdout);
        else
            printf("after %s", counted((size_t)found.frames, "frame"));
    }
    if (builder != MAX_VARIANTS)
        putchar('\n');
}

static void print_case(const bench_study *study, const bench_case *row)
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
    printf("\n" ROW, "back end", "build", "frame", "spread", "transf.", "order", "fill", "peak MB",
           "fragments", "depth", "overdraw", "wrong px");
    for (size_t i = 0; i < study->variant_count; i++)
        print_result(&study->variants[i], &row->results[i]);
    print_paybacks(study, row);
}

static void print_series(const bench_study *study, size_t which, bench_quantity quantity)
{
    printf("  %-18s", variant_name(&study->variants[which]));
    for (size_t i = 0; i < study->case_count; i++) {
        const zp_measurement *result = &study->cases[i].results[which];
        printf(" %10s", is_refused(result) ? "refused" : ms_text(quantity_of(result, quantity)));
    }
    printf(" %8s\n", number_text("n^%.2f", growth_of(study, which, quantity).exponent));
}

static void print_sweep(const bench_study *study)
{
    const char *title = format_text("%s by %s", study->subject, axes[study->axis].unit);
    printf("\n%s\n  %-18s", styled(stdout, STYLE_BOLD, plain_text(title)), "frame");
    for (size_t i = 0; i < study->case_count; i++)
        printf(" %10s", zp_count_text((size_t)study->cases[i].x).text);
    printf(" %8s\n", "growth");
    for (size_t i = 0; i < study->variant_count; i++)
        print_series(study, i, FRAME_TIME);

    if (study->axis == AXIS_TRIANGLES || study->axis == AXIS_THREADS) {
        puts("  build");
        for (size_t i = 0; i < study->variant_count; i++)
            if (has_build(study, i))
                print_series(study, i, BUILD_TIME);
    }
    crossover_point change;
    for (size_t cursor = 0; next_crossover(study, &cursor, &change);)
        printf("  %s overtakes %s at about %s %s\n", variant_name(&study->variants[change.winner]),
               variant_name(&study->variants[change.loser]),
               zp_count_text((size_t)round(change.x)).text, axes[study->axis].unit);
    if (study->axis == AXIS_TRIANGLES)
        print_paybacks(study, &study->cases[study->case_count - 1]);
}

void print_report(const bench_report *report)
{
    clear_progress();
    fputs(plain_text(command_text(report->options)), stdout);
    printf(
        "\n%s\nTimes are in ms. A frame is the median, and its spread the interquartile range.\n",
        machine_text(report->options));
    for (size_t i = 0; i < report->study_count; i++) {
        const bench_study *study = &report->studies[i];
        if (study->axis != AXIS_SCENES) {
            print_sweep(study);
            continue;
        }
        puts("A fill marked * is Cairo's time. Peak MB is the back end's own, beyond the scene.");
        for (size_t j = 0; j < study->case_count; j++)
            print_case(study, &study->cases[j]);
    }
    if (is_noisy(report))
        puts("\nThe frames varied widely. Was the machine busy? If so, run this again.");
}
