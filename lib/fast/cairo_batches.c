#include "fast/cairo_batches.h"

enum {
    CELL_BITS = 1,
    GAP = 2,
    LARGEST_JOINT_AREA = 1024, /* samples; past this, colouring the box costs more than a call */
};

/* A piece's level is one above that of any earlier piece that it may touch. */
static uint32_t stack_piece(uint32_t *levels, size_t stride, zp_rect own)
{
    const zp_rect cells = {own.x0 >> CELL_BITS, own.y0 >> CELL_BITS,
                           ((own.x1 + GAP - 1) >> CELL_BITS) + 1, ((own.y1 - 1) >> CELL_BITS) + 1};
    uint32_t below = 0;
    for (int y = cells.y0; y < cells.y1; y++)
        for (int x = cells.x0; x < cells.x1; x++)
            below = ZP_MAX(below, levels[(size_t)y * stride + (size_t)x]);
    for (int y = cells.y0; y < cells.y1; y++)
        for (int x = cells.x0; x < cells.x1; x++)
            levels[(size_t)y * stride + (size_t)x] = below + 1;
    return below;
}

bool zp_find_batches(const zp_band *band, zp_batches *batches, zp_error *error)
{
    const zp_rect area = band->area;
    const size_t count = band->piece_count, stride = ((zp_rect_width(area) + GAP) >> CELL_BITS) + 1;
    uint32_t *levels =
        zp_alloc_zeroed(stride * ((zp_rect_height(area) >> CELL_BITS) + 1), sizeof *levels, error);
    batches->order = zp_alloc(2 * count, sizeof *batches->order, error);
    batches->bounds = zp_alloc(count, sizeof *batches->bounds, error);
    const bool ok = levels && batches->order && batches->bounds;
    for (uint32_t i = 0; ok && i < count; i++) {
        zp_band_prefetch(band, i);
        const zp_piece *piece = zp_band_piece(band, i);
        const zp_rect bounds = batches->bounds[i] =
            zp_outline_bounds(zp_piece_points(band->list, piece), piece->point_count, area);
        const bool joint = zp_rect_width(bounds) * zp_rect_height(bounds) <= LARGEST_JOINT_AREA &&
                           !zp_view_is_translucent(band->view, piece->shape);
        const uint32_t level =
            stack_piece(levels, stride, zp_rect_moved(bounds, -area.x0, -area.y0));
        batches->order[i] = (zp_keyed){2 * level + !joint, i};
    }
    if (ok)
        zp_sort_keyed(batches->order, batches->order + count, count);
    free(levels);
    return ok;
}

void zp_batches_free(zp_batches *batches)
{
    free(batches->order);
    free(batches->bounds);
}
