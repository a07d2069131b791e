/* A call to Cairo costs more than a small piece's samples do, and threads contend for its shared
 * pools in each. Pieces that are apart can be painted in any order, so they can share one path.
 *
 * Cairo blends a row far more slowly than it copies one. So a translucent piece is blended with
 * what is under it beforehand, and Cairo fills it as it does an opaque one. */
#include "fast/batched_fill.h"

#include "core/base/color.h"
#include "core/base/sort.h"
#include "core/raster/resolve.h"
#include "core/view/paint.h"

enum {
    WORTH_BATCHES = 300, /* pieces in a band */
    CELL_BITS = 1,
    CELL_RUN = 8,                /* cells that are read at once */
    GAP = 2,                     /* samples along a row, which Cairo needs to keep pieces apart */
    LARGEST_BATCHED_AREA = 1024, /* samples; past this, colouring the box costs more than a call */
};

/* Painting the band's pieces by `order` gives the same picture as painting them in its own order.
 * Those with one key are apart. */
typedef struct batch_list {
    zp_keyed *order;
    zp_rect *bounds; /* of each piece */
    int16_t *levels;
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

static bool is_small(zp_rect bounds)
{
    return zp_rect_width(bounds) * zp_rect_height(bounds) <= LARGEST_BATCHED_AREA;
}

/* A piece's level is one above that of any earlier piece that it may touch, and above `below`. */
static int level_of(int16_t *levels, size_t stride, zp_rect own, int below)
{
    const zp_rect cells = {own.x0 >> CELL_BITS, own.y0 >> CELL_BITS,
                           ((own.x1 + GAP - 1) >> CELL_BITS) + 1, ((own.y1 - 1) >> CELL_BITS) + 1};
    typedef int16_t run __attribute__((vector_size(CELL_RUN * sizeof(int16_t))));
    const run columns = {0, 1, 2, 3, 4, 5, 6, 7};
    run highest = {0}, old;
    for (int x = cells.x0; x < cells.x1; x += CELL_RUN) {
        const run within = columns < (int16_t)(cells.x1 - x);
        for (int y = cells.y0; y < cells.y1; y++) {
            memcpy(&old, &levels[(size_t)y * stride + (size_t)x], sizeof old);
            highest ^= (highest ^ old) & (old > highest) & within;
        }
    }
    for (int i = 0; i < CELL_RUN; i++)
        below = ZP_MAX(below, highest[i]);
    for (int x = cells.x0; x < cells.x1; x += CELL_RUN) {
        const run within = columns < (int16_t)(cells.x1 - x);
        for (int y = cells.y0; y < cells.y1; y++) {
            int16_t *at = &levels[(size_t)y * stride + (size_t)x];
            memcpy(&old, at, sizeof old);
            old ^= (old ^ (int16_t)(below + 1)) & within;
            memcpy(at, &old, sizeof old);
        }
    }
    return below + 1;
}

/* A large piece is taken to touch all others, which spares marking its many cells. */
static void find_batches(const zp_band *band, const batch_list *batches)
{
    const zp_rect area = band->area;
    int highest = 0, last_large = 0;
    for (uint32_t i = 0; i < band->piece_count; i++) {
        prefetch_after(band, i);
        const zp_piece *piece = zp_band_piece(band, i);
        const zp_rect bounds = batches->bounds[i] =
            zp_outline_bounds(zp_piece_points(band->list, piece), piece->point_count, area);
        int level = highest + 1;
        if (is_small(bounds) && level < INT16_MAX)
            level = level_of(batches->levels, batches->stride,
                             zp_rect_moved(bounds, -area.x0, -area.y0), last_large);
        else
            last_large = level;
        highest = ZP_MAX(highest, level);
        batches->order[i] = (zp_keyed){(uint32_t)level, i};
    }
    zp_sort_keyed(batches->order, batches->order + band->piece_count, band->piece_count);
}

/* Puts the colours that the piece's samples are to end up with into the source image. */
static void stage_piece(const zp_canvas *canvas, const zp_piece *piece, zp_rect bounds)
{
    zp_band *band = canvas->band;
    const zp_simd simd = band->view->simd;
    const zp_rect area = band->area, box = zp_rect_moved(bounds, -area.x0, -area.y0);
    const size_t width = zp_rect_width(area);
    const bool translucent = zp_view_is_translucent(band->view, piece->shape);
    zp_color color;
    if (is_small(bounds) && zp_shape_is_flat(band->view, piece->shape, &color)) {
        ZP_PICK_KERNEL(simd, zp_fill)(band->shades, width, box, zp_premultiply(color));
        if (translucent)
            ZP_PICK_KERNEL(simd, zp_underlay)(band->shades, width, band->colors, band->stride, box);
        return;
    }
    const size_t count = zp_canvas_shade_piece(canvas, piece);
    for (size_t i = 0; translucent && i < count; i++) {
        const zp_span span = band->spans[i];
        const zp_rect row =
            zp_rect_moved((zp_rect){span.x0, span.y, span.x1, span.y + 1}, -area.x0, -area.y0);
        ZP_PICK_KERNEL(simd, zp_underlay)(band->shades, width, band->colors, band->stride, row);
    }
}

static void trace_staged(zp_canvas *canvas, const zp_piece *piece, zp_rect bounds)
{
    stage_piece(canvas, piece, bounds);
    zp_canvas_trace_piece(canvas, piece, zp_view_is_translucent(canvas->band->view, piece->shape));
}

/* Cairo cuts the traced shapes out of the source image. */
static void fill_staged(const zp_canvas *canvas)
{
    zp_canvas_use_shades(canvas);
    cairo_set_operator(canvas->cr, CAIRO_OPERATOR_SOURCE);
    cairo_fill(canvas->cr);
}

static void fill_alone(zp_canvas *canvas, const zp_piece *piece)
{
    const zp_band *band = canvas->band;
    if (zp_view_is_translucent(band->view, piece->shape)) {
        zp_canvas_open_shades(canvas);
        trace_staged(
            canvas, piece,
            zp_outline_bounds(zp_piece_points(band->list, piece), piece->point_count, band->area));
        fill_staged(canvas);
    } else {
        zp_canvas_fill_piece(canvas, piece);
    }
}

static void fill_together(zp_canvas *canvas, const batch_list *batches, size_t first, size_t end)
{
    zp_canvas_open_shades(canvas);
    for (size_t i = first; i < end; i++) {
        const uint32_t item = batches->order[i].item;
        trace_staged(canvas, zp_band_piece(canvas->band, item), batches->bounds[item]);
    }
    fill_staged(canvas);
}

static bool fill_batches(zp_canvas *canvas, zp_error *error)
{
    const zp_band *band = canvas->band;
    const size_t count = band->piece_count,
                 stride = ((zp_rect_width(band->area) + GAP) >> CELL_BITS) + 1;
    const size_t cells = stride * ((zp_rect_height(band->area) >> CELL_BITS) + 1);
    const batch_list batches = {zp_alloc(2 * count, sizeof(zp_keyed), error),
                                zp_alloc(count, sizeof(zp_rect), error),
                                zp_alloc_zeroed(cells + CELL_RUN, sizeof(int16_t), error), stride};
    const bool ok = batches.order && batches.bounds && batches.levels;
    if (ok)
        find_batches(band, &batches);
    for (size_t first = 0, end; ok && first < count; first = end) {
        end = zp_keyed_run_end(batches.order, first, count);
        if (end - first > 1)
            fill_together(canvas, &batches, first, end);
        else
            fill_alone(canvas, zp_band_piece(band, batches.order[first].item));
    }
    free(batches.order);
    free(batches.bounds);
    free(batches.levels);
    return ok;
}

bool zp_fill_in_batches(zp_band *band, const void *context, zp_error *error)
{
    (void)context;
    zp_canvas canvas = zp_canvas_begin(band);
    const bool batched = band->piece_count > WORTH_BATCHES;
    const bool ok = !batched || fill_batches(&canvas, error);
    for (size_t i = 0; !batched && i < band->piece_count; i++) {
        prefetch_after(band, i);
        fill_alone(&canvas, zp_band_piece(band, i));
    }
    return zp_canvas_end(&canvas, ok ? error : NULL) && ok;
}
