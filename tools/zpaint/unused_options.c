#include "unused_options.h"

#include <string.h>

#include "bench/study.h"
#include "option_table.h"
#include "outputs.h"
#include "scenes.h"
#include "terminal.h"
#include "vectors.h"

static bool is_for(const command_options *options, unsigned commands)
{
    return options->command->id & commands;
}

static bool writes(const command_options *options, unsigned formats)
{
    return options->output && (formats >> options->format & 1);
}

static bool writes_figure(const command_options *options)
{
    return writes(options, RASTER_FORMATS | VECTOR_FORMATS | ANIMATED_FORMATS);
}

static bool writes_maps(const command_options *options)
{
    return options->depth_map || options->overdraw_map;
}

/* The back ends whose work shows in the result. */
static backend_list backends_in_use(const command_options *options)
{
    if (is_for(options, FOR_COMPARE))
        return backends_to_compare(options);
    backend_list list = chosen_backends(options);
    if (is_for(options, FOR_RENDER) && options->backends.count == 0)
        list.items[0] = zp_backend_named(wants_paths(options) ? "bsp" : "zbuffer");
    if (!is_for(options, FOR_BENCH) && !options->explain.pixel.given)
        list.count = 1;
    return list;
}

static bool uses(const command_options *options, const char *backend)
{
    const backend_list list = backends_in_use(options);
    for (size_t i = 0; i < list.count; i++)
        if (strcmp(list.items[i]->name, backend) == 0)
            return true;
    return false;
}

/* A sweep's figure shows the z-buffer beside the back end that is swept, or the painter beside the
 * z-buffer. */
static bool shows_beside_sweep(const command_options *options)
{
    return is_for(options, FOR_SWEEP) && writes_figure(options);
}

static void warn(const command_options *options, const char *name, const char *reason)
{
    if (typed_value(options, name))
        print_warning("--%s has no effect: %s", name, reason);
}

/* `names` ends in NULL. */
static void warn_each(const command_options *options, const char *const *names, const char *reason)
{
    for (; *names; names++)
        warn(options, *names, reason);
}

static void check_algorithm(const command_options *options)
{
    const explain_options *explain = &options->explain;
    const backend_list list = backends_in_use(options);
    bool builds_tree = false;
    for (size_t i = 0; i < list.count; i++)
        builds_tree |= list.items[i]->cuts_polygons;

    if (!uses(options, "painter") && !explain->worst_view && !explain->best_order &&
        !explain->pixel.given && !(shows_beside_sweep(options) && uses(options, "zbuffer")))
        warn(options, "sort-key",
             explain->sort_keys ? "--sort-keys shows every key" : "it is for -b painter");
    if (!uses(options, "zbuffer") && !shows_beside_sweep(options))
        warn_each(options, (const char *[]){"depth-bits", "naive-transparency", NULL},
                  "it is for -b zbuffer");
    if (!builds_tree)
        warn(options, "fragment-budget", "it is for a back end that builds a BSP tree");
}

static void check_output_options(const command_options *options)
{
    const bool prints_title = is_for(options, FOR_COMPARE | FOR_EXPLAIN | FOR_SWEEP) &&
                              !options->json && !is_standard_output(options->output);
    if (!writes_figure(options))
        warn(options, "insets", "it is for a figure, such as -o FILE.png");
    if (!writes_figure(options) && !writes(options, FORMAT(HTML)) && !prints_title &&
        !is_for(options, FOR_STEPS))
        warn(options, "title", "this output has no title");
    if (!options->size.physical && !writes(options, FORMAT(PNG) | VECTOR_FORMATS) &&
        !writes_maps(options))
        warn(options, "dpi", "it needs a --size on paper, or a format that records it");
    if (is_for(options, FOR_RENDER) && writes(options, FORMAT(PPM)) &&
        options->view.background == ZP_TRANSPARENT)
        warn(options, "background", "a PPM has no alpha, so it is laid over white");
}

static void check_style(const command_options *options)
{
    /* Printed options carry the style to another command, and bench times it. */
    const bool only_counts = is_for(options, FOR_COMPARE | FOR_EXPLAIN) && !options->json &&
                             !options->explain.worst_view && options->frames == 0 &&
                             (!options->output || writes(options, FORMAT(CSV)));
    const char *const fills[] = {"light", "ambient", "one-sided", "shading", "color", NULL};
    if (only_counts) {
        const char *reason = "no picture is written, and wrong pixels do not depend on it";
        warn_each(options, fills, reason);
        warn_each(options,
                  (const char *[]){"background", "edges", "edge-color", "hidden-lines",
                                   "line-width", "font-size", "samples", NULL},
                  reason);
    } else if (options->drawing.line_art) {
        warn_each(options, (const char *[]){"light", "ambient", "one-sided", "shading", NULL},
                  "line art has no fills");
    } else if (options->view.light.mode == ZP_UNLIT) {
        warn_each(options, (const char *[]){"ambient", "one-sided", NULL},
                  "--light none shows colours as given");
    }
}

static void check_benchmark(const command_options *options)
{
    const bench_options *bench = &options->bench;
    if (bench->with_textbook)
        warn(options, "textbook", "--with-textbook times both versions");
    if (options->scene_count < 2)
        warn(options, "together", "it needs several scenes");
    if (bench->sweeps == 1u << AXIS_THREADS && bench->steps.count > 0)
        warn(options, "threads", "--at gives the numbers of threads");
    if (bench->sweeps != 1u << AXIS_DEPTH)
        return;
    const char *reason = "--sweep depth has a scene and a camera of its own";
    warn_each(
        options,
        (const char *[]){"eye", "target", "up", "fov", "ortho", "near", "far", "rotate", NULL},
        reason);
    for (size_t i = 0; i < options->scene_count; i++)
        print_warning("%s is not timed: %s", options->scenes[i], reason);
}

void warn_of_unused_options(const command_options *options)
{
    if (is_for(options, FOR_VIEW)) /* whose keys can bring any option into use */
        return;
    check_algorithm(options);
    check_output_options(options);
    check_style(options);
    if (is_for(options, FOR_BENCH))
        check_benchmark(options);
}
