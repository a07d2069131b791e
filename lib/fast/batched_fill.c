/* A call to Cairo costs more than a small piece's samples do, and threads contend for its shared
 * pools in each. Pieces that are apart can be painted in any order, so they can share one path. */
#include "fast/batched_fill.h"

#include "core/base/sort.h"
#include "core/raster/resolve.h"
#include "core/view/paint.h"
#include "fast/tiles/tiles.h"

enum {
    WORTH_BATCHES = 300, /* pieces in a band */
    CELL_BITS = 1,
    GAP = 2,                     /* samples along a row, which Cairo needs to keep pieces apart */
    LARGEST_BATCHED_AREA = 1024, /* samples; past this, colouring the box costs more than a call */
};

/* Painting the band's pieces by `order` gives the same picture as painting them in its own order.
 * Those with one key are apart, and are small and opaque if the key is even. */
typedef struct batch_list {
    zp_keyed *order;
    zp_rect *bounds; /* of each piece */
    uint32_t *levels;
    size_t stride;
} batch_list;

/* Starts to fetch the pieces that come soon after this one. */
ZP_INLINE void prefetch_after(const zp_band *band, size_t index)
{
    enum { AHEAD = 12 };
    if (index + AHEAD >= band->piece_count)
        return;
    const zp_piece *soon = zp_band_piece(band, index + AHEAD / 2);
    __builtin_prefetch(zp_band_piece(band, index + AHEAD));
    __builtin_prefetch(zp_piece_points(band->list, soon));
    zp_prefetch_shape(band->view, soon->shape);
    zp_prefetch_corners(band->view, zp_band_piece(band, index + 1)->shape);
}

/* A piece's level is one above that of any earlier piece that it may touch. */
static uint32_t level_of(uint32_t *levels, size_t stride, zp_rect own)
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

static void find_batches(const zp_band *band, const batch_list *batches)
{
    const zp_rect area = band->area;
    for (uint32_t i = 0; i < band->piece_count; i++) {
        prefetch_after(band, i);
        const zp_piece *piece = zp_band_piece(band, i);
        const zp_rect bounds = batches->bounds[i] =
            zp_outline_bounds(zp_piece_points(band->list, piece), piece->point_count, area);
        const bool alone = zp_rect_width(bounds) * zp_rect_height(bounds) > LARGEST_BATCHED_AREA ||
                           zp_view_is_translucent(band->view, piece->shape);
        const uint32_t level =
            level_of(batches->levels, batches->stride, zp_rect_moved(bounds, -area.x0, -area.y0));
        batches->order[i] = (zp_keyed){2 * level + alone, i};
    }
    zp_sort_keyed(batches->order, batches->order + band->piece_count, band->piece_count);
}

/* Each piece's colour goes into its own box of the source image, and Cairo cuts out the shapes. */
static void fill_together(zp_canvas *canvas, const batch_list *batches, size_t first, size_t end)
{
    zp_band *band = canvas->band;
    zp_fill_kernel *const fill_box = ZP_PICK_KERNEL(band->view->simd, zp_fill);
    zp_canvas_open_shades(canvas);
    for (size_t i = first; i < end; i++) {
        const uint32_t item = batches->order[i].item;
        const zp_piece *piece = zp_band_piece(band, item);
        zp_color color;
        if (zp_shape_is_flat(band->view, piece->shape, &color))
            fill_box(band->shades, zp_rect_width(band->area),
                     zp_rect_moved(batches->bounds[item], -band->area.x0, -band->area.y0), color);
        else
            zp_canvas_shade_piece(canvas, piece);
        zp_canvas_trace_piece(canvas, piece, false);
    }
    zp_canvas_use_shades(canvas);
    cairo_set_operator(canvas->cr, CAIRO_OPERATOR_SOURCE);
    cairo_fill(canvas->cr);
}

static bool fill_batches(zp_canvas *canvas, zp_error *error)
{
    const zp_band *band = canvas->band;
    const size_t count = band->piece_count,
                 stride = ((zp_rect_width(band->area) + GAP) >> CELL_BITS) + 1;
    const size_t cells = stride * ((zp_rect_height(band->area) >> CELL_BITS) + 1);
    const batch_list batches = {zp_alloc(2 * count, sizeof(zp_keyed), error),
                                zp_alloc(count, sizeof(zp_rect), error),
                                zp_alloc_zeroed(cells, sizeof(uint32_t), error), stride};
    const bool ok = batches.order && batches.bounds && batches.levels;
    if (ok)
        find_batches(band, &batches);
    for (size_t first = 0, end; ok && first < count; first = end) {
        end = batches.order[first].key % 2 ? first + 1
                                           : zp_keyed_run_end(batches.order, first, count);
        if (end - first > 1)
            fill_together(canvas, &batches, first, end);
        else
            zp_canvas_fill_piece(canvas, zp_band_piece(band, batches.order[first].item));
    }
    free(batches.order);
    free(batches.bounds);
    free(batches.levels);
    return ok;
}

/* A large polygon often shows in only a few of the bands that it crosses. */
static bool shows_in_band(const zp_band *band, const zp_piece *piece, const atomic_uchar *shown)
{
    const unsigned rows = zp_row_bit(band->area.y0) | zp_row_bit(band->area.y1 - 1);
    return !shown || piece->fragment == ZP_NONE ||
           zp_view_is_translucent(band->view, piece->shape) ||
           atomic_load_explicit(&shown[piece->fragment], memory_order_relaxed) & rows;
}

bool zp_fill_in_batches(zp_band *band, const void *shown, zp_error *error)
{
    zp_canvas canvas = zp_canvas_begin(band);
    const bool batched = band->piece_count > WORTH_BATCHES;
    const bool ok = !batched || fill_batches(&canvas, error);
    for (size_t i = 0; !batched && i < band->piece_count; i++) {
        prefetch_after(band, i);
        if (shows_in_band(band, zp_band_piece(band, i), shown))
            zp_canvas_fill_piece(&canvas, zp_band_piece(band, i));
    }
    return zp_canvas_end(&canvas, ok ? error : NULL) && ok;
}
