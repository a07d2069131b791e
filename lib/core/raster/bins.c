#include "core/raster/bins.h"

#include "core/base/memory.h"

static zp_rect cells_under(const zp_bins *bins, zp_rect rect)
{
    if (zp_rect_is_empty(rect))
        return (zp_rect){0, 0, 0, 0};
    return (zp_rect){rect.x0 >> bins->width_bits, rect.y0 >> bins->height_bits,
                     ((rect.x1 - 1) >> bins->width_bits) + 1,
                     ((rect.y1 - 1) >> bins->height_bits) + 1};
}

bool zp_bins_init(zp_bins *bins, zp_rect screen, int width_bits, int height_bits,
                  const zp_rect *rects, size_t rect_count, zp_error *error)
{
    *bins = (zp_bins){.screen = screen, .width_bits = width_bits, .height_bits = height_bits};
    const zp_rect grid = cells_under(bins, screen);
    bins->columns = grid.x1;
    bins->count = grid.x1 * grid.y1;
    size_t *starts = bins->starts = zp_alloc_zeroed((size_t)bins->count + 1, sizeof *starts, error);
    if (!starts)
        return false;

    for (size_t i = 0; i < rect_count; i++) {
        const zp_rect cells = cells_under(bins, rects[i]);
        for (int y = cells.y0; y < cells.y1; y++)
            for (int x = cells.x0; x < cells.x1; x++)
                starts[y * grid.x1 + x]++;
    }
    for (int cell = 0; cell < bins->count; cell++)
        starts[cell + 1] += starts[cell];
    uint32_t *items = bins->items = zp_alloc(starts[bins->count], sizeof *items, error);
    if (!items)
        return false;

    /* Each entry now holds its cell's end; filling backwards brings it to the start. */
    for (size_t i = rect_count; i-- > 0;) {
        const zp_rect cells = cells_under(bins, rects[i]);
        for (int y = cells.y0; y < cells.y1; y++)
            for (int x = cells.x0; x < cells.x1; x++)
                items[--starts[y * grid.x1 + x]] = (uint32_t)i;
    }
    return true;
}

void zp_bins_free(zp_bins *bins)
{
    free(bins->starts);
    free(bins->items);
}

zp_rect zp_bins_area(const zp_bins *bins, int cell)
{
    const int x = cell % bins->columns, y = cell / bins->columns;
    return zp_rect_intersect((zp_rect){x << bins->width_bits, y << bins->height_bits,
                                       (x + 1) << bins->width_bits, (y + 1) << bins->height_bits},
                             bins->screen);
}
