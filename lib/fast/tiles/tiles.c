/* A frame of the tuned rasteriser: bound the clusters, bin them, and share out the tiles. */
#include <stddef.h>

#include "core/base/parallel.h"
#include "core/base/system.h"
#include "core/raster/bins.h"
#include "core/raster/resolve.h"
#include "core/view/paint.h"
#include "core/view/sprites.h"
#include "fast/tiles/tile.h"

enum {
    CLUSTERS_A_CHUNK = 256,
    /* Past this size, setting a cluster up again in each tile costs more than keeping it. */
    LARGE_HALF_SIDE = 3 * ZP_TILE_SIDE / 2,
};

typedef struct frame {
    const zp_raster *raster;
    size_t item_count; /* clusters, then sprites */
    zp_rect *bounds;
    float *nearest;
    bool *large;
    zp_bins bins;
    atomic_size_t samples_written;
} frame;

/* How far a box with these half sides reaches along a direction. */
static double reach_along(const zp_cluster_info *box, zp_vec3 direction)
{
    return fabs(direction.x) * box->reach[0] + fabs(direction.y) * box->reach[1] +
           fabs(direction.z) * box->reach[2];
}

/* How far to one side of the centre a box reaches on the screen, if it reaches behind the eye. */
static double reach_from_behind(double farthest_side, double back)
{
    return farthest_side < 0 ? farthest_side / back : ZP_MAX_COORDINATE;
}

static zp_rect bound_from_behind(const zp_view *view, const zp_cluster_info *box, zp_vec3 center,
                                 double back)
{
    const zp_view_projection *projection = &view->projection;
    const zp_vec3 reach = {box->reach[0], box->reach[1], box->reach[2]};
    if (!zp_view_may_see(view, &(zp_box){zp_sub(box->center, reach), zp_add(box->center, reach)}))
        return (zp_rect){0, 0, 0, 0};
    const double x = reach_along(box, projection->to_x), y = reach_along(box, projection->to_y);
    const zp_vec2 middle = projection->center;
    return zp_rect_around((zp_vec2){middle.x - reach_from_behind(x - center.x, back),
                                    middle.y - reach_from_behind(y - center.y, back)},
                          (zp_vec2){middle.x + reach_from_behind(x + center.x, back),
                                    middle.y + reach_from_behind(y + center.y, back)},
                          view->screen);
}

static zp_rect bound_cluster(const zp_view *view, const zp_cluster_info *box, float *nearest,
                             bool *large)
{
    const zp_view_projection *projection = &view->projection;
    const zp_vec3 center = zp_to_eye_space(projection, box->center);
    const double depth_reach = reach_along(box, projection->forward);
    const double front = center.z - depth_reach, back = center.z + depth_reach;
    const double nearness = zp_nearness(projection, ZP_MAX(front, projection->near));
    const double misfit = view->planes ? view->planes->largest_misfit : 0;
    *nearest =
        (float)zp_nearness_limit(projection, zp_nearness_limit(projection, nearness, misfit), 0);
    *large = true;
    if (back < projection->near || front > projection->far)
        return (zp_rect){0, 0, 0, 0};
    if (projection->perspective && front < projection->near)
        return bound_from_behind(view, box, center, back);

    /* Measured across the line of sight through its centre, which is tighter than across the view.
     */
    const zp_vec2 middle = zp_to_screen(projection, center);
    const zp_vec2 offset = {middle.x - projection->center.x, middle.y - projection->center.y};
    const double lean = projection->perspective ? -1 : 0,
                 shrink = projection->perspective ? 1 / front : 1;
    const double x = shrink * reach_along(box, zp_add_scaled(projection->to_x, projection->forward,
                                                             lean * offset.x));
    const double y = shrink * reach_along(box, zp_add_scaled(projection->to_y, projection->forward,
                                                             lean * offset.y));
    const double margin = ZP_FLOAT_ERROR * (fabs(center.z) + depth_reach);
    const zp_extent *guard = &projection->guard;
    const bool unclipped = front - margin > projection->near && back + margin < projection->far &&
                           offset.x - x - 1 > guard->low.x && offset.x + x + 1 < guard->high.x &&
                           offset.y - y - 1 > guard->low.y && offset.y + y + 1 < guard->high.y;
    *large = !unclipped || ZP_MAX(x, y) > LARGE_HALF_SIDE || box->many_corners;
    return zp_rect_around((zp_vec2){middle.x - x, middle.y - y},
                          (zp_vec2){middle.x + x, middle.y + y}, view->screen);
}

static void bound_item(frame *work, size_t item)
{
    const zp_raster *raster = work->raster;
    const zp_clusters *clusters = raster->clusters;
    if (item >= clusters->count) {
        const zp_sprite *sprite = &raster->view->sprites.items[item - clusters->count];
        work->bounds[item] = zp_sprite_bounds(sprite, raster->view->screen);
        work->nearest[item] = (float)ZP_MAX(sprite->from_nearness, sprite->to_nearness);
        return;
    }
    const zp_cluster_info *info = &clusters->infos[item];
    work->bounds[item] =
        bound_cluster(raster->view, info, &work->nearest[item], &work->large[item]);
    if (info->translucent &&
        (raster->priorities || (!raster->target->image && !raster->target->layers)))
        work->bounds[item] = (zp_rect){0, 0, 0, 0};
    if (raster->priorities && !zp_rect_is_empty(work->bounds[item])) {
        float highest = -INFINITY;
        for (int i = 0; i < info->count; i++)
            highest = ZP_MAX(highest, raster->priorities[clusters->items[item].polygons[i]]);
        work->nearest[item] = highest;
    }
}

static bool bound_share(void *work, zp_share *share)
{
    for (size_t item; zp_next_item(share, &item);)
        bound_item(work, item);
    return true;
}

static void clear_area(const zp_raster *raster, zp_rect area)
{
    const zp_view *view = raster->view;
    const zp_target *target = raster->target;
    zp_fill_kernel *const fill = ZP_PICK_KERNEL(view->simd, zp_fill);
    if (target->image)
        fill(target->image->pixels, target->image->stride, zp_rect_shrunk(area, view->scale),
             view->background);
    if (target->polygons)
        fill(target->polygons, zp_rect_width(view->screen), area, ZP_NONE);
}

static bool list_visible(const zp_tile *tile, zp_visible_list *list)
{
    if (!ZP_RESERVE(*list, tile->requests.count, tile->error))
        return false;
    const int top = tile->area.y0;
    for (size_t i = 0; i < tile->requests.count; i++) {
        const zp_shading_request *kept = &tile->requests.items[i];
        list->items[i] = (zp_visible_polygon){kept->shape, top + kept->y0, top + kept->y1};
    }
    list->count = tile->requests.count;
    return true;
}

static bool begin_visible(zp_visible_polygons *visible, const zp_bins *bins, zp_error *error)
{
    visible->tiles = zp_alloc_zeroed((size_t)bins->count, sizeof *visible->tiles, error);
    visible->columns = bins->columns;
    visible->count = visible->tiles ? bins->count : 0;
    return visible->tiles != NULL;
}

void zp_visible_polygons_free(zp_visible_polygons *visible)
{
    for (int i = 0; i < visible->count; i++)
        free(visible->tiles[i].items);
    free(visible->tiles);
}

static bool draw_tile(const frame *work, int cell, zp_tile *tile)
{
    const zp_raster *raster = work->raster;
    const zp_simd simd = raster->view->simd;
    const uint32_t *items = &work->bins.items[work->bins.starts[cell]];
    const size_t count = work->bins.starts[cell + 1] - work->bins.starts[cell];
    tile->area = zp_bins_area(&work->bins, cell);
    if (count == 0) {
        clear_area(raster, tile->area);
        return true;
    }
    if (!ZP_RESERVE(tile->sort_spare, 2 * count, tile->error) ||
        !ZP_RESERVE(tile->compressed, 1, tile->error))
        return false;
    zp_keyed *near_first = tile->sort_spare.items;
    for (size_t i = 0; i < count; i++)
        near_first[i] = (zp_keyed){~zp_float_key(work->nearest[items[i]]) >> 8, items[i]};
    zp_sort_keyed(near_first, near_first + count, count);

    tile->requests.count = tile->translucent.count = 0;
    ZP_PICK_KERNEL(simd, zp_tile_draw)
    (tile, &(zp_tile_work){work->bounds, work->nearest, work->large, near_first, count});
    ZP_PICK_KERNEL(simd, zp_tile_shade)(tile);
    if (tile->translucent.count > 0)
        ZP_PICK_KERNEL(simd, zp_tile_blend)(tile);
    ZP_PICK_KERNEL(simd, zp_tile_output)(tile);
    return !tile->failed && (!raster->visible || list_visible(tile, &raster->visible->tiles[cell]));
}

static zp_tile *create_tile(const zp_raster *raster, zp_error *error)
{
    zp_tile *tile = zp_alloc_aligned(1, sizeof *tile, error);
    if (!tile)
        return NULL;
    const bool colored = raster->target->image;
    memset(&tile->raster, 0, sizeof *tile - offsetof(zp_tile, raster));
    tile->raster = tile->setup.raster = raster;
    tile->plain = colored && zp_view_is_plain(raster->view);
    tile->shading_deferred = raster->visible || (colored && !tile->plain);
    tile->error = error;
    tile->log.layers = raster->target->layers;
    return tile;
}

static void destroy_tile(zp_tile *tile)
{
    zp_triangle_setup_free(&tile->setup);
    free(tile->compressed.items);
    free(tile->requests.items);
    free(tile->translucent.items);
    free(tile->stamp_layers.items);
    free(tile->layer_order.items);
    free(tile->sort_spare.items);
    free(tile);
}

static bool draw_share(void *context, zp_share *share)
{
    frame *work = context;
    zp_tile *tile = create_tile(work->raster, share->error);
    if (!tile)
        return false;
    bool ok = true;
    for (size_t cell; ok && zp_next_item(share, &cell);)
        ok = draw_tile(work, (int)cell, tile);
    zp_layer_log_flush(&tile->log);
    work->samples_written += tile->samples_written;
    destroy_tile(tile);
    return ok;
}

static bool draw_frame(frame *work, zp_error *error)
{
    const zp_view *view = work->raster->view;
    const double start = zp_now_ms();
    zp_parallel_for(view->threads, work->item_count, CLUSTERS_A_CHUNK, bound_share, work, NULL);
    const double bounded = zp_now_ms();
    if (!zp_bins_init(&work->bins, view->screen, ZP_TILE_BITS, ZP_TILE_BITS, work->bounds,
                      work->item_count, error) ||
        (work->raster->visible && !begin_visible(work->raster->visible, &work->bins, error)))
        return false;
    const double binned = zp_now_ms();
    const bool ok =
        zp_parallel_for(view->threads, (size_t)work->bins.count, 1, draw_share, work, error);

    zp_frame_stats *stats = work->raster->target->stats;
    if (stats) {
        stats->transform_ms += bounded - start;
        stats->order_ms += binned - bounded;
        stats->fill_ms += zp_now_ms() - binned;
        stats->samples_written += work->samples_written;
    }
    return ok;
}

bool zp_rasterize(const zp_raster *raster, zp_error *error)
{
    const size_t count =
        raster->clusters->count + (raster->priorities ? 0 : raster->view->sprites.count);
    frame work = {
        .raster = raster,
        .item_count = count,
        .bounds = zp_alloc(count, sizeof *work.bounds, error),
        .nearest = zp_alloc(count, sizeof *work.nearest, error),
        .large = zp_alloc(raster->clusters->count, sizeof *work.large, error),
    };
    const bool ok = work.bounds && work.nearest && work.large && draw_frame(&work, error);
    zp_bins_free(&work.bins);
    free(work.bounds);
    free(work.nearest);
    free(work.large);
    return ok;
}
