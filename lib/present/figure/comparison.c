/* The comparison figure. Its panels come in stacks: a picture, an error map or both, with any
 * insets under them. Stacks fill the figure's rows from left to right. */
#include <zpaint/backend.h>

#include "core/scene/scene.h"
#include "present/figure/comparison.h"
#include "present/figure/error_map.h"
#include "present/figure/insets.h"
#include "present/text/verdicts.h"
#include "present/text/words.h"

typedef struct stack_grid {
    size_t stacks, across;
    bool paired; /* each map is under its picture, and not in a stack of its own beside it */
    bool insets;
} stack_grid;

static size_t stack_height(stack_grid grid)
{
    return (size_t)1 + grid.paired + grid.insets;
}

static size_t grid_rows(stack_grid grid)
{
    return (grid.stacks + grid.across - 1) / grid.across * stack_height(grid);
}

/* Pictures in one row compare best, so another grid must be clearly larger on a slide. */
static stack_grid grid_for_slide(const zp_figure_desc *layout, stack_grid one_row)
{
    stack_grid best = one_row;
    double best_fit = 1.1 * zp_slide_fit(layout, one_row.across, grid_rows(one_row));
    const size_t step = one_row.paired ? 2 : 1;
    for (size_t across = step; across <= step * one_row.stacks; across += step) {
        const stack_grid grid = {step * one_row.stacks, across, false, false};
        const double fit = zp_slide_fit(layout, across, grid_rows(grid));
        if (fit > best_fit) {
            best = grid;
            best_fit = fit;
        }
    }
    return best;
}

/* In as few rows as will hold them, and those evenly filled. */
static stack_grid grid_for_width(const zp_figure_desc *layout, stack_grid grid)
{
    if (grid.paired && grid.stacks == 1)
        grid = (stack_grid){2, 2, false, grid.insets};
    const size_t most = zp_most_columns(layout), rows = (grid.stacks + most - 1) / most;
    grid.across = (grid.stacks + rows - 1) / rows;
    return grid;
}

/* Fills in the layout's columns too. */
static stack_grid choose_grid(const zp_comparison_sheet_desc *desc, zp_backend_counts counts,
                              zp_figure_desc *layout)
{
    const size_t stacks = counts.all + (desc->maps == ZP_MAPS_WRONG ? counts.wrong : 0);
    stack_grid grid = {stacks, stacks, desc->maps == ZP_MAPS_ALL, desc->insets > 0};
    if (desc->width > 0)
        grid = grid_for_width(layout, grid);
    else if (!grid.insets && !desc->for_print)
        grid = grid_for_slide(layout, grid);
    layout->columns = (int)grid.across;
    return grid;
}

static zp_figure_desc layout_of(const zp_comparison_sheet_desc *desc, const zp_view_desc *view)
{
    return (zp_figure_desc){.title = desc->bare ? NULL : desc->title,
                            .panel_width = view->width,
                            .panel_height = view->height,
                            .font_size = desc->font_size,
                            .width = desc->width,
                            .for_print = desc->for_print,
                            .bare = desc->bare};
}

bool zp_comparison_figure_fits(const zp_comparison_sheet_desc *desc, const zp_view_desc *view,
                               zp_backend_counts counts, zp_error *error)
{
    zp_figure_desc layout = layout_of(desc, view);
    const stack_grid grid = choose_grid(desc, counts, &layout);
    return zp_check_figure_size(
        (zp_vec2){(double)grid.across * view->width, (double)grid_rows(grid) * view->height},
        error);
}

int zp_comparison_panel_width(const zp_comparison_sheet_desc *desc, zp_backend_counts counts)
{
    zp_figure_desc layout = layout_of(desc, &(zp_view_desc){0});
    choose_grid(desc, counts, &layout);
    return zp_column_width(&layout);
}

zp_backend_counts zp_count_backends(const zp_comparison *comparison, size_t refusal_count)
{
    zp_backend_counts counts = {comparison->verdict_count + refusal_count, 0};
    for (size_t i = 0; i < comparison->verdict_count; i++)
        counts.wrong += comparison->verdicts[i].wrong_pixels > 0;
    return counts;
}

/* What a panel's paint function is given. */
typedef struct panel_content {
    const struct comparison_parts *parts;
    zp_verdict_picture pictures[2];
    size_t picture_count; /* two only for paired insets */
} panel_content;

/* It lasts as long as the figure. */
typedef struct comparison_parts {
    zp_drawing_desc paths;
    zp_insets insets;
    bool marks_pictures; /* with the regions of the insets, which are marked on any maps */
    double em;
    panel_content contents[]; /* one for each panel */
} comparison_parts;

static bool paint_picture(cairo_t *cr, const void *user, zp_error *error)
{
    const panel_content *content = user;
    if (!zp_draw_verdict_picture(cr, content->pictures, error))
        return false;
    if (content->pictures->is_map || content->parts->marks_pictures)
        zp_mark_insets(cr, &content->parts->insets, content->parts->em);
    return true;
}

static bool paint_insets(cairo_t *cr, const void *user, zp_error *error)
{
    const panel_content *content = user;
    return zp_draw_insets(cr, &content->parts->insets, content->pictures, content->picture_count,
                          content->parts->em, error);
}

typedef struct figure_builder {
    const zp_comparison_sheet_desc *desc;
    zp_sheet *figure;
    comparison_parts *parts;
    stack_grid grid;
    size_t stacks_filled;
} figure_builder;

/* The index of the next stack's top panel. Those under it are `across` apart. */
static size_t begin_stack(figure_builder *builder)
{
    const size_t stack = builder->stacks_filled++, across = builder->grid.across;
    return stack / across * across * stack_height(builder->grid) + stack % across;
}

static void place_panel(figure_builder *builder, size_t index, zp_panel panel,
                        const zp_verdict_picture *pictures, size_t picture_count)
{
    panel_content *content = &builder->parts->contents[index];
    *content =
        (panel_content){builder->parts, {pictures[0], pictures[picture_count - 1]}, picture_count};
    panel.user = content;
    builder->figure->panels.items[index] = panel;
}

static zp_panel picture_panel(const figure_builder *builder, const zp_verdict *verdict)
{
    const zp_comparison_sheet_desc *desc = builder->desc;
    zp_text_arena *texts = &builder->figure->texts;
    return (zp_panel){zp_verdict_title(texts, desc->comparison, verdict),
                      desc->bare ? NULL : zp_verdict_cost(texts, verdict, desc->hide_times),
                      .paint = paint_picture};
}

static zp_panel map_panel(const figure_builder *builder, const zp_verdict *verdict)
{
    zp_panel panel =
        zp_error_panel_label(builder->desc->comparison, verdict, &builder->figure->texts);
    panel.paint = verdict->expected ? paint_picture : NULL;
    if (builder->desc->bare) {
        panel.title = builder->grid.paired ? NULL : "Its wrong pixels";
        panel.note = NULL;
        panel.title_color = 0;
    }
    return panel;
}

static zp_panel inset_panel(const figure_builder *builder)
{
    const zp_comparison_sheet_desc *desc = builder->desc;
    const zp_insets *insets = &builder->parts->insets;
    zp_panel panel = {.paint = insets->count > 0 ? paint_insets : NULL,
                      .message = "No pixel is wrong.",
                      .frameless = insets->count > 0};
    if (desc->bare)
        return panel;
    panel.title = desc->inset_center ? "Detail"
                  : desc->insets > 1 ? "Worst regions"
                                     : "Worst region";
    panel.note =
        zp_text_format(&builder->figure->texts, "%smagnified %g times",
                       builder->grid.paired ? "picture and error map, " : "", insets->zoom);
    return panel;
}

static void add_stack(figure_builder *builder, const zp_verdict_picture *pictures, size_t count)
{
    const zp_verdict *verdict = pictures->verdict;
    size_t index = begin_stack(builder);
    for (size_t i = 0; i < count; i++, index += builder->grid.across)
        place_panel(builder, index,
                    pictures[i].is_map ? map_panel(builder, verdict)
                                       : picture_panel(builder, verdict),
                    &pictures[i], 1);
    if (!verdict->expected && pictures[count - 1].is_map)
        count--;
    if (builder->grid.insets && count > 0)
        place_panel(builder, index, inset_panel(builder), pictures, count);
}

static void add_verdict(figure_builder *builder, const zp_verdict *verdict)
{
    const zp_comparison_sheet_desc *desc = builder->desc;
    const zp_drawing_desc *paths = desc->paths ? &builder->parts->paths : NULL;
    const zp_verdict_picture pair[] = {{desc->comparison, verdict, false, paths},
                                       {desc->comparison, verdict, true, paths}};
    const bool has_map =
        desc->maps == ZP_MAPS_ALL || (desc->maps == ZP_MAPS_WRONG && verdict->wrong_pixels > 0);
    add_stack(builder, pair, builder->grid.paired ? 2 : 1);
    if (has_map && !builder->grid.paired)
        add_stack(builder, &pair[1], 1);
}

static void add_refusal(figure_builder *builder, const zp_refusal *refusal)
{
    zp_sheet *figure = builder->figure;
    figure->panels.items[begin_stack(builder)] =
        (zp_panel){zp_backend_title(refusal->backend),
                   builder->desc->bare ? NULL : "could not draw this scene",
                   .message = zp_text_format(&figure->texts, "%s", refusal->reason.message)};
    if (builder->desc->maps == ZP_MAPS_ALL && !builder->grid.paired)
        begin_stack(builder); /* a gap, in place of its map */
}

static bool add_panels(zp_sheet *figure, const zp_comparison_sheet_desc *desc, stack_grid grid,
                       zp_error *error)
{
    const size_t panel_count = grid.across * grid_rows(grid);
    comparison_parts *parts = figure->paint_data =
        zp_alloc_zeroed(1, sizeof *parts + panel_count * sizeof *parts->contents, error);
    if (!parts || (grid.insets && !zp_choose_insets(desc, grid.paired, &parts->insets, error)))
        return false;
    for (size_t i = 0; i < panel_count; i++)
        if (!zp_figure_add_panel(figure, &(zp_panel){0}, error))
            return false;
    parts->marks_pictures = !grid.paired;
    parts->em = zp_figure_font_size(figure);
    if (desc->paths)
        parts->paths = *desc->paths;

    figure_builder builder = {desc, figure, parts, grid, 0};
    const size_t verdict_count = desc->comparison->verdict_count;
    for (size_t judged = 0, refused = 0; judged < verdict_count || refused < desc->refusal_count;) {
        if (refused < desc->refusal_count &&
            (desc->refusals[refused].position <= judged + refused || judged == verdict_count))
            add_refusal(&builder, &desc->refusals[refused++]);
        else
            add_verdict(&builder, &desc->comparison->verdicts[judged++]);
    }
    return true;
}

static bool check(const zp_comparison_sheet_desc *desc, zp_error *error)
{
    if (!ZP_GIVEN(desc, error) || !ZP_GIVEN(desc->comparison, error))
        return false;
    if (!desc->comparison->verdicts->image)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "this figure needs a comparison with images");
    if ((unsigned)desc->maps > ZP_MAPS_NONE)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "`maps` is not a zp_maps");
    return desc->inset_zoom == 0 ||
           (desc->inset_zoom >= 1 && desc->inset_zoom <= ZP_MAX_INSET_ZOOM) ||
           ZP_FAIL(error, ZP_ERROR_ARGUMENT, "`inset_zoom` must be from 1 to %d",
                   ZP_MAX_INSET_ZOOM);
}

zp_sheet *zp_comparison_sheet(const zp_comparison_sheet_desc *desc, zp_error *error)
{
    if (!check(desc, error))
        return NULL;
    const zp_comparison *comparison = desc->comparison;
    const zp_backend_counts counts = zp_count_backends(comparison, desc->refusal_count);
    zp_figure_desc layout = layout_of(desc, &comparison->view);
    layout.caption = desc->bare ? NULL : zp_scene_caption(comparison->scene);
    const stack_grid grid = choose_grid(desc, counts, &layout);
    const bool has_legend = !desc->bare && (grid.paired || grid.stacks > counts.all);

    zp_sheet *figure = zp_figure_create(&layout, error);
    const bool ok = figure && add_panels(figure, desc, grid, error) &&
                    (!has_legend || zp_add_error_map_keys(figure, comparison, error));
    return zp_figure_finish(figure, ok, error);
}
