/* Strokes under the borders between the undercoat's tones. A point outside the silhouette mask is
 * a pixel or more from every step along the silhouette, which leaves room for half a stroke. */
#include "vector/fills/filler.h"
#include "vector/strokes/polylines.h"

#define SEAM_WIDTH 1.6f /* pixels */
#define STEP 0.5

static size_t bit_at(const zp_silhouette_mask *mask, int x, int y)
{
    return (size_t)ZP_CLAMP(y, 0, mask->height - 1) * (size_t)mask->width +
           (size_t)ZP_CLAMP(x, 0, mask->width - 1);
}

static int steps_along(zp_vec2 from, zp_vec2 to)
{
    return (int)(zp_distance_2d(from, to) / STEP) + 1;
}

static void mark_line(zp_silhouette_mask *mask, zp_vec2 from, zp_vec2 to)
{
    const int steps = steps_along(from, to);
    for (int step = 0; step <= steps; step++) {
        const zp_vec2 at = zp_between(from, to, (double)step / steps);
        for (int i = 0; i < 9; i++) {
            const size_t bit = bit_at(mask, (int)at.x + i % 3 - 1, (int)at.y + i / 3 - 1);
            mask->bits[bit / 8] |= (uint8_t)(1 << bit % 8);
        }
    }
}

bool zp_silhouette_mask_init(zp_silhouette_mask *mask, zp_filler *filler, zp_region bare,
                             zp_error *error)
{
    const int width = mask->width = filler->visible->view.desc.width;
    const int height = mask->height = filler->visible->view.desc.height;
    mask->bits = zp_alloc_zeroed((size_t)width * (size_t)height / 8 + 1, 1, error);
    zp_path_store *store = &filler->drawing->paths;
    const size_t point_count = store->points.count;
    zp_path outline;
    if (!mask->bits || !zp_trace_region(filler, bare, &outline, error))
        return false;
    for (size_t i = outline.first_run; i < store->runs.count; i++)
        for (uint32_t k = 0; k < store->runs.items[i].count; k++)
            mark_line(mask, zp_subpath_point(store, &store->runs.items[i], k),
                      zp_subpath_point(store, &store->runs.items[i], k + 1));
    store->points.count = point_count;
    store->runs.count = outline.first_run;

    const zp_vec2 frame[] = {{0, 0}, {width, 0}, {width, height}, {0, height}};
    for (int i = 0; i < 4; i++)
        mark_line(mask, frame[i], frame[(i + 1) % 4]);
    return true;
}

static bool is_interior(const zp_silhouette_mask *mask, zp_vec2 at)
{
    const size_t bit = bit_at(mask, (int)at.x, (int)at.y);
    return !(mask->bits[bit / 8] >> bit % 8 & 1);
}

static bool add_interior_parts(zp_path_builder *builder, const zp_silhouette_mask *mask,
                               zp_vec2 from, zp_vec2 to, zp_error *error)
{
    const int steps = steps_along(from, to);
    for (int first = 0, end; first < steps; first = end + 1) {
        for (end = first; end <= steps; end++)
            if (!is_interior(mask, zp_between(from, to, (double)end / steps)))
                break;
        if (end - 1 > first &&
            !zp_path_builder_add_segment(
                builder, zp_point_at(zp_between(from, to, (double)first / steps)),
                zp_point_at(zp_between(from, to, (double)(end - 1) / steps)), error))
            return false;
    }
    return true;
}

bool zp_add_seams(zp_filler *filler, const zp_silhouette_mask *mask, const zp_item *fill,
                  zp_error *error)
{
    zp_path_store *store = &filler->drawing->paths;
    for (uint32_t i = 0; i < fill->path.run_count; i++) {
        const zp_subpath *run = &store->runs.items[fill->path.first_run + i];
        for (uint32_t k = 0; k < run->count; k++) {
            const zp_vec2 from = zp_subpath_point(store, run, k),
                          to = zp_subpath_point(store, run, k + 1);
            /* Neighbours go opposite ways along a border. No common slope is near this one. */
            const bool own = to.x - from.x + (to.y - from.y) * 0.37 > 0;
            if (own && !add_interior_parts(&filler->builder, mask, from, to, error))
                return false;
        }
    }
    zp_item seams = {.kind = ZP_ITEM_STROKE, .color = fill->color, .size = SEAM_WIDTH};
    return zp_join_segments(&filler->builder, (zp_joining){0}, store, &seams.path, error) &&
           zp_add_item(&filler->group->passes[ZP_SEAMS], seams, error);
}
