/* Blends a tile's translucent triangles in depth order, separately at each sample. */
#include "core/view/paint.h"
#include "fast/tiles/depth_test.h"
#include "fast/tiles/edges.h"

enum { STAMP_BITS = 7 }; /* number a stamp within its strip */
_Static_assert(ZP_STRIP_SAMPLES <= ZP_STAMP_SIZE << STAMP_BITS, "a strip has too many stamps");

/* Keeps the layer if any of it shows. Its nearness goes on past its edges, so that the layers of a
 * stamp are in much the same order at each of its samples. */
static void stack_stamp(zp_tile *tile, const zp_triangle *triangle, const zp_edge_set *edges, int x,
                        int y, const uint32_t *shades)
{
    const int at = zp_stamp_at(x, y), in_strip = at % ZP_STRIP_SAMPLES;
    const zp_i32v id = zp_i32v_all((int32_t)triangle->values.id);
    zp_stamp_layer *layer = &tile->stamp_layers.items[tile->stamp_layers.count];
    unsigned shown = 0;
    for (int lane = 0; lane < ZP_STAMP_SIZE; lane += ZP_LANES) {
        zp_i32v values[3];
        zp_edges_at(edges, lane, values);
        const zp_f32v nearness = zp_depth_in_stamp(&triangle->values.depth, x, y, lane);
        const zp_mask shows =
            zp_wins(tile, (size_t)at + (size_t)lane, zp_edges_cover(values), nearness,
                    triangle->values.depth.epsilon, id, zp_f32v_load(&tile->depth[at + lane]),
                    zp_i32v_load(&tile->ids[at + lane]));
        zp_u32v_store(&layer->nearness[lane], (zp_u32v)nearness);
        zp_u32v_store(&layer->colors[lane],
                      zp_select(shows, zp_u32v_load(&shades[in_strip + lane]), zp_u32v_all(0)));
        zp_u32v_store(&layer->shapes[lane], zp_select(shows, (zp_u32v)id, zp_u32v_all(ZP_NONE)));
        shown += zp_mask_count(shows);
    }
    tile->samples_written += shown;
    float *epsilon = &tile->blend_epsilons[in_strip / ZP_STAMP_SIZE];
    *epsilon = shown > 0 ? ZP_MAX(*epsilon, triangle->values.depth.epsilon) : *epsilon;
    tile->layer_order.items[tile->stamp_layers.count] =
        (zp_keyed){(uint32_t)(in_strip / ZP_STAMP_SIZE) << (32 - STAMP_BITS) |
                       zp_float_key(layer->nearness[5]) >> STAMP_BITS,
                   (uint32_t)tile->stamp_layers.count};
    tile->stamp_layers.count += shown > 0;
}

static bool stack_triangle(zp_tile *tile, const zp_triangle *triangle, zp_rect strip,
                           uint32_t *shades)
{
    const zp_view *view = tile->raster->view;
    const zp_rect part = zp_whole_stamps(zp_rect_intersect(triangle->bounds, strip));
    const size_t most = tile->stamp_layers.count + ZP_STRIP_SAMPLES / ZP_STAMP_SIZE + 1;
    zp_edge_set edges;
    if (zp_edges_in_block(&triangle->edges, part, &edges) == ZP_OUTSIDE)
        return true;
    if (!ZP_RESERVE(tile->stamp_layers, most, tile->error) ||
        !ZP_RESERVE(tile->layer_order, most, tile->error))
        return false;

    if (tile->raster->target->image) {
        const zp_samples samples = {
            .colors = shades,
            .area = zp_rect_moved(strip, tile->area.x0, tile->area.y0),
            .stride = ZP_TILE_STRIDE,
            .bounds = zp_rect_moved(part, tile->area.x0, tile->area.y0),
        };
        ZP_KERNEL(zp_shade)(view, triangle->values.id, &samples);
    }
    for (int y = part.y0; y < part.y1; y += ZP_STAMP_SIDE)
        for (int x = part.x0; x < part.x1; x += ZP_STAMP_SIDE)
            if (zp_edges_in_block(&triangle->edges,
                                  (zp_rect){x, y, x + ZP_STAMP_SIDE, y + ZP_STAMP_SIDE},
                                  &edges) != ZP_OUTSIDE)
                stack_stamp(tile, triangle, &edges, x, y, shades);
    return true;
}

ZP_INLINE void swap_where(zp_mask mask, void *first, void *second)
{
    const zp_u32v a = zp_u32v_load(first), b = zp_u32v_load(second);
    zp_u32v_store(first, zp_select(mask, b, a));
    zp_u32v_store(second, zp_select(mask, a, b));
}

/* One step of an insertion sort in every lane. False if all were in order. */
ZP_INLINE bool put_in_order(zp_tile *tile, zp_stamp_layer *lower, zp_stamp_layer *upper, int at,
                            int lane)
{
    const zp_mask wrong = zp_wins(
        tile, (size_t)at + (size_t)lane, zp_mask_all(), zp_f32v_load(&lower->nearness[lane]),
        tile->blend_epsilons[at % ZP_STRIP_SAMPLES / ZP_STAMP_SIZE],
        zp_i32v_load(&lower->shapes[lane]), zp_f32v_load(&upper->nearness[lane]),
        zp_i32v_load(&upper->shapes[lane]));
    if (!zp_mask_any(wrong))
        return false;
    swap_where(wrong, &lower->nearness[lane], &upper->nearness[lane]);
    swap_where(wrong, &lower->colors[lane], &upper->colors[lane]);
    swap_where(wrong, &lower->shapes[lane], &upper->shapes[lane]);
    return true;
}

static void log_layer(zp_tile *tile, const zp_stamp_layer *layer, int at)
{
    const int x = tile->area.x0 + at % ZP_TILE_STRIDE / ZP_STAMP_SIDE;
    const int y = tile->area.y0 + at / ZP_TILE_STRIDE * ZP_STAMP_SIDE;
    for (int i = 0; i < ZP_STAMP_SIZE; i++)
        if (layer->shapes[i] >= 0)
            zp_layer_log_add(&tile->log, x + i % ZP_STAMP_SIDE, y + i / ZP_STAMP_SIDE,
                             (uint32_t)layer->shapes[i]);
}

static void blend_stamp(zp_tile *tile, const zp_keyed *order, size_t count, int at)
{
    zp_stamp_layer *layers = tile->stamp_layers.items;
    for (int lane = 0; lane < ZP_STAMP_SIZE; lane += ZP_LANES) {
        for (size_t i = 1; i < count; i++)
            for (size_t j = i; j > 0 && put_in_order(tile, &layers[order[j - 1].item],
                                                     &layers[order[j].item], at, lane);)
                j--;
        zp_u32v color = zp_u32v_load(&tile->colors[at + lane]);
        for (size_t i = 0; i < count; i++)
            color = zp_pixels_over(zp_u32v_load(&layers[order[i].item].colors[lane]), color);
        zp_u32v_store(&tile->colors[at + lane], color);
    }
    for (size_t i = 0; tile->log.layers && i < count; i++)
        log_layer(tile, &layers[order[i].item], at);
}

static bool blend_strip(zp_tile *tile, zp_rect strip)
{
    _Alignas(64) uint32_t shades[ZP_STRIP_SAMPLES] = {0};
    tile->stamp_layers.count = 0;
    memset(tile->blend_epsilons, 0, sizeof tile->blend_epsilons);
    for (size_t i = 0; i < tile->translucent.count; i++) {
        const zp_triangle *triangle = &tile->translucent.items[i];
        if (triangle->bounds.y0 < strip.y1 && triangle->bounds.y1 > strip.y0 &&
            !stack_triangle(tile, triangle, strip, shades))
            return false;
    }
    const size_t count = tile->stamp_layers.count;
    zp_keyed *order = tile->layer_order.items;
    if (!ZP_RESERVE(tile->sort_spare, count, tile->error))
        return false;
    zp_sort_keyed(order, tile->sort_spare.items, count);

    for (size_t first = 0, end = 0; first < count; first = end) {
        const uint32_t stamp = order[first].key >> (32 - STAMP_BITS);
        while (end < count && order[end].key >> (32 - STAMP_BITS) == stamp)
            end++;
        blend_stamp(tile, &order[first], end - first,
                    zp_stamp_at(0, strip.y0) + (int)stamp * ZP_STAMP_SIZE);
    }
    return true;
}

void ZP_KERNEL(zp_tile_blend)(zp_tile *tile)
{
    zp_expand_stamps(tile, zp_tile_own_area(tile));
    for (int y = 0; y < tile->area.y1 - tile->area.y0 && !tile->failed; y += ZP_STRIP_ROWS)
        tile->failed = !blend_strip(tile, (zp_rect){0, y, ZP_TILE_SIDE, y + ZP_STRIP_ROWS});
}
