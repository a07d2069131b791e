/* Sketches in the z-buffer's picture. The tuned z-buffer draws it all; the plain one, which keeps
 * each sample's layers, then redraws the tiles that a sketch reaches.
 *
 * A sketch never writes depth. If it did, a sample that it barely covers would hide what is
 * behind, and its outline would wear a halo. It is one more translucent layer instead. */
#include "algorithms/algorithms.h"
#include "backends/renderer.h"
#include "core/base/parallel.h"
#include "core/base/simd.h"
#include "vector/sketch/overlay.h"

enum { TILE_BITS = 8, TILE_SIDE = 1 << TILE_BITS, TILE_SAMPLES = TILE_SIDE * TILE_SIDE };

typedef struct composite {
    const zp_view *view;
    const zp_sketch *sketches;
    double *offset; /* for each */
    zp_image *image;
    zp_draw_list list;
    zp_bins piece_bins, sketch_bins;
    pthread_mutex_t lock;
} composite;

static void free_overlay(zp_overlay overlay)
{
    free(overlay.colors);
    free(overlay.nearness);
}

/* Where a sketch lies on an earlier one, rounding must not put it behind. */
static void lift_over_earlier(const zp_overlay_job *job, const zp_overlays *earlier)
{
    const size_t samples = zp_rect_width(job->area) * zp_rect_height(job->area);
    for (const zp_overlay *under = earlier->items; under != earlier->items + earlier->count;
         under++) {
        for (size_t at = 0; at < samples; at++) {
            if (!job->overlay.colors[at] || !under->colors[at])
                continue;
            const double lead = under->nearness[at] - job->overlay.nearness[at];
            if (lead > 0 && lead <= 2 * zp_least_lift(job->view, under->nearness[at]))
                job->overlay.nearness[at] = under->nearness[at];
        }
    }
}

static bool add_overlay(composite *work, const zp_sketch *sketch, zp_rect area,
                        zp_overlays *overlays, zp_error *error)
{
    zp_overlay_job job = {
        .view = work->view,
        .sketch = sketch,
        .offset = work->offset[sketch - work->sketches],
        .lock = &work->lock,
        .area = area,
        .overlay = {zp_alloc_zeroed(TILE_SAMPLES, sizeof(uint32_t), error),
                    zp_alloc(TILE_SAMPLES, sizeof(double), error)},
    };
    const bool ok = job.overlay.colors && job.overlay.nearness &&
                    ZP_RESERVE(*overlays, overlays->count + 1, error) &&
                    (sketch->depth ? zp_overlay_from_depths : zp_overlay_from_plane)(&job, error);
    if (!ok || !job.painted) {
        free_overlay(job.overlay);
        return ok;
    }
    lift_over_earlier(&job, overlays);
    overlays->items[overlays->count++] = job.overlay;
    return true;
}

static bool redraw_tile(const composite *work, int tile, const zp_overlays *overlays,
                        zp_error *error)
{
    const zp_view *view = work->view;
    const zp_bins *bins = &work->piece_bins;
    uint32_t *samples = zp_alloc_aligned(TILE_SAMPLES, sizeof *samples, error);
    zp_span spans[TILE_SIDE];
    zp_band band = {
        .view = view,
        .list = &work->list,
        .target = &(zp_target){.image = work->image},
        .area = zp_bins_area(bins, tile),
        .pieces = &bins->items[bins->starts[tile]],
        .piece_count = bins->starts[tile + 1] - bins->starts[tile],
        .overlays = overlays,
        .spans = spans,
        .shades = zp_alloc_aligned(TILE_SAMPLES + ZP_MAX_LANES, sizeof(uint32_t), error),
    };
    const bool ok =
        samples && band.shades && zp_draw_band(&band, samples, zp_zbuffer_draw_band, NULL, error);
    free(samples);
    free(band.shades);
    return ok;
}

static bool draw_tile(composite *work, int tile, zp_error *error)
{
    const zp_bins *bins = &work->sketch_bins;
    zp_overlays overlays = {0};
    bool ok = true;
    for (size_t i = bins->starts[tile]; ok && i < bins->starts[tile + 1]; i++)
        ok = add_overlay(work, &work->sketches[bins->items[i]], zp_bins_area(bins, tile), &overlays,
                         error);
    ok = ok && (overlays.count == 0 || redraw_tile(work, tile, &overlays, error));
    for (size_t i = 0; i < overlays.count; i++)
        free_overlay(overlays.items[i]);
    free(overlays.items);
    return ok;
}

static bool bin_sketches(composite *work, size_t count, zp_error *error)
{
    const zp_view *view = work->view;
    zp_rect *bounds = zp_alloc(count, sizeof *bounds, error);
    for (size_t i = 0; bounds && i < count; i++)
        bounds[i] = work->sketches[i].depth ? view->screen
                                            : zp_planar_bounds(view, &work->sketches[i].plane);
    const bool ok = bounds && zp_bins_init(&work->sketch_bins, view->screen, TILE_BITS, TILE_BITS,
                                           bounds, count, error);
    free(bounds);
    return ok;
}

/* Sketches in one plane are lifted alike, so that the later stays on top. */
static bool find_offsets(composite *work, size_t count, zp_error *error)
{
    work->offset = zp_alloc_zeroed(count, sizeof *work->offset, error);
    for (size_t i = 0; work->offset && work->view->scene->any_rounded && i < count; i++) {
        if (work->sketches[i].depth)
            continue;
        const zp_sketch_plane *own = &work->sketches[i].plane;
        const zp_plane plane = zp_plane_of_sketch(own);
        work->offset[i] = zp_planar_offset(work->view, own);
        for (size_t k = 0; k < i; k++)
            if (work->offset[k] > work->offset[i] &&
                zp_sketch_misfit(&work->sketches[k].plane, &plane) <= work->offset[k])
                work->offset[i] = work->offset[k];
    }
    return work->offset != NULL;
}

static bool draw_share(void *work, zp_share *share)
{
    for (size_t tile; zp_next_item(share, &tile);)
        if (!draw_tile(work, (int)tile, share->error))
            return false;
    return true;
}

static bool draw_tiles(const zp_view *view, const zp_sketch *sketches, size_t count,
                       zp_image *image, zp_error *error)
{
    composite work = {.view = view, .sketches = sketches, .image = image};
    pthread_mutex_init(&work.lock, NULL);
    const bool ok =
        find_offsets(&work, count, error) && bin_sketches(&work, count, error) &&
        zp_draw_list_add_all(&work.list, view, error) &&
        zp_bin_pieces(view, &work.list, TILE_BITS, TILE_BITS, &work.piece_bins, error) &&
        zp_parallel_for(view->threads, (size_t)work.sketch_bins.count, 1, draw_share, &work, error);
    pthread_mutex_destroy(&work.lock);
    free(work.offset);
    zp_bins_free(&work.piece_bins);
    zp_bins_free(&work.sketch_bins);
    zp_draw_list_free(&work.list);
    return ok;
}

zp_image *zp_render_with_sketches(const zp_scene *scene, const zp_view_desc *view,
                                  const zp_sketch *sketches, size_t count, zp_error *error)
{
    if (!ZP_GIVEN(scene, error) || !(count == 0 || ZP_GIVEN(sketches, error)))
        return NULL;
    for (size_t i = 0; i < count; i++)
        if (!zp_check_sketch(&sketches[i], error))
            return NULL;
    zp_view_desc desc = view ? *view : (zp_view_desc){0};
    desc.depth_bits = ZP_FULL_DEPTH;
    desc.naive_transparency = false;
    if (!zp_view_resolve(scene, &desc, error))
        return NULL;

    zp_renderer *zbuffer =
        zp_renderer_create(scene, &(zp_renderer_desc){.threads = desc.threads}, error);
    zp_image *image = zbuffer ? zp_render(zbuffer, &desc, error) : NULL;
    zp_view frame = {0};
    const bool ok = image &&
                    zp_renderer_begin_view(zbuffer, &desc, ZP_VIEW_PICTURE, &frame, error) &&
                    draw_tiles(&frame, sketches, count, image, error);
    zp_view_free(&frame);
    zp_renderer_destroy(zbuffer);
    if (ok)
        return image;
    zp_image_destroy(image);
    return NULL;
}
