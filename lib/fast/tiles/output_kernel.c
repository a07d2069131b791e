/* Copies a finished tile out, from stamps to rows. */
#include "core/base/lanes.h"
#include "core/raster/resolve.h"
#include "fast/tiles/tile.h"

/* `rows` is where the first of the stamps' rows goes. */
ZP_INLINE void unpack(const uint32_t *stamps, int width, int height, uint32_t *rows, size_t stride)
{
    for (int y = 0; y < height; y++, rows += stride) {
        const uint32_t *from = &stamps[zp_stamp_at(0, y) + y % ZP_STAMP_SIDE * ZP_STAMP_SIDE];
        int x = 0;
        for (; ZP_LANES > 1 && x + ZP_LANES <= width; x += ZP_LANES)
            zp_u32v_store(&rows[x], zp_load_stamp_row(&from[zp_stamp_at(x, 0)]));
        for (; x < width; x++)
            rows[x] = from[zp_stamp_at(x, 0) + x % ZP_STAMP_SIDE];
    }
}

static void output_colors(const zp_tile *tile, zp_image *image)
{
    const zp_view *view = tile->raster->view;
    const zp_rect area = tile->area;
    const int width = area.x1 - area.x0;
    if (view->scale == 1) {
        unpack(tile->colors, width, area.y1 - area.y0,
               &image->pixels[zp_rect_index(view->screen, image->stride, area.x0, area.y0)],
               image->stride);
        return;
    }
    for (int y = area.y0; y < area.y1; y += ZP_STRIP_ROWS) {
        _Alignas(64) uint32_t rows[ZP_STRIP_SAMPLES];
        const zp_rect strip = {area.x0, y, area.x1, ZP_MIN(y + ZP_STRIP_ROWS, area.y1)};
        unpack(&tile->colors[zp_stamp_at(0, y - area.y0)], width, strip.y1 - y, rows, ZP_TILE_SIDE);
        ZP_KERNEL(zp_resolve)(rows, ZP_TILE_SIDE, strip, view->scale, image);
    }
}

static void output_polygons(const zp_tile *tile, uint32_t *polygons)
{
    const zp_raster *raster = tile->raster;
    const zp_rect area = tile->area, screen = raster->view->screen;
    const size_t stride = zp_rect_width(screen);
    unpack(tile->ids, area.x1 - area.x0, area.y1 - area.y0,
           &polygons[zp_rect_index(screen, stride, area.x0, area.y0)], stride);
    for (int y = area.y0; raster->polygon_of && y < area.y1; y++) {
        uint32_t *row = &polygons[(size_t)y * stride];
        for (int x = area.x0; x < area.x1; x++)
            row[x] = row[x] == ZP_NONE ? ZP_NONE : raster->polygon_of[row[x]];
    }
}

void ZP_KERNEL(zp_tile_output)(zp_tile *tile)
{
    const zp_raster *raster = tile->raster;
    if (raster->target->image)
        output_colors(tile, raster->target->image);
    if (raster->target->polygons)
        output_polygons(tile, raster->target->polygons);
    for (size_t i = 0; raster->shown && i < tile->requests.count; i++)
        atomic_fetch_or_explicit(&raster->shown[tile->requests.items[i].shape],
                                 zp_row_bit(tile->area.y0), memory_order_relaxed);
}
