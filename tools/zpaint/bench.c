/* zpaint bench */
#include "bench/findings.h"
#include "outputs.h"

static bool save_report(const bench_report *report, zp_error *error)
{
    const command_options *options = report->options;
    switch (options->format) {
    case ZP_FORMAT_JSON:
        return save_json(report_json(report), options->output, error);
    case ZP_FORMAT_CSV:
        return save_report_csv(report, options->output, error);
    default:
        return save_report_charts(report, error);
    }
}

static bool run_bench(const command_options *options, zp_error *error)
{
    bench_report report;
    bool ok =
        run_studies(options, &report, error) && (!options->output || save_report(&report, error));
    if (ok && options->json)
        ok = print_json(report_json(&report), error);
    else if (ok && !is_standard_output(options->output))
        print_report(&report);
    free_report(&report);
    return ok;
}

const command bench_command = {
    .name = "bench",
    .id = FOR_BENCH,
    .summary = "time, memory and counters for each back end",
    .description =
        "Times each scene with each back end, at 1920x1080 with one sample a pixel: the build, "
        "then a "
        "warm-up, then the median frame and its stages. Unless -b names others, those are painter, "
        "bsp and zbuffer, both tuned and textbook. Beside the times stand peak memory, overdraw, "
        "wrong "
        "pixels, and what the plain algorithm does: comparisons, plane tests, cuts, depth tests "
        "and "
        "samples written. With no scene and no --sweep, it runs a suite of scenes and every sweep. "
        "-o "
        "writes the numbers, or log-log charts.",
    .examples =
        "zpaint bench demo:city:10000 --frames 5\n"
        "zpaint bench --sweep detail --size 320x180 --frames 3 --charts counts -o counts.png\n"
        "zpaint bench demo:soup:3000 --sweep triangles --frames 3 -o growth.svg\n"
        "zpaint bench demo:knot -b zbuffer --samples 4 --frames 20 --json\n",
    .scenes = OPTIONAL,
    .output = OPTIONAL,
    .formats = RASTER_FORMATS | VECTOR_FORMATS | FORMAT(JSON) | FORMAT(CSV),
    .many_backends = true,
    .width = 1920,
    .height = 1080,
    .run = run_bench,
};
