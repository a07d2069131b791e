/* Each band gathers, sorts and projects its own polygons, so that they stay in one core's cache. An
 * item is a polygon of the mesh or, past those, an extra. */
#include "fast/occlusion_culling.h"

#include <stdatomic.h>

#include "core/base/simd.h"
#include "core/base/sort.h"
#include "core/base/system.h"
#include "fast/batched_fill.h"
#include "fast/tiles/tiles.h"

enum { LOOK_AHEAD = 12 };

typedef struct painting {
    const zp_view *view;
    const zp_ranking *ranking;
    zp_visible_polygons visible;
    zp_draw_list unculled; /* translucent polygons, and then the extras */
    size_t translucent_count;
    atomic_bool *filled; /* for each item */
} painting;

static bool rasterize(const zp_view *view, const zp_ranking *ranking, zp_fill_rule rule,
                      const zp_target *target, zp_visible_polygons *visible, zp_error *error)
{
    const zp_raster raster = {
        view,   ranking->mesh, ranking->clusters, ranking->polygon_of, rule, ranking->priorities,
        target, visible,
    };
    return zp_rasterize(&raster, error);
}

static bool project_item(const painting *job, uint32_t item, zp_draw_list *list, zp_error *error)
{
    const zp_ranking *ranking = job->ranking;
    if (item < ranking->mesh.polygon_count)
        return zp_draw_list_add_fragment(list, job->view, &ranking->mesh, item,
                                         ranking->polygon_of ? ranking->polygon_of[item] : item,
                                         error);
    const zp_piece *extra = &ranking->extras->pieces.items[item - ranking->mesh.polygon_count];
    return zp_draw_list_copy(list, ranking->extras, extra, error);
}

static bool project_translucent(const void *context, size_t first, size_t end, zp_draw_list *list,
                                zp_error *error)
{
    const painting *job = context;
    for (size_t i = first; i < end; i++)
        if (job->ranking->mesh.polygons[i].flags & ZP_POLYGON_TRANSLUCENT &&
            !project_item(job, (uint32_t)i, list, error))
            return false;
    return true;
}

static bool list_unculled(painting *job, zp_error *error)
{
    const size_t count = job->ranking->mesh.polygon_count;
    bool ok = job->view->scene->translucent_count == 0 ||
              zp_draw_list_build(&job->unculled, job->view, count, project_translucent, job, error);
    job->translucent_count = job->unculled.pieces.count;
    for (size_t i = 0; ok && i < job->ranking->extras->pieces.count; i++)
        ok = project_item(job, (uint32_t)(count + i), &job->unculled, error);
    return ok;
}

/* Those of the rows of tiles that it is in. */
static size_t count_visible(const void *context, zp_rect band)
{
    const zp_visible_polygons *visible = &((const painting *)context)->visible;
    const zp_range tiles = zp_tiles_of_rows(visible, band);
    size_t count = 0;
    for (uint32_t tile = tiles.begin; tile < tiles.end; tile++)
        count += visible->tiles[tile].count;
    return count;
}

/* The band's items, as keys, in ascending order. Some are repeated. Returns their count. */
static size_t gather_items(const painting *job, const zp_band *band, zp_keyed *items)
{
    const zp_range tiles = zp_tiles_of_rows(&job->visible, band->area);
    size_t count = 0;
    for (uint32_t tile = tiles.begin; tile < tiles.end; tile++) {
        const zp_visible_list *list = &job->visible.tiles[tile];
        for (const zp_visible_polygon *own = list->items; own < list->items + list->count; own++) {
            items[count] = (zp_keyed){own->polygon, 0};
            count += own->y0 < band->area.y1 && own->y1 > band->area.y0;
        }
    }
    const size_t first_extra = job->ranking->mesh.polygon_count;
    for (size_t i = 0; i < band->piece_count; i++) {
        const size_t piece = band->pieces[i];
        const size_t item = piece < job->translucent_count
                                ? zp_band_piece(band, i)->fragment
                                : first_extra + (piece - job->translucent_count);
        items[count++] = (zp_keyed){(uint32_t)item, 0};
    }
    zp_sort_keyed(items, items + count, count);
    return count;
}

/* Each of three reads finds the next one's place. */
ZP_INLINE void prefetch_items(const zp_ranking *ranking, const zp_keyed *next)
{
    const zp_mesh *mesh = &ranking->mesh;
    const uint32_t first = next[LOOK_AHEAD / 3].key, second = next[2 * LOOK_AHEAD / 3].key,
                   third = next[LOOK_AHEAD].key;
    if (third >= mesh->polygon_count)
        return;
    __builtin_prefetch(&mesh->polygons[third]);
    __builtin_prefetch(&ranking->priorities[third]);
    __builtin_prefetch(&mesh->corners[mesh->polygons[second].first_corner]);
    for (uint32_t i = 0; i < 3; i++)
        __builtin_prefetch(
            &mesh->positions[mesh->corners[mesh->polygons[first].first_corner + i]].y);
}

/* Replaces the items by an entry for each piece that they make, with its priority as the key. */
static bool project_items(const painting *job, zp_keyed *items, size_t count, zp_draw_list *list,
                          zp_error *error)
{
    const zp_ranking *ranking = job->ranking;
    const size_t first_extra = ranking->mesh.polygon_count;
    uint32_t last = ZP_NONE;
    for (size_t i = 0; i < count; i++) {
        const uint32_t item = items[i].key, piece = (uint32_t)list->pieces.count;
        if (i + LOOK_AHEAD < count)
            prefetch_items(ranking, &items[i]);
        if (item != last && !project_item(job, item, list, error))
            return false;
        last = item;
        if (list->pieces.count == piece)
            continue;
        const float priority = item < first_extra ? ranking->priorities[item]
                                                  : ranking->extra_priorities[item - first_extra];
        items[piece] = (zp_keyed){zp_float_key(priority), piece};
        atomic_store_explicit(&job->filled[item], true, memory_order_relaxed);
    }
    return true;
}

static bool fill_in_order(zp_band *band, const zp_draw_list *list, zp_keyed *entries,
                          zp_error *error)
{
    const size_t count = list->pieces.count;
    uint32_t *order = zp_alloc(count, sizeof *order, error);
    if (!order)
        return false;
    zp_sort_keyed(entries, entries + count, count);
    for (size_t i = 0; i < count; i++)
        order[i] = entries[i].item;
    band->list = list;
    band->pieces = order;
    band->piece_count = count;
    const bool ok = zp_fill_in_batches(band, NULL, error);
    free(order);
    return ok;
}

static bool paint_band(zp_band *band, const void *context, zp_error *error)
{
    const painting *job = context;
    const size_t most = count_visible(job, band->area) + band->piece_count;
    zp_draw_list list = {0};
    zp_keyed *items = zp_alloc(2 * most, sizeof *items, error);
    const bool ok = items && ZP_RESERVE(list.pieces, most, error) &&
                    ZP_RESERVE(list.points, 3 * most, error) &&
                    project_items(job, items, gather_items(job, band, items), &list, error) &&
                    fill_in_order(band, &list, items, error);
    zp_draw_list_free(&list);
    free(items);
    return ok;
}

static bool paint_image(const zp_view *view, const zp_ranking *ranking, const zp_target *target,
                        zp_error *error)
{
    const double start = zp_now_ms();
    const size_t item_count = ranking->mesh.polygon_count + ranking->extras->pieces.count;
    painting job = {view, ranking,
                    .filled = zp_alloc_zeroed(item_count, sizeof *job.filled, error)};
    bool ok = job.filled &&
              rasterize(view, ranking, zp_cairo_rule(view), &(zp_target){0}, &job.visible, error);
    const double ordered = zp_now_ms();
    ok = ok && list_unculled(&job, error);
    const double projected = zp_now_ms();
    ok = ok && zp_draw_more_in_bands(view, &job.unculled, &(zp_target){.image = target->image},
                                     paint_band, count_visible, &job, error);
    if (ok && target->stats) {
        size_t filled = 0;
        for (size_t i = 0; i < item_count; i++)
            filled += atomic_load_explicit(&job.filled[i], memory_order_relaxed);
        target->stats->pieces_filled += filled;
        target->stats->order_ms += ordered - start;
        target->stats->transform_ms += projected - ordered;
        target->stats->fill_ms += zp_now_ms() - projected;
    }
    zp_visible_polygons_free(&job.visible);
    zp_draw_list_free(&job.unculled);
    free(job.filled);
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
