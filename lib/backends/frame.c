/* One frame, with any back end. */
#include "backends/renderer.h"
#include "core/base/image.h"
#include "core/base/parallel.h"
#include "core/base/system.h"
#include "core/raster/layers.h"
#include "fast/batched_fill.h"
#include "fast/dashed_edges.h"

static bool paint_in_order(const zp_renderer *renderer, const zp_view *view,
                           const zp_target *target, zp_error *error)
{
    zp_draw_list list = {0};
    const double start = zp_now_ms();
    bool ok = renderer->desc.backend->order(renderer->state, view, &list, error);
    if (target->stats)
        target->stats->order_ms += zp_now_ms() - start;
    const zp_draw_list part = zp_draw_list_until(&list, view, target->limit, false);
    ok = ok && zp_canvas_paint(view, &part, target,
                               renderer->desc.textbook ? zp_fill_each_piece : zp_fill_in_batches,
                               NULL, error);
    zp_draw_list_free(&list);
    return ok;
}

typedef struct drawn_frame {
    const zp_view *view;
    const zp_target *target;
} drawn_frame;

static bool find_depths(void *context, zp_share *share)
{
    const drawn_frame *frame = context;
    const zp_view *view = frame->view;
    const uint32_t *polygons = frame->target->polygons;
    float *depths = frame->target->depths;
    for (size_t row; zp_next_item(share, &row);) {
        const int y = (int)row;
        uint32_t known = ZP_NONE;
        zp_depth_plane plane = {0};
        for (int x = 0; x < view->screen.x1; x++) {
            const size_t at = zp_rect_index(view->screen, zp_rect_width(view->screen), x, y);
            if (polygons[at] != ZP_NONE && polygons[at] != known)
                plane = zp_view_depth_plane(view, known = polygons[at]);
            depths[at] =
                polygons[at] == ZP_NONE
                    ? INFINITY
                    : (float)zp_view_eye_depth(view, zp_depth_at(&plane, x + 0.5, y + 0.5));
        }
    }
    return true;
}

static bool draw_maps(const zp_renderer *renderer, zp_view_desc desc, zp_target maps,
                      zp_error *error);

static bool dash_edges(const zp_renderer *renderer, const zp_view *view, const zp_image *image,
                       zp_error *error)
{
    if (!zp_dashes_need_depths(view))
        return zp_dash_hidden_edges(view, NULL, image, error);
    float *depths = zp_alloc((size_t)image->width * (size_t)image->height, sizeof *depths, error);
    const bool ok = depths &&
                    draw_maps(renderer, view->desc, (zp_target){.depths = depths}, error) &&
                    zp_dash_hidden_edges(view, depths, image, error);
    free(depths);
    return ok;
}

static bool draw_pass(const zp_renderer *renderer, const zp_view_desc *desc,
                      const zp_target *target, zp_error *error)
{
    const zp_backend *backend = renderer->desc.backend;
    const bool needs_every_piece = renderer->desc.textbook || renderer->desc.order_only ||
                                   target->overdraw || target->layers || target->limit;
    const bool dashes = target->image && desc->edges && desc->dash_hidden &&
                        !backend->hides_nothing && !target->limit;
    const unsigned needs =
        (target->image ? ZP_VIEW_PICTURE : 0u) | (dashes ? ZP_VIEW_NO_EDGE_DASHES : 0u);
    const double start = zp_now_ms();
    zp_view view;
    bool ok = zp_renderer_begin_view(renderer, desc, needs, &view, error);
    if (target->stats)
        target->stats->transform_ms += zp_now_ms() - start;
    view.stats = target->stats;
    if (ok && backend->order && (needs_every_piece || !backend->draw))
        ok = paint_in_order(renderer, &view, target, error);
    else if (ok)
        ok = backend->draw(renderer->state, &view, target, error);
    ok = ok && (!dashes || dash_edges(renderer, &view, target->image, error));
    if (ok && target->depths)
        zp_parallel_for(view.threads, zp_rect_height(view.screen), ZP_ROWS_A_CHUNK, find_depths,
                        &(drawn_frame){&view, target}, NULL);
    zp_view_free(&view);
    return ok;
}

/* Everything but the image: one sample a pixel, and faces only. */
static bool draw_maps(const zp_renderer *renderer, zp_view_desc desc, zp_target maps,
                      zp_error *error)
{
    desc.samples = 1;
    if (maps.layers && !zp_layers_begin(maps.layers, desc.width, desc.height, error))
        return false;
    if (renderer->scene->translucent_count == 0)
        maps.layers = NULL;

    uint32_t *own_polygons = NULL;
    if (maps.depths && !maps.polygons) {
        maps.polygons = own_polygons =
            zp_alloc((size_t)desc.width * (size_t)desc.height, sizeof *own_polygons, error);
        if (!own_polygons)
            return false;
    }
    const bool ok = draw_pass(renderer, &desc, &maps, error) &&
                    (!maps.layers || zp_layers_end(maps.layers, error));
    free(own_polygons);
    return ok;
}

static bool resolve_for(const zp_renderer *renderer, const zp_view_desc *given,
                        const zp_image *image, zp_view_desc *desc, zp_error *error)
{
    if (image && !zp_check_image(image, error))
        return false;
    *desc = given ? *given : (zp_view_desc){0};
    if (image && desc->width == 0 && desc->height == 0) {
        desc->width = image->width;
        desc->height = image->height;
    }
    if (image && (image->width != desc->width || image->height != desc->height))
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "the image is %dx%d, but the view is %dx%d",
                       image->width, image->height, desc->width, desc->height);
    return zp_view_resolve(renderer->scene, desc, error);
}

bool zp_renderer_draw(const zp_renderer *renderer, const zp_view_desc *view,
                      const zp_target *target, zp_error *error)
{
    if (!ZP_GIVEN(renderer, error) || !ZP_GIVEN(target, error))
        return false;
    const double start = zp_now_ms();
    zp_view_desc desc;
    if (!resolve_for(renderer, view, target->image, &desc, error))
        return false;

    zp_frame_stats stats = {0};
    zp_target maps = *target;
    maps.image = NULL;
    maps.stats = target->image ? NULL : &stats;
    const zp_target picture = {.image = target->image, .stats = &stats, .limit = target->limit};
    if (target->image && !draw_pass(renderer, &desc, &picture, error))
        return false;
    stats.frame_ms = zp_now_ms() - start;
    if ((maps.polygons || maps.depths || maps.overdraw || maps.layers ||
         (maps.limit && !target->image)) &&
        !draw_maps(renderer, desc, maps, error))
        return false;
    if (!target->image)
        stats.frame_ms = zp_now_ms() - start;
    if (target->stats)
        *target->stats = stats;
    return true;
}

zp_image *zp_render(const zp_renderer *renderer, const zp_view_desc *view, zp_error *error)
{
    if (!ZP_GIVEN(renderer, error))
        return NULL;
    zp_view_desc desc;
    if (!resolve_for(renderer, view, NULL, &desc, error))
        return NULL;
    zp_image *image = zp_image_create(desc.width, desc.height, error);
    if (image && zp_renderer_draw(renderer, &desc, &(zp_target){.image = image}, error))
        return image;
    zp_image_destroy(image);
    return NULL;
}

bool zp_renderer_order(const zp_renderer *renderer, const zp_view_desc *view, zp_draw_list *list,
                       zp_error *error)
{
    if (!ZP_GIVEN(renderer, error) || !ZP_GIVEN(list, error))
        return false;
    const zp_backend *backend = renderer->desc.backend;
    if (!backend->order)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT,
                       "%s decides at each pixel, and has no drawing order", backend->name);
    zp_view_desc desc;
    if (!resolve_for(renderer, view, NULL, &desc, error))
        return false;
    desc.samples = 1;
    zp_view frame;
    const bool ok = zp_renderer_begin_view(renderer, &desc, ZP_VIEW_PICTURE, &frame, error) &&
                    backend->order(renderer->state, &frame, list, error);
    zp_view_free(&frame);
    return ok;
}
