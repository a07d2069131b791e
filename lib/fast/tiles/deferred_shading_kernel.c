/* Colours a tile once its depths are final, so that no hidden sample is ever shaded. */
#include "core/view/paint.h"
#include "core/view/texture.h"
#include "fast/tiles/stamps.h"

enum { LOOK_AHEAD = 4 };

static bool still_holds(const zp_tile *tile, zp_shading_request request)
{
    const zp_i32v id = zp_i32v_all((int32_t)request.shape);
    unsigned kept = 0;
    for (int y = request.y0; !kept && y < request.y1; y += ZP_STAMP_SIDE) {
        for (int x = request.x0; x < request.x1; x += ZP_STAMP_SIDE) {
            const uint32_t *ids = zp_stamp_ids(tile, zp_stamp_of(x, y));
            for (int lane = 0; lane < ZP_STAMP_SIZE; lane += ZP_LANES)
                kept |= zp_mask_bits(zp_i32v_equal(zp_i32v_load(&ids[lane]), id));
        }
    }
    return kept != 0;
}

/* NO_LOOK_UP is the bits of a NaN, which no coordinate is. */
enum { NO_LOOK_UP = -1 };

static void look_up_texture(zp_tile *tile, const zp_image *image, zp_sampler sampler)
{
    for (size_t at = 0; at < ZP_TILE_SAMPLES; at += ZP_LANES) {
        const zp_f32v u = zp_f32v_load(&tile->texture_u[at]);
        const zp_mask wanted = (zp_mask)~zp_i32v_equal((zp_i32v)u, zp_i32v_all(NO_LOOK_UP));
        if (zp_mask_any(wanted))
            zp_store_where(wanted, &tile->colors[at],
                           zp_texture_at(image, sampler, u, zp_f32v_load(&tile->texture_v[at]),
                                         zp_u32v_load(&tile->colors[at])));
    }
}

static void shade_requests(zp_tile *tile, const zp_texture_plan *later)
{
    const zp_view *view = tile->raster->view;
    const zp_shading_request *requests = tile->requests.items;
    const size_t count = tile->requests.count;
    zp_samples samples = {.colors = tile->colors,
                          .area = tile->area,
                          .stride = ZP_TILE_STRIDE,
                          .owners = tile->ids,
                          .later = later};
    for (size_t i = 0; i < count; i++) {
        if (i + 2 * (size_t)LOOK_AHEAD < count) {
            zp_prefetch_shape(view, requests[i + 2 * (size_t)LOOK_AHEAD].shape);
            zp_prefetch_corners(view, requests[i + LOOK_AHEAD].shape);
        }
        samples.bounds =
            zp_rect_moved(zp_request_bounds(requests[i]), tile->area.x0, tile->area.y0);
        ZP_KERNEL(zp_shade)(view, requests[i].shape, &samples);
    }
}

void ZP_KERNEL(zp_tile_shade)(zp_tile *tile)
{
    size_t kept = 0;
    for (size_t i = 0; i < tile->requests.count; i++) {
        tile->requests.items[kept] = tile->requests.items[i];
        kept += still_holds(tile, tile->requests.items[i]);
    }
    tile->requests.count = kept;
    if (!tile->raster->target->image || kept == 0)
        return;
    zp_rect all = {ZP_TILE_SIDE, ZP_TILE_SIDE, 0, 0};
    for (size_t i = 0; i < kept; i++)
        all = zp_rect_union(all, zp_request_bounds(tile->requests.items[i]));
    zp_expand_stamps(tile, all);

    /* A shape from the middle of the list most likely has the tile's commonest texture. */
    const zp_view *view = tile->raster->view;
    const zp_texture *texture =
        view->desc.edges ? NULL : zp_polygon_texture(view, tile->requests.items[kept / 2].shape);
    if (!texture) {
        shade_requests(tile, NULL);
        return;
    }
    memset(tile->texture_u, NO_LOOK_UP, sizeof tile->texture_u);
    shade_requests(tile, &(zp_texture_plan){texture->image, tile->texture_u, tile->texture_v});
    look_up_texture(tile, texture->image, texture->sampler);
}
