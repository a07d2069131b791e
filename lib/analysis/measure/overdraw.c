/* A plain algorithm lists every polygon, which for millions takes more memory than the scene. But
 * what happens at a pixel depends only on the polygons over it. So a sample is a coarse picture of
 * a scene that holds just those, and it works for any back end. */
#include "analysis/measure/measure.h"

#include "backends/renderer.h"
#include "core/base/parallel.h"
#include "core/raster/scan.h"
#include "core/view/draw_list.h"

enum { SAMPLED_PIXELS = 8192, MAX_SAMPLED_ROWS = 512 };

bool zp_count_overdraw(const zp_renderer *renderer, const zp_view_desc *view, double *overdraw,
                       zp_error *error)
{
    const size_t pixels = (size_t)view->width * (size_t)view->height;
    uint16_t *counts = zp_alloc_zeroed(pixels, sizeof *counts, error);
    const bool ok =
        counts && zp_renderer_draw(renderer, view, &(zp_target){.overdraw = counts}, error);
    size_t writes = 0, written = 0;
    for (size_t at = 0; ok && at < pixels; at++) {
        writes += counts[at];
        written += counts[at] > 0;
    }
    if (ok)
        *overdraw = written > 0 ? (double)writes / (double)written : 0;
    free(counts);
    return ok;
}

static bool covers_a_sample(const zp_view *view, const zp_draw_list *outline)
{
    const size_t count = outline->points.count;
    if (count == 0)
        return false;
    zp_span spans[MAX_SAMPLED_ROWS];
    const zp_rect bounds = zp_outline_bounds(outline->points.items, count, view->screen);
    return !zp_rect_is_empty(bounds) &&
           zp_scan_outline(outline->points.items, count, ZP_RULE_TOP_LEFT, bounds, spans) > 0;
}

typedef struct marking {
    const zp_view *view;
    bool *covering;
} marking;

static bool mark_covering(void *context, zp_share *share)
{
    const marking *job = context;
    zp_draw_list outline = {0};
    bool ok = true;
    for (size_t polygon; ok && zp_next_item(share, &polygon);) {
        zp_draw_list_clear(&outline);
        ok = zp_draw_list_add(&outline, job->view, (uint32_t)polygon, share->error);
        job->covering[polygon] = covers_a_sample(job->view, &outline);
    }
    zp_draw_list_free(&outline);
    return ok;
}

static bool copy_covering(const zp_view *view, zp_scene *thinned, zp_error *error)
{
    const zp_scene *scene = view->scene;
    bool *covering = zp_alloc(view->polygon_count, sizeof *covering, error);
    zp_vec3 *corners = zp_alloc(ZP_MAX_POLYGON_CORNERS, sizeof *corners, error);
    bool ok = covering && corners &&
              zp_parallel_for(view->threads, view->polygon_count, ZP_ITEMS_A_CHUNK, mark_covering,
                              &(marking){view, covering}, error);
    for (uint32_t polygon = 0; ok && polygon < view->polygon_count; polygon++) {
        if (!covering[polygon])
            continue;
        const uint32_t count = scene->polygons.items[polygon].corner_count;
        for (uint32_t i = 0; i < count; i++)
            corners[i] = zp_scene_polygon_corner(scene, polygon, i);
        const zp_color color = zp_view_is_translucent(view, polygon) ? 0x80808080u : 0;
        ok = zp_scene_add_polygon(thinned, corners, count, color, error);
    }
    free(covering);
    free(corners);
    return ok;
}

static zp_view_desc coarsen(zp_view_desc view)
{
    const double aspect = (double)view.width / view.height;
    const double rows = fmin(sqrt(SAMPLED_PIXELS / aspect), MAX_SAMPLED_ROWS);
    view.height = ZP_MIN((int)ceil(rows), view.height);
    view.width = ZP_CLAMP((int)lround(view.height * aspect), 1, view.width);
    view.samples = 1;
    return view;
}

bool zp_sample_overdraw(const zp_renderer *renderer, const zp_view_desc *view, double *overdraw,
                        zp_error *error)
{
    const zp_view_desc coarse = coarsen(*view);
    zp_view frame = {0};
    zp_scene *thinned = zp_scene_create(error);
    const bool copied = thinned && zp_view_init(&frame, renderer->scene, &coarse, 0, error) &&
                        copy_covering(&frame, thinned, error);
    zp_view_free(&frame);

    zp_renderer *sampled_renderer =
        copied ? zp_renderer_create(thinned, &renderer->desc, error) : NULL;
    const bool ok =
        sampled_renderer && zp_count_overdraw(sampled_renderer, &coarse, overdraw, error);
    zp_renderer_destroy(sampled_renderer);
    zp_scene_destroy(thinned);
    return ok;
}
