#include "fast/occlusion_culling.h"

#include "core/base/simd.h"
#include "core/base/sort.h"
#include "core/base/system.h"
#include "fast/batched_fill.h"
#include "fast/tiles/tiles.h"

enum { LOOK_AHEAD = 24 };

typedef ZP_ARRAY(zp_keyed) keyed_array;

static bool rasterize(const zp_view *view, const zp_ranking *ranking, zp_fill_rule rule,
                      const zp_target *target, atomic_uchar *shown, zp_error *error)
{
    const zp_raster raster = {
        view,   ranking->mesh, ranking->clusters, ranking->polygon_of, rule, ranking->priorities,
        target, shown,
    };
    return zp_rasterize(&raster, error);
}

/* Items past the mesh's polygons are the extras. */
static bool list_survivors(const zp_view *view, const zp_ranking *ranking, atomic_uchar *shown,
                           keyed_array *order, zp_error *error)
{
    const uint32_t count = (uint32_t)ranking->mesh.polygon_count;
    const size_t extra_count = ranking->extras->pieces.count;
    const bool any_translucent = view->scene->translucent_count > 0;
    if (!ZP_RESERVE(*order, count + extra_count + 1, error))
        return false;
    zp_keyed *next = order->items;
    for (uint32_t i = 0; i < count; i++) {
        next->item = i;
        next += atomic_load_explicit(&shown[i], memory_order_relaxed) ||
                (any_translucent && ranking->mesh.polygons[i].flags & ZP_POLYGON_TRANSLUCENT);
    }
    for (zp_keyed *entry = order->items; entry < next; entry++)
        entry->key = zp_float_key(ranking->priorities[entry->item]);
    for (uint32_t i = 0; i < extra_count; i++)
        *next++ = (zp_keyed){zp_float_key(ranking->extra_priorities[i]), count + i};
    order->count = (size_t)(next - order->items);
    return true;
}

static bool find_order(const zp_view *view, const zp_ranking *ranking, atomic_uchar *shown,
                       keyed_array *order, zp_error *error)
{
    const bool listed =
        rasterize(view, ranking, zp_cairo_rule(view), &(zp_target){0}, shown, error) &&
        list_survivors(view, ranking, shown, order, error);
    zp_keyed *spare = listed ? zp_alloc(order->count, sizeof *spare, error) : NULL;
    if (spare)
        zp_sort_keyed(order->items, spare, order->count);
    free(spare);
    return spare != NULL;
}

static bool project_item(const zp_view *view, const zp_ranking *ranking, uint32_t item,
                         zp_draw_list *list, zp_error *error)
{
    if (item < ranking->mesh.polygon_count)
        return zp_draw_list_add_fragment(list, view, &ranking->mesh, item,
                                         ranking->polygon_of ? ranking->polygon_of[item] : item,
                                         error);
    const zp_piece *extra = &ranking->extras->pieces.items[item - ranking->mesh.polygon_count];
    return zp_draw_list_copy(list, ranking->extras, extra, error);
}

typedef struct sorted_items {
    const zp_view *view;
    const zp_ranking *ranking;
    const keyed_array *order;
} sorted_items;

/* In depth order, polygons are all over memory. Each of three reads finds the next one's place. */
ZP_INLINE void prefetch_items(const zp_ranking *ranking, const zp_keyed *next)
{
    const zp_mesh *mesh = &ranking->mesh;
    const uint32_t first = next[LOOK_AHEAD / 4].item, second = next[LOOK_AHEAD / 2].item,
                   third = next[LOOK_AHEAD].item;
    if (ZP_MAX(first, ZP_MAX(second, third)) >= mesh->polygon_count)
        return;
    __builtin_prefetch(&mesh->polygons[third]);
    if (ranking->polygon_of)
        __builtin_prefetch(&ranking->polygon_of[third]);
    __builtin_prefetch(&mesh->corners[mesh->polygons[second].first_corner]);
    for (uint32_t i = 0; i < 3; i++)
        __builtin_prefetch(
            &mesh->positions[mesh->corners[mesh->polygons[first].first_corner + i]].y);
}

static bool project_range(const void *context, size_t first, size_t end, zp_draw_list *list,
                          zp_error *error)
{
    const sorted_items *job = context;
    for (size_t i = first; i < end; i++) {
        if (i + LOOK_AHEAD < end)
            prefetch_items(job->ranking, &job->order->items[i]);
        if (!project_item(job->view, job->ranking, job->order->items[i].item, list, error))
            return false;
    }
    return true;
}

static bool paint_image(const zp_view *view, const zp_ranking *ranking, const zp_target *target,
                        zp_error *error)
{
    keyed_array order = {0};
    zp_draw_list list = {0};
    const double start = zp_now_ms();
    atomic_uchar *shown = zp_alloc_zeroed(ranking->mesh.polygon_count, sizeof *shown, error);
    bool ok = shown && find_order(view, ranking, shown, &order, error);
    const double ordered = zp_now_ms();
    ok = ok && zp_draw_list_build(&list, view, order.count, project_range,
                                  &(sorted_items){view, ranking, &order}, error);
    free(order.items);
    if (target->stats) {
        target->stats->order_ms += ordered - start;
        target->stats->transform_ms += zp_now_ms() - ordered;
    }
    ok = ok &&
         zp_canvas_paint(view, &list, &(zp_target){.image = target->image, .stats = target->stats},
                         zp_fill_in_batches, shown, error);
    zp_draw_list_free(&list);
    free(shown);
    return ok;
}

bool zp_paint_ranked(const zp_view *view, const zp_ranking *ranking, const zp_target *target,
                     zp_error *error)
{
    if (target->image && !paint_image(view, ranking, target, error))
        return false;
    return !target->polygons || rasterize(view, ranking, ZP_RULE_TOP_LEFT,
                                          &(zp_target){.polygons = target->polygons}, NULL, error);
}
