#include "present/lessons/partial_render.h"

#include "core/base/image.h"
#include "core/base/parallel.h"
#include "core/raster/depth_format.h"
#include "core/raster/resolve.h"
#include "core/view/paint.h"
#include "fast/batched_fill.h"

enum { TILE_BITS = 7, TILE_SIDE = 1 << TILE_BITS, TILE_SAMPLES = TILE_SIDE * TILE_SIDE };
enum { MAX_SAMPLES = 12 << 20 }; /* a larger picture has fewer in each pixel */

/* Both are NULL until a piece reaches it. Only an algorithm with a `fill` needs `nearness`. */
typedef struct zp_render_tile {
    uint32_t *colors;
    double *nearness;
} zp_render_tile;

static size_t tiles_along(int samples)
{
    return (size_t)(samples + TILE_SIDE - 1) / TILE_SIDE;
}

static size_t index_in_tile(int x, int y)
{
    return (size_t)(y % TILE_SIDE) * TILE_SIDE + (size_t)(x % TILE_SIDE);
}

static void free_tiles(zp_partial_render *render)
{
    for (size_t i = 0; render->tiles && i < render->tile_count; i++) {
        free(render->tiles[i].colors);
        free(render->tiles[i].nearness);
        render->tiles[i] = (zp_render_tile){NULL, NULL};
    }
}

static void start_again(zp_partial_render *render)
{
    zp_image *image = render->image;
    free_tiles(render);
    render->done = 0;
    ZP_PICK_KERNEL(render->view.simd, zp_fill)
    (image->pixels, image->stride, (zp_rect){0, 0, image->width, image->height},
     render->view.background);
}

void zp_partial_render_free(zp_partial_render *render)
{
    free_tiles(render);
    free(render->tiles);
    zp_image_destroy(render->image);
    zp_draw_list_free(&render->list);
    zp_view_free(&render->view);
    *render = (zp_partial_render){0};
}

bool zp_partial_render_begin(zp_partial_render *render, const zp_lesson *lesson,
                             const zp_view_desc *desc, zp_error *error)
{
    zp_view_desc bounded = *desc;
    while (bounded.samples > 1 &&
           (double)desc->width * desc->height * bounded.samples > MAX_SAMPLES)
        bounded.samples /= 4;
    const unsigned needs =
        ZP_VIEW_PICTURE | (lesson->desc.renderer.backend->compares_depths ? ZP_VIEW_PLANES : 0u);
    render->lesson = lesson;
    if (zp_view_init(&render->view, lesson->scene, &bounded, needs, error) &&
        zp_lesson_list(lesson, &render->view, &render->list, error)) {
        const zp_rect screen = render->view.screen;
        render->tile_count = tiles_along(screen.x1) * tiles_along(screen.y1);
        render->tiles = zp_alloc_zeroed(render->tile_count, sizeof *render->tiles, error);
        render->image = render->tiles ? zp_image_create(desc->width, desc->height, error) : NULL;
    }
    if (!render->image) {
        zp_partial_render_free(render);
        return false;
    }
    start_again(render);
    return true;
}

typedef struct job {
    zp_partial_render *render;
    zp_draw_list added; /* a part of the render's list */
    zp_bins bins;
} job;

static bool open_tile(const zp_partial_render *render, zp_render_tile *tile, zp_error *error)
{
    if (tile->colors)
        return true;
    tile->colors = zp_alloc_aligned(TILE_SAMPLES, sizeof *tile->colors, error);
    if (!tile->colors)
        return false;
    ZP_PICK_KERNEL(render->view.simd, zp_fill)
    (tile->colors, TILE_SIDE, (zp_rect){0, 0, TILE_SIDE, TILE_SIDE}, render->view.background);
    if (!render->lesson->type->fill)
        return true;
    tile->nearness = zp_alloc(TILE_SAMPLES, sizeof *tile->nearness, error);
    for (size_t i = 0; tile->nearness && i < TILE_SAMPLES; i++)
        tile->nearness[i] = -INFINITY;
    return tile->nearness != NULL;
}

/* The algorithms forget a band once it is drawn, so a z-buffer that lasts stands in for them all.
 * In a list that is read from the front to the back, a piece's place serves as its nearness. */
static void draw_nearest(const job *work, zp_band *band, double *stored)
{
    const zp_lesson *lesson = work->render->lesson;
    const zp_depth_format format = lesson->desc.renderer.backend->has_zbuffer
                                       ? zp_depth_format_of(band->view)
                                       : (zp_depth_format){0, 0, 0};
    for (size_t i = 0; i < band->piece_count; i++) {
        const zp_piece *own = zp_band_piece(band, i);
        if (own->shape >= band->view->polygon_count ||
            (zp_defers_translucent(lesson) && zp_band_piece_is_translucent(band, i)))
            continue;
        zp_scanned_piece piece = zp_band_scan_piece(band, i);
        if (lesson->type->reads_backwards)
            piece.depth =
                (zp_depth_plane){0, 0, (double)(own - work->render->list.pieces.items), INFINITY};
        for (const zp_span *span = piece.spans; span < &piece.spans[piece.span_count]; span++) {
            for (int x = span->x0; x < span->x1; x++) {
                const double nearness =
                    zp_quantize(format, zp_depth_at(&piece.depth, x + 0.5, span->y + 0.5));
                if (nearness < stored[index_in_tile(x, span->y)])
                    continue;
                stored[index_in_tile(x, span->y)] = nearness;
                zp_band_write_sample(band, &piece, x, span->y);
            }
        }
    }
}

static bool draw_tile(const job *work, size_t index, zp_band *band, zp_error *error)
{
    const zp_partial_render *render = work->render;
    zp_render_tile *tile = &render->tiles[index];
    band->area = zp_bins_area(&work->bins, (int)index);
    band->pieces = &work->bins.items[work->bins.starts[index]];
    band->piece_count = work->bins.starts[index + 1] - work->bins.starts[index];
    if (band->piece_count == 0)
        return true;
    if (!open_tile(render, tile, error))
        return false;
    band->colors = tile->colors;
    if (tile->nearness)
        draw_nearest(work, band, tile->nearness);
    else if (!zp_fill_in_batches(band, NULL, error))
        return false;
    ZP_PICK_KERNEL(render->view.simd, zp_resolve)
    (tile->colors, TILE_SIDE, band->area, render->view.scale, render->image);
    return true;
}

static bool draw_tiles(void *context, zp_share *share)
{
    const job *work = context;
    zp_span spans[TILE_SIDE];
    zp_band band = {
        .view = &work->render->view,
        .list = &work->added,
        .target = &(zp_target){.image = work->render->image},
        .stride = TILE_SIDE,
        .spans = spans,
        .shades = zp_alloc_aligned(TILE_SAMPLES + ZP_MAX_LANES, sizeof(uint32_t), share->error)};
    bool ok = band.shades != NULL;
    for (size_t index; ok && zp_next_item(share, &index);)
        ok = draw_tile(work, index, &band, share->error);
    free(band.shades);
    return ok;
}

bool zp_partial_render_advance(zp_partial_render *render, size_t shown, zp_error *error)
{
    const bool backwards = render->lesson->type->reads_backwards;
    zp_draw_limit limit = {.after = shown};
    job work = {render,
                .added = zp_draw_list_until(&render->list, &render->view, &limit, backwards)};
    const size_t wanted = shown > 0 ? work.added.pieces.count : 0;
    if (wanted < render->done)
        start_again(render);
    if (wanted == render->done)
        return true;
    work.added.pieces.items += backwards ? 0 : render->done;
    work.added.pieces.count -= render->done;

    const bool ok =
        zp_bin_pieces(&render->view, &work.added, TILE_BITS, TILE_BITS, &work.bins, error) &&
        zp_parallel_for(render->view.threads, render->tile_count, 1, draw_tiles, &work, error);
    render->done = wanted;
    if (!ok)
        start_again(render);
    zp_bins_free(&work.bins);
    return ok;
}

/* At a sample next to the pixel's centre. */
static double stored_at(const zp_partial_render *render, int x, int y)
{
    const int scale = render->view.scale;
    x = x * scale + scale / 2;
    y = y * scale + scale / 2;
    const size_t row = (size_t)(y / TILE_SIDE), column = (size_t)(x / TILE_SIDE);
    const zp_render_tile *tile = &render->tiles[row * tiles_along(render->view.screen.x1) + column];
    return tile->nearness ? tile->nearness[index_in_tile(x, y)] : -INFINITY;
}

void zp_partial_render_depths(const zp_partial_render *render, double nearest, double farthest,
                              const zp_color *ramp, size_t ramp_size, zp_image *image)
{
    const zp_depth_format format = zp_depth_format_of(&render->view);
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            const double stored = stored_at(render, x, y);
            *zp_image_at(image, x, y) = ZP_WHITE;
            if (stored == -INFINITY)
                continue;
            const double depth = zp_view_eye_depth(&render->view, zp_dequantize(format, stored));
            const double share = (depth - nearest) / (farthest - nearest);
            *zp_image_at(image, x, y) =
                ramp[(size_t)((share > 0 ? ZP_MIN(share, 1) : 0) * (double)(ramp_size - 1))];
        }
    }
}
