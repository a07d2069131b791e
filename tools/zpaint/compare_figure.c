#include "compare_figure.h"

#include "core/view/zoom.h"
#include "option_table.h"
#include "outputs.h"
#include "present/figure/comparison.h"
#include "present/write/format.h"
#include "terminal.h"
#include "unused_options.h"

enum { NARROWEST_FIGURE = 100 }; /* pixels */

#define COLUMN_FONT_SIZE (8.0 / 72) /* inches */

/* All that the options alone decide. */
static zp_comparison_sheet_desc figure_of(const command_options *options)
{
    const figure_options *figure = &options->figure;
    const bool chosen_inset = figure->inset_at.count > 0 || figure->inset_zoom > 0;
    const bool is_column = figure->width.physical && !typed_value(options, "font-size");
    return (zp_comparison_sheet_desc){
        .font_size = is_column ? COLUMN_FONT_SIZE * options->dpi : options->view.font_size,
        .hide_times = options->hide_times || options->frames > 0,
        .insets = ZP_MAX(options->explain.insets, chosen_inset),
        .inset_zoom = figure->inset_zoom,
        .maps = figure->maps,
        .bare = figure->bare,
        /* Wrapped counts would change the height from one frame to the next. */
        .for_print = options->size.physical && options->frames == 0,
        .width = (int)round(figure->width.width * (figure->width.physical ? options->dpi : 1)),
    };
}

static zp_backend_counts expected_counts(const command_options *options)
{
    const backend_list backends = backends_to_compare(options);
    zp_backend_counts counts = {backends.count, 0};
    for (size_t i = 0; i < backends.count; i++)
        counts.wrong += backends.items[i]->sorts_by_key;
    return counts;
}

static void resize_panel(zp_view_desc *view, int width)
{
    view->height = (int)fmax(round((double)view->height * width / view->width), 1);
    view->width = width;
}

bool resolve_figure_width(command_options *options, zp_error *error)
{
    if (options->figure.maps == ZP_MAPS_WRONG && options->frames > 0)
        return USAGE_ERROR(error, "--maps wrong would change the figure from frame to frame; "
                                  "give all or none");
    if (options->figure.width.width == 0)
        return true;
    if (options->lab.screen_space)
        return USAGE_ERROR(error, "--screen-space needs the pixels of --size, which --width would "
                                  "change; give --size and --dpi");
    const zp_comparison_sheet_desc desc = figure_of(options);
    if (desc.width < NARROWEST_FIGURE)
        return USAGE_ERROR(error, "--width: that is %d pixels, and the least is %d%s", desc.width,
                           NARROWEST_FIGURE,
                           options->size.physical ? "" : "; on paper, give a unit, as in 85mm");
    resize_panel(&options->view, zp_comparison_panel_width(&desc, expected_counts(options)));
    if (options->size.physical && zp_format_is_vector(options->format))
        options->dpi = desc.width / options->figure.width.width; /* so that the page is exact */
    return true;
}

bool comparison_figure_fits(const command_options *options, zp_error *error)
{
    const zp_comparison_sheet_desc desc = figure_of(options);
    return zp_comparison_figure_fits(&desc, &options->view, expected_counts(options), error);
}

bool refit_panels(const compare_results *results, bool may_grow, zp_view_desc *view)
{
    const zp_comparison_sheet_desc desc = figure_of(results->options);
    if (desc.width == 0)
        return false;
    const zp_backend_counts counts =
        zp_count_backends(results->comparison, results->set->refusal_count);
    const int width = zp_comparison_panel_width(&desc, counts);
    if (width == view->width || (width > view->width && !may_grow))
        return false;
    resize_panel(view, width);
    return true;
}

/* In pixels of the picture. */
static bool find_inset_center(const place_choice *place, const zp_view_desc *view, zp_vec2 *center,
                              zp_error *error)
{
    const double *at = place->coordinates;
    *center = (zp_vec2){at[0] + 0.5, at[1] + 0.5};
    if (place->count == 3) {
        zp_view_desc centered = *view;
        centered.zoom.has_point = true;
        centered.zoom.point = (zp_vec3){at[0], at[1], at[2]};
        if (!zp_check_zoom(&centered, error))
            return false;
        const zp_vec2 offset = zp_sub_2d(zp_zoom_offset(&centered), zp_zoom_offset(view));
        const double scale = view->height * view->zoom.factor;
        *center =
            (zp_vec2){view->width / 2.0 + offset.x * scale, view->height / 2.0 + offset.y * scale};
    }
    return (center->x >= 0 && center->x <= view->width && center->y >= 0 &&
            center->y <= view->height) ||
           USAGE_ERROR(error, "--inset-at: that place is outside the picture, of %dx%d pixels",
                       view->width, view->height);
}

static void warn_of_paths(const command_options *options, const zp_comparison *comparison)
{
    bool has_images = false;
    for (size_t i = 0; i < comparison->verdict_count; i++) {
        const zp_backend *backend = comparison->verdicts[i].backend;
        if (zp_can_draw_paths(backend, &comparison->view))
            continue;
        has_images = true;
        print_warning("the faults that %s has here exist only in pixels, so its panels are images",
                      backend->name);
    }
    if (!has_images && options->hide_times)
        warn_unused(options, "samples", "paths have no samples");
}

bool save_comparison_figure(const compare_results *results, zp_error *error)
{
    const command_options *options = results->options;
    const zp_drawing_desc paths = {.flatten = options->format == ZP_FORMAT_EPS};
    zp_comparison_sheet_desc desc = figure_of(options);
    desc.comparison = results->comparison;
    desc.title = scenes_title(options);
    desc.refusals = results->set->refusals;
    desc.refusal_count = results->set->refusal_count;
    desc.paths = zp_format_is_vector(options->format) ? &paths : NULL;
    if (desc.paths && options->frames == 0)
        warn_of_paths(options, desc.comparison);

    zp_vec2 center;
    if (options->figure.inset_at.count > 0) {
        if (!find_inset_center(&options->figure.inset_at, &desc.comparison->view, &center, error))
            return false;
        desc.inset_center = &center;
    }
    return save_sheet(options, zp_comparison_sheet(&desc, error), options->output, options->format,
                      error);
}
