/* The painters that need no tree. The tuned one has the same keys as the plain one, but sorts and
 * fills only what will show. */
#include "algorithms/algorithms.h"
#include "backends/backends.h"
#include "core/base/parallel.h"
#include "core/base/system.h"
#include "fast/occlusion_culling.h"

typedef struct keying {
    const zp_view *view;
    float *priorities;
} keying;

static bool find_priorities(void *context, zp_share *share)
{
    const keying *job = context;
    const zp_view *view = job->view;
    for (size_t shape; zp_next_item(share, &shape);)
        job->priorities[shape] =
            -zp_round_sort_key(view, zp_view_sort_key(view, (uint32_t)shape, view->desc.sort_key));
    return true;
}

static bool draw(const void *state, const zp_view *view, const zp_target *target, zp_error *error)
{
    const double start = zp_now_ms();
    const uint32_t count = zp_view_shape_count(view);
    float *priorities = zp_alloc(count, sizeof *priorities, error);
    if (!priorities)
        return false;
    zp_parallel_for(view->threads, count, ZP_ITEMS_A_CHUNK, find_priorities,
                    &(keying){view, priorities}, NULL);

    zp_draw_list sprites = {0};
    bool ok = zp_draw_list_add_sprites(&sprites, view, error);
    if (target->stats)
        target->stats->transform_ms += zp_now_ms() - start;

    const zp_ranking ranking = {
        .mesh = zp_scene_mesh(view->scene),
        .clusters = state,
        .priorities = priorities,
        .extras = &sprites,
        .extra_priorities = &priorities[view->polygon_count],
    };
    ok = ok && zp_paint_ranked(view, &ranking, target, error);
    zp_draw_list_free(&sprites);
    free(priorities);
    return ok;
}

static bool order(const void *state, const zp_view *view, zp_draw_list *list, zp_error *error)
{
    (void)state;
    return zp_painter_order(view, list, error);
}

const zp_backend zp_painter_backend = {
    .name = "painter",
    .title = "Painter",
    .sorts_by_key = true,
    .prepare = zp_prepare_clusters,
    .order = order,
    .draw = draw,
};

static bool order_edges(const void *state, const zp_view *view, zp_draw_list *list, zp_error *error)
{
    (void)state;
    return zp_wireframe_order(view, list, error);
}

const zp_backend zp_wireframe_backend = {
    .name = "wireframe",
    .title = "Wireframe",
    .hides_nothing = true,
    .order = order_edges,
};
