/* Dividing a picture into bands, and sharing them out among threads. */
#include "core/raster/bands.h"

#include <pthread.h>
#include <string.h>

#include "core/base/parallel.h"
#include "core/base/sort.h"
#include "core/base/system.h"
#include "core/raster/resolve.h"
#include "core/view/paint.h"

enum {
    WIDTH_BITS = 14, /* Cairo's surfaces end at 32767 */
    LOWEST_BITS = 4,
    HIGHEST_BITS = 7,
    MAX_SAMPLES = 1 << 18,
    BANDS_A_THREAD = 4,
};

typedef struct job {
    const zp_view *view;
    const zp_draw_list *list;
    const zp_target *target;
    zp_band_drawer *draw;
    const void *context;
    zp_bins bins;
    zp_keyed *order; /* of the bands */
    atomic_size_t begun;
    size_t band_samples;
    pthread_mutex_t stats_lock;
} job;

static int choose_height_bits(const zp_view *view)
{
    int bits = HIGHEST_BITS;
    while (bits > LOWEST_BITS && (view->screen.x1 << bits > MAX_SAMPLES ||
                                  view->screen.y1 >> bits < BANDS_A_THREAD * view->threads))
        bits--;
    return bits;
}

typedef struct bounding {
    const zp_draw_list *list;
    zp_rect screen, *bounds;
} bounding;

static bool bound_pieces(void *context, zp_share *share)
{
    const bounding *work = context;
    for (size_t i; zp_next_item(share, &i);) {
        const zp_piece *piece = &work->list->pieces.items[i];
        work->bounds[i] =
            zp_outline_bounds(zp_piece_points(work->list, piece), piece->point_count, work->screen);
    }
    return true;
}

bool zp_bin_pieces(const zp_view *view, const zp_draw_list *list, int width_bits, int height_bits,
                   zp_bins *bins, zp_error *error)
{
    zp_rect *bounds = zp_alloc(list->pieces.count, sizeof *bounds, error);
    if (!bounds)
        return false;
    zp_parallel_for(view->threads, list->pieces.count, ZP_ITEMS_A_CHUNK, bound_pieces,
                    &(bounding){list, view->screen, bounds}, NULL);
    const bool ok = zp_bins_init(bins, view->screen, width_bits, height_bits, bounds,
                                 list->pieces.count, error);
    free(bounds);
    return ok;
}

static void clear_target(const zp_band *band)
{
    const zp_target *target = band->target;
    const size_t width = zp_rect_width(band->view->screen);
    if (target->polygons)
        ZP_PICK_KERNEL(band->view->simd, zp_fill)(target->polygons, width, band->area, ZP_NONE);
    for (int y = band->area.y0; target->overdraw && y < band->area.y1; y++)
        memset(&target->overdraw[(size_t)y * width], 0, width * sizeof *target->overdraw);
}

/* With one sample a pixel, or nothing to draw, the band is a window on the image itself. */
bool zp_draw_band(zp_band *band, uint32_t *samples, zp_band_drawer *draw, const void *context,
                  zp_error *error)
{
    const zp_view *view = band->view;
    zp_image *image = band->target->image;
    const zp_rect area = band->area;
    const int scale = view->scale;
    const bool direct = scale == 1 || !draw;
    clear_target(band);
    if (image) {
        band->stride = direct ? image->stride : zp_rect_width(area);
        band->colors = direct ? &image->pixels[zp_rect_index(view->screen, image->stride,
                                                             area.x0 / scale, area.y0 / scale)]
                              : samples;
        const int shrink = direct ? scale : 1;
        const zp_rect size = {0, 0, (area.x1 - area.x0) / shrink, (area.y1 - area.y0) / shrink};
        ZP_PICK_KERNEL(view->simd, zp_fill)(band->colors, band->stride, size, view->background);
    }
    if (draw && !draw(band, context, error))
        return false;
    if (band->misuse)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "the back end %s", band->misuse);
    if (image && !direct)
        ZP_PICK_KERNEL(view->simd, zp_resolve)(samples, band->stride, area, scale, image);
    return true;
}

static void add_counts(job *work, const zp_frame_stats *part)
{
    zp_frame_stats *total = work->target->stats;
    pthread_mutex_lock(&work->stats_lock);
    total->pieces_filled += part->pieces_filled;
    total->samples_written += part->samples_written;
    total->spans += part->spans;
    total->span_bytes += part->span_bytes;
    pthread_mutex_unlock(&work->stats_lock);
}

static bool draw_share(void *context, zp_share *share)
{
    job *work = context;
    const zp_bins *bins = &work->bins;
    const zp_target *target = work->target;
    const size_t samples = target->image ? work->band_samples : 0;
    zp_error *error = share->error;
    zp_band band = {.view = work->view, .target = target, .log = {.layers = target->layers}};
    uint32_t *colors = zp_alloc_aligned(work->view->scale > 1 ? samples : 0, sizeof *colors, error);
    band.shades = zp_alloc_aligned(samples + ZP_MAX_LANES, sizeof *band.shades, error);
    band.spans = zp_alloc((size_t)1 << bins->height_bits, sizeof *band.spans, error);

    bool ok = colors && band.shades && band.spans;
    for (size_t turn; ok && zp_next_item(share, &turn);) {
        const zp_keyed next = work->order[work->begun++];
        const uint32_t cell = next.item, work_in_band = ~next.key;
        band.area = zp_bins_area(bins, (int)cell);
        band.list = work->list;
        band.pieces = &bins->items[bins->starts[cell]];
        band.piece_count = bins->starts[cell + 1] - bins->starts[cell];
        ok =
            zp_draw_band(&band, colors, work_in_band > 0 ? work->draw : NULL, work->context, error);
    }
    zp_layer_log_flush(&band.log);
    if (target->stats)
        add_counts(work, &band.counts);
    free(colors);
    free(band.shades);
    free(band.spans);
    return ok;
}

/* The fullest first, so that no thread is left with a slow one at the end. */
static zp_keyed *order_bands(const job *work, zp_piece_counter *count_more, zp_error *error)
{
    const zp_bins *bins = &work->bins;
    const size_t count = (size_t)bins->count;
    zp_keyed *order = zp_alloc(2 * count, sizeof *order, error);
    for (uint32_t cell = 0; order && cell < count; cell++) {
        const size_t pieces =
            bins->starts[cell + 1] - bins->starts[cell] +
            (count_more ? count_more(work->context, zp_bins_area(bins, (int)cell)) : 0);
        order[cell] = (zp_keyed){~(uint32_t)ZP_MIN(pieces, UINT32_MAX), cell};
    }
    if (order)
        zp_sort_keyed(order, order + count, count);
    return order;
}

bool zp_draw_more_in_bands(const zp_view *view, const zp_draw_list *list, const zp_target *target,
                           zp_band_drawer *draw, zp_piece_counter *count_more, const void *context,
                           zp_error *error)
{
    job work = {view, list, target, draw, context, .stats_lock = PTHREAD_MUTEX_INITIALIZER};
    bool ok = zp_bin_pieces(view, list, WIDTH_BITS, choose_height_bits(view), &work.bins, error);
    work.order = ok ? order_bands(&work, count_more, error) : NULL;
    ok = work.order != NULL;
    if (ok) {
        const zp_rect largest = zp_bins_area(&work.bins, 0);
        work.band_samples = zp_rect_width(largest) * zp_rect_height(largest);
        ok = zp_parallel_for(view->threads, (size_t)work.bins.count, 1, draw_share, &work, error);
    }
    free(work.order);
    zp_bins_free(&work.bins);
    pthread_mutex_destroy(&work.stats_lock);
    return ok;
}

bool zp_draw_in_bands(const zp_view *view, const zp_draw_list *list, const zp_target *target,
                      zp_band_drawer *draw, const void *context, zp_error *error)
{
    return zp_draw_more_in_bands(view, list, target, draw, NULL, context, error);
}

bool zp_draw_all_in_bands(const zp_view *view, const zp_target *target, zp_band_drawer *draw,
                          const void *context, zp_error *error)
{
    if (!ZP_GIVEN(draw, error))
        return false;
    zp_draw_list list = {0};
    const double start = zp_now_ms();
    bool ok = zp_draw_list_add_all(&list, view, error);
    const double projected = zp_now_ms();
    const zp_draw_list part = zp_draw_list_until(&list, view, target->limit, false);
    ok = ok && zp_draw_in_bands(view, &part, target, draw, context, error);
    if (target->stats) {
        target->stats->transform_ms += projected - start;
        target->stats->fill_ms += zp_now_ms() - projected;
        target->stats->pieces_filled += list.pieces.count;
    }
    zp_draw_list_free(&list);
    return ok;
}
