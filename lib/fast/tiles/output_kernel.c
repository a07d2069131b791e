/* Copies a finished tile out, from stamps to rows. */
#include "core/raster/resolve.h"
#include "fast/tiles/stamps.h"

typedef const uint32_t *stamp_reader(const zp_tile *tile, int stamp);

/* Rows `top`, where stamps start, up to `bottom` of the tile. `rows` is where the first goes. */
ZP_INLINE void unpack(const zp_tile *tile, stamp_reader *read, int top, int bottom, uint32_t *rows,
                      size_t stride)
{
    enum { STAMPS = (ZP_LANES + ZP_STAMP_SIDE - 1) / ZP_STAMP_SIDE, ROWS_AHEAD = 8 };
    const int width = tile->area.x1 - tile->area.x0;
    for (int y = top; y < bottom; y += ZP_STAMP_SIDE, rows += ZP_STAMP_SIDE * stride) {
        const size_t height = (size_t)ZP_MIN(bottom - y, ZP_STAMP_SIDE);
        int x = 0;
        for (; ZP_LANES > 1 && height == ZP_STAMP_SIDE && x + ZP_LANES <= width; x += ZP_LANES) {
            const uint32_t *stamps[STAMPS];
            for (int i = 0; i < STAMPS; i++)
                stamps[i] = read(tile, zp_stamp_of(x, y) + i);
            for (size_t row = 0; row < ZP_STAMP_SIDE; row++) {
                __builtin_prefetch(&rows[(row + ROWS_AHEAD) * stride + (size_t)x], 1);
                zp_u32v_store(&rows[row * stride + (size_t)x], zp_join_stamp_rows(stamps, row));
            }
        }
        for (; x < width; x++)
            for (size_t row = 0; row < height; row++)
                rows[row * stride + (size_t)x] =
                    read(tile, zp_stamp_of(x, y))[row * ZP_STAMP_SIDE + (size_t)x % ZP_STAMP_SIDE];
    }
}

static void output_colors(const zp_tile *tile, zp_image *image)
{
    const zp_view *view = tile->raster->view;
    const zp_rect area = tile->area;
    if (view->scale == 1) {
        unpack(tile, zp_stamp_colors, 0, area.y1 - area.y0,
               &image->pixels[zp_rect_index(view->screen, image->stride, area.x0, area.y0)],
               image->stride);
        return;
    }
    for (int y = area.y0; y < area.y1; y += ZP_STRIP_ROWS) {
        _Alignas(64) uint32_t rows[ZP_STRIP_SAMPLES];
        const zp_rect strip = {area.x0, y, area.x1, ZP_MIN(y + ZP_STRIP_ROWS, area.y1)};
        unpack(tile, zp_stamp_colors, y - area.y0, strip.y1 - area.y0, rows, ZP_TILE_SIDE);
        ZP_KERNEL(zp_resolve)(rows, ZP_TILE_SIDE, strip, view->scale, image);
    }
}

static void output_polygons(const zp_tile *tile, uint32_t *polygons)
{
    const zp_raster *raster = tile->raster;
    const zp_rect area = tile->area, screen = raster->view->screen;
    const size_t stride = zp_rect_width(screen);
    unpack(tile, zp_stamp_ids, 0, area.y1 - area.y0,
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
}
