/* zpaint explain */
#include "outputs.h"
#include "results.h"
#include "scenes.h"
#include "terminal.h"

static bool save_results(const explain_results *results, zp_error *error)
{
    const command_options *options = results->options;
    if (options->format == ZP_FORMAT_JSON)
        return save_json(explanation_json(results), options->output, error);
    const zp_explanation_sheet_desc desc = {results->explanation, scenes_title(options),
                                            options->explain.top, options->view.font_size};
    return save_sheet(options, zp_explanation_sheet(&desc, error), options->output, options->format,
                      error);
}

static bool report_results(const explain_results *results, zp_error *error)
{
    const command_options *options = results->options;
    if (options->output && !save_results(results, error))
        return false;
    if (options->json)
        return print_json(explanation_json(results), error);
    if (!is_standard_output(options->output))
        print_explanation(results);
    if (!options->output && results->explanation->finding_count > 0)
        print_hint("add -o FILE.png to see these faces, also from the side");
    return true;
}

static bool explain_comparison(const command_options *options, const zp_comparison *comparison,
                               zp_error *error)
{
    const pixel_choice pixel = options->explain.pixel;
    const zp_explain_desc desc = {comparison,  0,       options->explain.top,
                                  pixel.given, pixel.x, pixel.y};
    zp_explanation *explanation = zp_explain(&desc, error);
    zp_pixel_history *history =
        explanation && pixel.given ? zp_explain_pixel(comparison, pixel.x, pixel.y, error) : NULL;
    const bool ok = explanation && (history || !pixel.given) &&
                    report_results(&(explain_results){options, explanation, history}, error);
    zp_pixel_history_destroy(history);
    zp_explanation_destroy(explanation);
    return ok;
}

static bool run_explain(const command_options *options, zp_error *error)
{
    backend_list backends = chosen_backends(options);
    if (backends.items[0]->hides_nothing)
        return USAGE_ERROR(error, "%s hides nothing, so there is nothing to explain",
                           backends.items[0]->name);
    if (!options->explain.pixel.given && options->backends.count > 1)
        return USAGE_ERROR(error, "explain takes one back end, unless --pixel is given");
    if (!options->explain.pixel.given)
        backends.count = 1;
    zp_scene *scene = load_scenes(options, NULL, error);
    if (!scene)
        return false;
    renderer_set set;
    bool ok = create_renderers(options, scene, &backends, &set, error);
    zp_compare_desc desc = {.counts_only = !options->output || options->format == ZP_FORMAT_JSON};
    zp_comparison *comparison = ok && choose_view(options, scene, &desc.view, error)
                                    ? compare_renderers(&set, desc, true, error)
                                    : NULL;
    ok = comparison && explain_comparison(options, comparison, error);
    zp_comparison_destroy(comparison);
    destroy_renderers(&set);
    zp_scene_destroy(scene);
    return ok;
}

const command explain_command = {
    .name = "explain",
    .id = FOR_EXPLAIN,
    .summary = "which faces the painter gets wrong, and why",
    .description =
        "Lists the pairs and rings of faces on which the painter, or the back end after -b, loses "
        "most pixels: their names, their sort keys, the cause, and what would fix it. With -o it "
        "draws them as painted, as they should be, and from the side. --pixel gives one pixel's "
        "history in each back end. The view is that of compare, 600x375 by default.",
    .examples = "zpaint explain demo:wrong-key\n"
                "zpaint explain demo:cycle -o why.png\n"
                "zpaint explain demo:cross --pixel 270,190\n",
    .scenes = REQUIRED,
    .output = OPTIONAL,
    .formats = RASTER_FORMATS | VECTOR_FORMATS | FORMAT(JSON),
    .many_backends = true,
    .width = ZP_PANEL_WIDTH,
    .height = ZP_PANEL_HEIGHT,
    .draws_text = true,
    .run = run_explain,
};
