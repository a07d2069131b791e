/* The comparison figure: a pair of panels, picture and error map, for each back end. */

#include <zpaint/backend.h>

#include "core/scene/scene.h"
#include "present/figure/error_map.h"
#include "present/text/words.h"

typedef struct pair_grid {
    size_t across; /* pairs in a row */
    bool stacked;  /* the map is under the picture, not beside it */
} pair_grid;

static size_t grid_columns(pair_grid grid)
{
    return grid.stacked ? grid.across : 2 * grid.across;
}

static size_t grid_rows(pair_grid grid, size_t pair_count)
{
    return (pair_count + grid.across - 1) / grid.across * (grid.stacked ? 2 : 1);
}

/* One row of pictures over their maps compares best, so another grid must be clearly larger. */
static pair_grid choose_grid(const zp_figure_desc *desc, size_t pair_count)
{
    pair_grid best = {pair_count, true};
    double best_fit = 1.1 * zp_slide_fit(desc, pair_count, 2);
    for (size_t across = 1; across <= pair_count; across++) {
        const pair_grid grid = {across, false};
        const double fit = zp_slide_fit(desc, grid_columns(grid), grid_rows(grid, pair_count));
        if (fit > best_fit) {
            best = grid;
            best_fit = fit;
        }
    }
    return best;
}

bool zp_comparison_figure_fits(const zp_view_desc *view, size_t backend_count, zp_error *error)
{
    const zp_figure_desc desc = {.panel_width = view->width, .panel_height = view->height};
    const pair_grid grid = choose_grid(&desc, backend_count);
    return zp_check_figure_size((zp_vec2){(double)grid_columns(grid) * view->width,
                                          (double)grid_rows(grid, backend_count) * view->height},
                                error);
}

static const char *describe_cost(zp_text_arena *texts, const zp_verdict *verdict, bool hide_times)
{
    const char *cost = zp_counted(texts, verdict->build.fragments,
                                  verdict->backend->cuts_polygons ? "fragment" : "polygon");
    if (!hide_times)
        zp_text_append(texts, &cost, " · build %s · frame %s",
                       zp_time_text(verdict->build.build_ms).text,
                       zp_time_text(verdict->frame.frame_ms).text);
    return cost;
}

static bool fill_judged_pair(zp_text_arena *texts, const zp_comparison_sheet_desc *desc,
                             size_t index, zp_panel *picture, zp_panel *map, zp_error *error)
{
    const zp_verdict *verdict = &desc->comparison->verdicts[index];
    *picture = (zp_panel){zp_backend_title(verdict->backend),
                          describe_cost(texts, verdict, desc->hide_times), .image = verdict->image};
    if (desc->paint_users && desc->paint_users[index]) {
        picture->paint = desc->paint;
        picture->user = desc->paint_users[index];
    }
    return zp_error_panel(desc->comparison, verdict, texts, map, error);
}

static zp_panel refused_panel(zp_text_arena *texts, const zp_refusal *refusal)
{
    return (zp_panel){zp_backend_title(refusal->backend), "could not draw this scene",
                      .message = zp_text_format(texts, "%s", refusal->reason.message)};
}

/* Insets are a row of their own, under the maps. */
static bool add_panels(zp_sheet *figure, const zp_comparison_sheet_desc *desc, size_t count,
                       bool stacked, zp_error *error)
{
    zp_insets insets;
    const bool magnifies = desc->insets > 0;
    bool ok = !magnifies || zp_choose_insets(desc->comparison, desc->insets, &insets, error);
    for (size_t i = 0; ok && i < (magnifies ? 3 : 2) * count; i++)
        ok = zp_figure_add_panel(figure, &(zp_panel){0}, error);

    for (size_t i = 0, refused = 0; ok && i < count; i++) {
        zp_panel *picture = &figure->panels.items[stacked ? i : 2 * i];
        zp_panel *map = &picture[stacked ? count : 1];
        const size_t judged = i - refused;
        if (refused < desc->refusal_count &&
            (desc->refusals[refused].position <= i || judged == desc->comparison->verdict_count))
            *picture = refused_panel(&figure->texts, &desc->refusals[refused++]);
        else
            ok = fill_judged_pair(&figure->texts, desc, judged, picture, map, error);
        if (ok && magnifies && map->image)
            ok = zp_make_inset_panel(&insets, picture->image, map->image, &map[count], error);
    }
    return ok;
}

zp_sheet *zp_comparison_sheet(const zp_comparison_sheet_desc *desc, zp_error *error)
{
    if (!ZP_GIVEN(desc, error) || !ZP_GIVEN(desc->comparison, error))
        return NULL;
    const zp_comparison *comparison = desc->comparison;
    const size_t count = comparison->verdict_count + desc->refusal_count;
    zp_figure_desc layout = {.title = desc->title,
                             .caption = zp_scene_caption(comparison->scene),
                             .panel_width = comparison->view.width,
                             .panel_height = comparison->view.height,
                             .font_size = desc->font_size};
    const pair_grid grid =
        desc->insets > 0 ? (pair_grid){count, true} : choose_grid(&layout, count);
    layout.columns = (int)grid_columns(grid);

    zp_sheet *figure = zp_figure_create(&layout, error);
    const bool ok = figure && add_panels(figure, desc, count, grid.stacked, error) &&
                    zp_add_error_map_keys(figure, comparison, error);
    return zp_figure_finish(figure, ok, error);
}
