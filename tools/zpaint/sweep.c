/* zpaint sweep */
#include "outputs.h"
#include "present/text/numbers.h"
#include "present/write/output.h"
#include "results.h"
#include "terminal.h"
#include "view_options.h"

typedef struct sweep_results {
    const command_options *options;
    const zp_sweep *sweep;
    const zp_comparison *worst;
} sweep_results;

/* The grid's views stand for equal areas, so these are over all directions. */
typedef struct grid_summary {
    size_t faulty_views, wrong_pixels, covered_pixels;
} grid_summary;

static grid_summary summarize(const zp_sweep *sweep)
{
    grid_summary sum = {0};
    for (size_t i = 0; i < sweep->grid_count; i++) {
        sum.faulty_views += sweep->views[i].wrong_pixels > 0;
        sum.wrong_pixels += sweep->views[i].wrong_pixels;
        sum.covered_pixels += sweep->views[i].covered_pixels;
    }
    return sum;
}

static json_t *measured_json(const zp_sweep *sweep, size_t index)
{
    const zp_sweep_view *view = &sweep->views[index];
    return json_pack("{so so so so so sb}", "azimuth", zp_json_number(view->bearing.azimuth),
                     "elevation", zp_json_number(view->bearing.elevation), "eye",
                     zp_json_vector(zp_orbit_view(&sweep->orbit, view->bearing).camera.eye),
                     "wrong_pixels", zp_json_count(view->wrong_pixels), "covered_pixels",
                     zp_json_count(view->covered_pixels), "refined", index >= sweep->grid_count);
}

static json_t *sweep_json(const sweep_results *results)
{
    const zp_sweep *sweep = results->sweep;
    json_t *views = json_array();
    for (size_t i = 0; i < sweep->view_count; i++)
        views = zp_json_append(views, measured_json(sweep, i));
    json_t *worst = zp_json_join(view_json(results->options, &results->worst->view),
                                 measured_json(sweep, sweep->worst));
    worst = zp_json_set(worst, "causes", causes_json(results->worst->verdicts));
    const double mean = (double)summarize(sweep).wrong_pixels / (double)sweep->grid_count;
    return json_pack("{so ss so so so so}", "scenes", scenes_json(results->options), "backend",
                     results->worst->verdicts->backend->name, "distance",
                     zp_json_number(sweep->orbit.distance), "mean_wrong_pixels",
                     zp_json_number(mean), "worst", worst, "views", views);
}

static bool save_views_csv(const zp_sweep *sweep, const char *path, zp_error *error)
{
    zp_output *output = zp_output_open(path, error);
    if (!output)
        return false;
    FILE *stream = zp_output_stream(output);
    fputs("azimuth,elevation,eye_x,eye_y,eye_z,wrong_pixels,covered_pixels,refined\n", stream);
    for (size_t i = 0; i < sweep->view_count; i++) {
        const zp_sweep_view *view = &sweep->views[i];
        const zp_vec3 eye = zp_orbit_view(&sweep->orbit, view->bearing).camera.eye;
        fprintf(stream, "%.4f,%.4f,%.15g,%.15g,%.15g,%zu,%zu,%d\n", view->bearing.azimuth,
                view->bearing.elevation, eye.x, eye.y, eye.z, view->wrong_pixels,
                view->covered_pixels, i >= sweep->grid_count);
    }
    return zp_output_commit(output, error);
}

static bool save_results(const sweep_results *results, zp_error *error)
{
    const command_options *options = results->options;
    if (options->format == ZP_FORMAT_JSON)
        return save_json(sweep_json(results), options->output, error);
    if (options->format == ZP_FORMAT_CSV)
        return save_views_csv(results->sweep, options->output, error);
    const char *title = scenes_title(options),
               *camera = redraw_options_text(options, &results->worst->view);
    const zp_sweep_sheet_desc desc = {results->sweep, results->worst, title, camera,
                                      options->view.font_size};
    return save_sheet(options, zp_sweep_sheet(&desc, error), options->output, options->format,
                      error);
}

static void print_sweep(const sweep_results *results)
{
    const zp_sweep *sweep = results->sweep;
    const zp_sweep_view *worst = &sweep->views[sweep->worst];
    const zp_verdict *verdict = results->worst->verdicts;
    const grid_summary sum = summarize(sweep);
    clear_progress();
    printf("%s: %s from %s views at a distance of %.6g\n",
           plain_text(scenes_title(results->options)), verdict->backend->name,
           zp_count_text(sweep->view_count).text, sweep->orbit.distance);
    if (worst->wrong_pixels == 0) {
        puts("No view has a wrong pixel.");
        return;
    }
    printf("It is wrong from %s of all directions, and on %s of their covered pixels.\n",
           zp_share_text(sum.faulty_views, sweep->grid_count).text,
           zp_share_text(sum.wrong_pixels, sum.covered_pixels).text);
    printf("The worst view is at azimuth %.1f and elevation %.1f degrees, with %s of %s pixels "
           "wrong (%s).\n",
           worst->bearing.azimuth, worst->bearing.elevation,
           zp_count_text(worst->wrong_pixels).text, zp_count_text(worst->covered_pixels).text,
           zp_share_text(worst->wrong_pixels, worst->covered_pixels).text);
    printf("By cause: %s. To see it, give compare or explain:\n  %s\n", causes_text(verdict),
           redraw_options_text(results->options, &results->worst->view));
}

static bool report_sweep(const sweep_results *results, zp_error *error)
{
    const command_options *options = results->options;
    if (options->output && !save_results(results, error))
        return false;
    if (options->json)
        return print_json(sweep_json(results), error);
    if (!is_standard_output(options->output))
        print_sweep(results);
    if (!options->output)
        print_hint("add -o FILE.png to see the heat map");
    return true;
}

static bool run_sweep(const command_options *options, zp_error *error)
{
    zp_scene *scene = load_scenes(options, NULL, error);
    if (!scene)
        return false;
    const zp_backend *swept = chosen_backends(options).items[0];
    renderer_set set = {.count = 2};
    set.renderers[0] = create_renderer(options, scene, swept, error);
    if (set.renderers[0])
        set.renderers[1] = create_renderer(options, scene, backend_beside(swept), error);
    zp_sweep *sweep = set.renderers[1] ? sweep_with(options, set.renderers[0], error) : NULL;
    zp_comparison *worst =
        sweep
            ? zp_compare(&(zp_compare_desc){(const zp_renderer *const *)set.renderers, set.count,
                                            worst_view_of(sweep), .counts_only = !options->output},
                         error)
            : NULL;
    const bool ok = worst && report_sweep(&(sweep_results){options, sweep, worst}, error);
    zp_comparison_destroy(worst);
    zp_sweep_destroy(sweep);
    destroy_renderers(&set);
    zp_scene_destroy(scene);
    return ok;
}

const command sweep_command = {
    .name = "sweep",
    .id = FOR_SWEEP,
    .summary = "the painter's error from every direction; the worst view",
    .description = "Counts the wrong pixels of the painter, or of the back end after -b, from an "
                   "even grid of directions, and then looks more closely round the peaks. All "
                   "views have one target and one distance: that of --eye, or else one at which "
                   "the scene always fits. It prints the worst view as options to paste, and with "
                   "-o writes a heat map, or every view as CSV or JSON.",
    .examples = "zpaint sweep demo:wrong-key --views 500 -o sweep.png\n"
                "zpaint sweep demo:cycle --sort-key nearest --views 200 -o views.csv\n",
    .scenes = REQUIRED,
    .output = OPTIONAL,
    .formats = RASTER_FORMATS | VECTOR_FORMATS | FORMAT(JSON) | FORMAT(CSV),
    .width = ZP_PANEL_WIDTH,
    .height = ZP_PANEL_HEIGHT,
    .draws_text = true,
    .run = run_sweep,
};
