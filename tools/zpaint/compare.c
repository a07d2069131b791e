/* zpaint compare */
#include "backends/renderer.h"
#include "compare_figure.h"
#include "outputs.h"
#include "present/write/format.h"
#include "present/write/output.h"
#include "results.h"
#include "terminal.h"
#include "turntable.h"
#include "view_options.h"

static bool save_page(const compare_results *results, zp_error *error)
{
    const command_options *options = results->options;
    const zp_comparison *comparison = results->comparison;
    const zp_report_desc desc = {.comparison = comparison,
                                 .title = scenes_title(options),
                                 .command = command_text(options),
                                 .view_options = redraw_options_text(options, &comparison->view),
                                 .refusals = results->set->refusals,
                                 .refusal_count = results->set->refusal_count,
                                 .hide_times = options->hide_times};
    zp_output *output = zp_output_open(options->output, error);
    if (output && zp_write_report(&desc, zp_output_stream(output), error))
        return zp_output_commit(output, error);
    zp_output_discard(output);
    return false;
}

static bool save_results(const compare_results *results, zp_error *error)
{
    const command_options *options = results->options;
    switch (options->format) {
    case ZP_FORMAT_JSON:
        return save_json(comparison_json(results), options->output, error);
    case ZP_FORMAT_CSV:
        return save_comparison_csv(results, options->output, error);
    case ZP_FORMAT_HTML:
        return save_page(results, error);
    default:
        return save_comparison_figure(results, error);
    }
}

static bool print_results(const compare_results *results, zp_error *error)
{
    const command_options *options = results->options;
    if (options->json)
        return print_json(comparison_json(results), error);
    if (!is_standard_output(options->output))
        print_comparison_table(results);
    if (!options->output)
        print_hint("add -o FILE.png to see the pictures and the error maps");
    return true;
}

static bool compare_view(compare_results *results, const zp_view_desc *view, zp_error *error)
{
    const command_options *options = results->options;
    const zp_compare_desc desc = {.view = *view,
                                  .counts_only = !options->output && options->hide_times,
                                  .warm_times = !options->hide_times && options->frames == 0};
    zp_comparison_destroy(results->comparison);
    results->comparison = compare_renderers(results->set, desc, options->frames == 0, error);
    return results->comparison;
}

/* Gives `results` its comparison, and writes the output if there is one. */
static bool judge_view(compare_results *results, const zp_view_desc *view, zp_error *error)
{
    if (!compare_view(results, view, error))
        return false;
    /* With --maps wrong, only now is it known how many panels share the figure's width. A lone
     * wrong pixel may come and go with their size, so they grow only once. */
    zp_view_desc resized = results->comparison->view;
    for (bool first = true; refit_panels(results, first, &resized); first = false)
        if (!compare_view(results, &resized, error))
            return false;
    return !results->options->output || save_results(results, error);
}

typedef struct turntable_job {
    compare_results *worst;
    json_t *frames; /* NULL unless they are wanted, or once memory has run out */
    int frame_count, worst_frame;
} turntable_job;

static size_t all_wrong_pixels(const zp_comparison *comparison)
{
    size_t wrong = 0;
    for (size_t i = 0; i < comparison->verdict_count; i++)
        wrong += comparison->verdicts[i].wrong_pixels;
    return wrong;
}

static bool compare_frame(const command_options *options, const zp_view_desc *view, void *user,
                          zp_error *error)
{
    turntable_job *job = user;
    compare_results frame = {options, job->worst->set, NULL, job->worst->ties};
    const bool ok = judge_view(&frame, view, error);
    if (ok && job->frames)
        job->frames = zp_json_append(job->frames, comparison_json(&frame));
    zp_comparison *lesser = frame.comparison, *worst = job->worst->comparison;
    if (ok && (!worst || all_wrong_pixels(frame.comparison) > all_wrong_pixels(worst))) {
        lesser = worst;
        job->worst->comparison = frame.comparison;
        job->worst_frame = job->frame_count;
    }
    zp_comparison_destroy(lesser);
    job->frame_count++;
    return ok;
}

/* The results are those of the worst frame; the JSON has the others too. */
static bool compare_turntable(compare_results *worst, const zp_scene *scene,
                              const zp_view_desc *view, zp_error *error)
{
    const command_options *options = worst->options;
    turntable_job job = {worst, .frames = options->json ? json_array() : NULL};
    bool ok = run_turntable(options, scene, view, compare_frame, &job, error);
    if (ok && options->json) {
        json_t *result =
            zp_json_set(comparison_json(worst), "worst_frame", json_integer(job.worst_frame));
        ok = print_json(zp_json_set(result, "frames", json_incref(job.frames)), error);
    } else if (ok && !is_standard_output(options->output)) {
        print_comparison_table(worst);
        printf("That is frame %d, the worst of frames 0 to %d:\n  %s\n", job.worst_frame,
               job.frame_count - 1, redraw_options_text(options, &worst->comparison->view));
    }
    json_decref(job.frames);
    return ok;
}

static bool run_compare(const command_options *options, zp_error *error)
{
    const backend_list backends = backends_to_compare(options);
    if (((RASTER_FORMATS | ANIMATED_FORMATS) >> options->format & 1) &&
        !comparison_figure_fits(options, error))
        return false;
    zp_view_desc view;
    zp_scene *scene = load_scenes(options, &view, error);
    if (!scene)
        return false;
    renderer_set set;
    zp_tie_info ties;
    compare_results results = {options, &set, NULL, &ties};
    const bool ok = create_renderers(options, scene, &backends, &set, error) &&
                    zp_scene_get_ties(scene, &ties, error) &&
                    choose_view(options, scene, &view, error) &&
                    (options->frames > 0
                         ? compare_turntable(&results, scene, &view, error)
                         : judge_view(&results, &view, error) && print_results(&results, error));
    zp_comparison_destroy(results.comparison);
    destroy_renderers(&set);
    zp_scene_destroy(scene);
    return ok;
}

const command compare_command = {
    .name = "compare",
    .id = FOR_COMPARE,
    .summary = "back ends side by side, with error maps and counts",
    .description = "Draws the scenes with each back end (painter, bsp and zbuffer unless -b names "
                   "others) and counts the wrong pixels: those where the face shown is not the "
                   "nearest. It prints a table with their causes, and with -o writes a figure for "
                   "a slide or an HTML report. --size is that of one panel, 600x375 by default.",
    .examples = "zpaint compare demo:cycle -o cycle.png\n"
                "zpaint compare demo:city -b painter,bsp --edges -o city.png\n"
                "zpaint compare demo:wrong-key --sort-keys --best-order -o keys.png\n"
                "zpaint compare demo:cycle --width 85mm --bare --maps none --insets 1 -o fig.pdf\n"
                "zpaint compare demo:planes -o report.html\n"
                "zpaint compare demo:cross --eye -3,2,5 --sort-key nearest --json\n",
    .scenes = REQUIRED,
    .output = OPTIONAL,
    .formats = RASTER_FORMATS | VECTOR_FORMATS | ANIMATED_FORMATS | FORMAT(HTML) | FORMAT(JSON) |
               FORMAT(CSV),
    .many_backends = true,
    .width = ZP_PANEL_WIDTH,
    .height = ZP_PANEL_HEIGHT,
    .draws_text = true,
    .run = run_compare,
};
