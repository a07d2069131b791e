/* Newell's algorithm. It builds nothing, so its state is only how it was asked to run. */
#include "algorithms/newell.h"
#include "backends/backends.h"
#include "fast/newell_grid.h"

static bool prepare(const zp_scene *scene, const zp_renderer_desc *desc, void **state,
                    zp_build_stats *stats, zp_error *error)
{
    (void)scene;
    (void)stats;
    zp_renderer_desc *own = zp_alloc(1, sizeof *own, error);
    if (own)
        *own = *desc;
    *state = own;
    return own != NULL;
}

static bool order(const void *state, const zp_view *view, zp_draw_list *pieces, zp_error *error)
{
    const zp_renderer_desc *desc = state;
    zp_newell list = {view, desc->fragment_budget, error, .first = ZP_NONE};
    const bool ok = zp_newell_sort(&list) &&
                    (desc->textbook ? zp_newell_resolve : zp_newell_resolve_by_grid)(&list, pieces);
    if (view->stats)
        view->stats->newell = list.stats;
    zp_newell_free(&list);
    return ok;
}

const zp_backend zp_newell_backend = {
    .name = "newell",
    .title = "Newell",
    .cuts_polygons = true,
    .compares_depths = true,
    .prepare = prepare,
    .release = free,
    .order = order,
};
