#include "fast/batched_fill.h"

#include "core/raster/resolve.h"
#include "fast/cairo_batches.h"
#include "fast/tiles/tiles.h"

enum { WORTH_BATCHES = 300 }; /* pieces in a band */

/* Each piece's colour goes into its own box of the source image, and Cairo cuts out the shapes. */
static void fill_together(zp_canvas *canvas, const zp_batches *batches, size_t first, size_t end)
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
    zp_batches batches;
    const bool ok = zp_find_batches(band, &batches, error);
    for (size_t first = 0, end = 1; ok && first < band->piece_count; first = end++) {
        const uint32_t key = batches.order[first].key;
        while (zp_batch_is_joint(key) && end < band->piece_count && batches.order[end].key == key)
            end++;
        if (end - first > 1)
            fill_together(canvas, &batches, first, end);
        else
            zp_canvas_fill_piece(canvas, zp_band_piece(band, batches.order[first].item));
    }
    zp_batches_free(&batches);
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
        zp_band_prefetch(band, i);
        if (shows_in_band(band, zp_band_piece(band, i), shown))
            zp_canvas_fill_piece(&canvas, zp_band_piece(band, i));
    }
    return zp_canvas_end(&canvas, ok ? error : NULL) && ok;
}
