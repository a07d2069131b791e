#include "unused_options.h"

#include "bench/study.h"
#include "core/demos/demos.h"
#include "core/scene/scene.h"
#include "names.h"
#include "newell_results.h"
#include "option_table.h"
#include "outputs.h"
#include "scenes.h"
#include "terminal.h"
#include "vector_output.h"

static bool is_for(const command_options *options, unsigned ids)
{
    return options->command->id & ids;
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
    if (!is_for(options, FOR_BENCH | FOR_VIEW | FOR_WEB) && !options->explain.pixel.given)
        list.count = 1;
    if (is_for(options, FOR_SWEEP) && writes_figure(options))
        list.items[list.count++] = backend_beside(list.items[0]);
    return list;
}

/* What at least one of them does. */
typedef struct traits {
    bool sorts_by_key, has_zbuffer, cuts_polygons, builds_tree, fills_faces, draws_wireframe;
} traits;

static traits traits_in_use(const command_options *options)
{
    const backend_list list = backends_in_use(options);
    traits any = {0};
    for (size_t i = 0; i < list.count; i++) {
        any.sorts_by_key |= list.items[i]->sorts_by_key;
        any.has_zbuffer |= list.items[i]->has_zbuffer;
        any.cuts_polygons |= list.items[i]->cuts_polygons;
        any.builds_tree |= list.items[i]->cuts_polygons && !is_newell(list.items[i]);
        any.fills_faces |= !list.items[i]->hides_nothing;
        any.draws_wireframe |= list.items[i]->hides_nothing;
    }
    return any;
}

void warn_unused(const command_options *options, const char *names, const char *reason)
{
    static bool warned[MAX_OPTIONS];
    const char *name;
    for (size_t i = 0; (name = choice_at(names, i)); i++) {
        const ptrdiff_t index = find_option(name) - option_table;
        /* In the window or the page, a key or another scene may bring it into use. */
        if (options->typed[index] && !warned[index])
            print_warning("--%s has no effect%s: %s", name,
                          is_for(options, FOR_VIEW | FOR_WEB) ? " at first" : "", reason);
        warned[index] = true;
    }
}

static void check_algorithm(const command_options *options)
{
    const explain_options *explain = &options->explain;
    const traits any = traits_in_use(options);
    if (!any.sorts_by_key && !explain->worst_view && !explain->pixel.given)
        warn_unused(options, "sort-key",
                    explain->sort_keys ? "--sort-keys shows every key" : "it is for -b painter");
    if (!any.has_zbuffer)
        warn_unused(options, "depth-bits|naive-transparency", "it is for -b zbuffer");
    if (!any.cuts_polygons)
        warn_unused(options, "fragment-budget", "it is for a back end that cuts polygons");
    if (!any.builds_tree)
        warn_unused(options, "splitter", "it is for a back end that builds a BSP tree");
}

static void check_output_options(const command_options *options)
{
    const bool prints_title = is_for(options, FOR_COMPARE | FOR_EXPLAIN | FOR_SWEEP | FOR_GRADE) &&
                              !options->json && !is_standard_output(options->output);
    if (!writes_figure(options))
        warn_unused(options, "insets|inset-at|inset-zoom|maps|bare",
                    "it is for a figure, such as -o FILE.png");
    else if (options->figure.bare)
        warn_unused(options, "title", "a --bare figure has no title");
    if (!writes_figure(options) && !writes(options, FORMAT(HTML)) && !prints_title &&
        !options->lab.feedback && !is_for(options, FOR_STEPS))
        warn_unused(options, "title", "this output has no title");
    if (!is_for(options, FOR_EXERCISE) && !options->size.physical &&
        !writes(options, FORMAT(PNG) | VECTOR_FORMATS) && !writes_maps(options))
        warn_unused(options, "dpi", "it needs a --size on paper, or a format that records it");
    if (is_for(options, FOR_RENDER) && writes(options, FORMAT(PPM)) &&
        options->view.background == ZP_TRANSPARENT)
        warn_unused(options, "background", "a PPM has no alpha, so it is laid over white");
}

static void check_style(const command_options *options)
{
    /* Printed options carry the style to another command, and bench times it. */
    const bool only_counts = is_for(options, FOR_COMPARE | FOR_EXPLAIN) && !options->json &&
                             !options->explain.worst_view && options->frames == 0 &&
                             (!options->output || writes(options, FORMAT(CSV)));
    const char *fills = "light|ambient|one-sided|shading|color";
    if (only_counts) {
        const char *reason = "no picture is written, and wrong pixels do not depend on it";
        warn_unused(options, fills, reason);
        warn_unused(options,
                    "background|edges|edge-color|hidden-lines|line-width|font-size|samples|"
                    "outline-width|outline-color|hidden-width|hidden-color",
                    reason);
    } else if (options->drawing.line_art) {
        warn_unused(options, "light|ambient|one-sided|shading", "line art has no fills");
    } else if (!traits_in_use(options).fills_faces) {
        warn_unused(options, fills, "a wireframe has no fills");
    } else if (options->view.light.mode == ZP_UNLIT) {
        warn_unused(options, "ambient|one-sided", "--light none shows colours as given");
    }
}

static void check_benchmark(const command_options *options)
{
    const bench_options *bench = &options->bench;
    if (bench->with_textbook)
        warn_unused(options, "textbook", "--with-textbook times both versions");
    if (options->scene_count < 2)
        warn_unused(options, "together", "it needs several scenes");
    if (bench->sweeps == 1u << AXIS_THREADS && bench->steps.count > 0)
        warn_unused(options, "threads", "--at gives the numbers of threads");
    if (!writes(options, RASTER_FORMATS | VECTOR_FORMATS))
        warn_unused(options, "charts", "it is for a figure, such as -o FILE.png");
    if (!bench->sweeps || bench->sweeps & ~(1u << AXIS_DEPTH | 1u << AXIS_DETAIL))
        return;
    const char *reason = "--sweep depth and detail have a scene and a camera of their own";
    warn_unused(options, "eye|target|up|from|fov|ortho|near|far|rotate", reason);
    for (size_t i = 0; i < options->scene_count; i++)
        print_warning("%s is not timed: %s", options->scenes[i], reason);
}

static void check_seed(const command_options *options)
{
    bool used = options->scene_count == 0 || is_for(options, FOR_EXERCISE);
    for (size_t i = 0; i < options->scene_count; i++)
        used |= zp_demo_takes_seed(demo_index(options->scenes[i]));
    if (!used)
        warn_unused(options, "seed", "it is for a demo that is made at random, such as demo:soup");
}

void warn_of_unused_options(const command_options *options)
{
    check_seed(options);
    check_algorithm(options);
    check_output_options(options);
    check_style(options);
    if (is_for(options, FOR_BENCH))
        check_benchmark(options);
}

void warn_of_options_unused_in(const command_options *options, const zp_scene *scene)
{
    const traits any = traits_in_use(options);
    /* Which of the view's defaults the scene's lines, points and labels take. */
    bool color = false, line_width = false, font_size = false;
    for (size_t i = 0; i < scene->marks.count; i++) {
        const zp_mark *mark = &scene->marks.items[i];
        color |= mark->color == 0 && (mark->kind != ZP_MARK_BILLBOARD || mark->content == 0);
        line_width |= mark->width == 0 && mark->kind <= ZP_MARK_POINT;
        font_size |= mark->height == 0 && mark->kind == ZP_MARK_LABEL;
    }
    const bool edges = options->view.edges || options->drawing.line_art;
    const bool captions =
        writes_maps(options) ||
        (writes_figure(options) && is_for(options, FOR_COMPARE | FOR_EXPLAIN | FOR_SWEEP));
    if (!edges && !any.draws_wireframe)
        warn_unused(options, "outline-width|outline-color", "it needs --edges or --line-art");
    if (!edges || !options->view.dash_hidden || !any.fills_faces)
        warn_unused(options, "hidden-width|hidden-color",
                    "it is for edges that --hidden-lines dashes");
    if (!edges && !any.draws_wireframe && !color)
        warn_unused(options, "edge-color",
                    "it needs --edges, or lines with no colour of their own");
    if (!edges && !any.draws_wireframe && !line_width)
        warn_unused(options, "line-width", "it needs --edges, or lines with no width of their own");
    if (!any.fills_faces)
        warn_unused(options, "hidden-lines", "a wireframe hides nothing");
    if (!edges && zp_scene_get_info(scene).lines == 0)
        warn_unused(options, "hidden-lines", "it needs --edges, or a scene with lines");
    if (!captions && !font_size)
        warn_unused(options, "font-size",
                    "it needs a figure's captions, or labels with no size of their own");
}
