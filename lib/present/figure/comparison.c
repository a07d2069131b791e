/* The comparison figure: a pair of panels, picture and error map, for each back end. */

#include <zpaint/backend.h>

#include "core/base/text.h"
#include "core/base/vec.h"
#include "core/scene/scene.h"
#include "present/figure/error_map.h"
#include "present/figure/insets.h"
#include "present/figure/layout.h"
#include "present/text/numbers.h"
#include "present/text/words.h"

typedef struct panel_pair {
    zp_panel picture, map, insets;
} panel_pair;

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

static bool make_judged_pair(zp_text_arena *texts, const zp_comparison_sheet_desc *desc,
                             size_t index, panel_pair *pair, zp_error *error)
{
    const zp_verdict *verdict = &desc->comparison->verdicts[index];
    pair->picture =
        (zp_panel){zp_backend_title(verdict->backend),
                   describe_cost(texts, verdict, desc->hide_times), .image = verdict->image};
    if (desc->paint_users && desc->paint_users[index]) {
        pair->picture.paint = desc->paint;
        pair->picture.user = desc->paint_users[index];
    }
    return zp_error_panel(desc->comparison, verdict, texts, &pair->map, error);
}

static void make_refused_pair(const zp_refusal *refusal, panel_pair *pair)
{
    pair->picture = (zp_panel){zp_backend_title(refusal->backend), "could not draw this scene",
                               .message = refusal->reason.message};
}

static bool make_pairs(zp_text_arena *texts, const zp_comparison_sheet_desc *desc,
                       panel_pair *pairs, size_t count, zp_error *error)
{
    size_t refused = 0, judged = 0;
    for (size_t i = 0; i < count; i++) {
        if (refused < desc->refusal_count &&
            (desc->refusals[refused].position <= i || judged == desc->comparison->verdict_count))
            make_refused_pair(&desc->refusals[refused++], &pairs[i]);
        else if (!make_judged_pair(texts, desc, judged++, &pairs[i], error))
            return false;
    }
    return true;
}

static bool magnify_worst(const zp_comparison_sheet_desc *desc, panel_pair *pairs, size_t count,
                          zp_error *error)
{
    zp_insets insets;
    bool ok = zp_choose_insets(desc->comparison, desc->insets, &insets, error);
    for (panel_pair *pair = pairs; ok && pair < pairs + count; pair++)
        if (pair->map.image)
            ok = zp_make_inset_panel(&insets, pair->picture.image, pair->map.image, &pair->insets,
                                     error);
    return ok;
}

/* They are a row of their own, under the maps. */
static bool add_insets(zp_sheet *figure, panel_pair *pairs, size_t count, zp_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = zp_figure_add_panel(figure, &pairs[i].insets, error);
        pairs[i].insets.image = NULL;
    }
    return ok;
}

/* The figure takes over each panel's image. */
static bool add_pairs(zp_sheet *figure, panel_pair *pairs, size_t count, bool stacked,
                      zp_error *error)
{
    for (size_t i = 0; i < 2 * count; i++) {
        panel_pair *pair = &pairs[!stacked ? i / 2 : i < count ? i : i - count];
        zp_panel *panel = (stacked ? i < count : i % 2 == 0) ? &pair->picture : &pair->map;
        const bool added = zp_figure_add_panel(figure, panel, error);
        panel->image = NULL;
        if (!added)
            return false;
    }
    return true;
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
    const bool insets = desc->insets > 0;
    const pair_grid grid = insets ? (pair_grid){count, true} : choose_grid(&layout, count);
    layout.columns = (int)grid_columns(grid);

    zp_sheet *figure = zp_figure_create(&layout, error);
    panel_pair *pairs = figure ? zp_alloc_zeroed(count, sizeof *pairs, error) : NULL;
    const bool ok = pairs && make_pairs(&figure->texts, desc, pairs, count, error) &&
                    (!insets || magnify_worst(desc, pairs, count, error)) &&
                    add_pairs(figure, pairs, count, grid.stacked, error) &&
                    (!insets || add_insets(figure, pairs, count, error)) &&
                    zp_add_error_map_keys(figure, comparison, error);
    for (size_t i = 0; pairs && i < count; i++) {
        zp_image_destroy(pairs[i].map.image);
        zp_image_destroy(pairs[i].insets.image);
    }
    free(pairs);
    if (ok)
        return figure;
    zp_sheet_destroy(figure);
    return NULL;
}
