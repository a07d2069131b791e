#include "backends/renderer.h"

#include "backends/backends.h"
#include "core/base/system.h"
#include "fast/clusters.h"

bool zp_prepare_clusters(const zp_scene *scene, const zp_renderer_desc *desc, void **state,
                         zp_build_stats *stats, zp_error *error)
{
    if (desc->textbook || desc->order_only)
        return true;
    const zp_clusters *clusters = zp_scene_clusters(scene, desc->threads, error);
    if (clusters)
        zp_add_table_cost(stats, &clusters->cost);
    *state = (void *)clusters;
    return clusters != NULL;
}

static void release(zp_renderer *renderer)
{
    if (renderer->prepared && renderer->desc.backend->release)
        renderer->desc.backend->release(renderer->state);
    renderer->state = NULL;
    renderer->prepared = false;
}

/* The scene keeps its tables for all renderers. Each counts those it needs, whoever built them. */
static bool prepare(zp_renderer *renderer, zp_error *error)
{
    const zp_scene *scene = renderer->scene;
    const zp_backend *backend = renderer->desc.backend;
    zp_build_stats stats = {.fragments = scene->polygons.count};
    if (backend->compares_depths) {
        const zp_shared_planes *planes =
            zp_scene_shared_planes(scene, renderer->desc.threads, error);
        if (!planes)
            return false;
        zp_add_table_cost(&stats, &planes->cost);
    }

    const double start = zp_now_ms(), tables_ms = stats.build_ms;
    if (backend->prepare &&
        !backend->prepare(scene, &renderer->desc, &renderer->state, &stats, error))
        return false;
    stats.build_ms = ZP_MAX(stats.build_ms, tables_ms + (zp_now_ms() - start));
    renderer->stats = stats;
    renderer->revision = scene->revision;
    renderer->prepared = true;
    return true;
}

zp_renderer *zp_renderer_create(const zp_scene *scene, const zp_renderer_desc *desc,
                                zp_error *error)
{
    if (!ZP_GIVEN(scene, error))
        return NULL;
    const zp_backend *backend = desc ? desc->backend : NULL;
    if (backend && !zp_check_backend(backend, error))
        return NULL;
    zp_renderer *renderer = zp_alloc_zeroed(1, sizeof *renderer, error);
    if (!renderer)
        return NULL;
    renderer->scene = scene;
    if (desc)
        renderer->desc = *desc;
    if (!renderer->desc.backend)
        renderer->desc.backend = &zp_zbuffer_backend;
    renderer->desc.order_only &= renderer->desc.backend->order != NULL;
    if (prepare(renderer, error))
        return renderer;
    free(renderer);
    return NULL;
}

void zp_renderer_destroy(zp_renderer *renderer)
{
    if (renderer)
        release(renderer);
    free(renderer);
}

static bool is_current(const zp_renderer *renderer)
{
    return renderer->prepared && renderer->revision == renderer->scene->revision;
}

bool zp_renderer_update(zp_renderer *renderer, zp_error *error)
{
    if (!ZP_GIVEN(renderer, error))
        return false;
    if (is_current(renderer))
        return true;
    release(renderer);
    return prepare(renderer, error);
}

zp_build_stats zp_renderer_stats(const zp_renderer *renderer)
{
    if (!renderer)
        return (zp_build_stats){0};
    return renderer->stats;
}

const zp_backend *zp_renderer_backend(const zp_renderer *renderer)
{
    return renderer ? renderer->desc.backend : NULL;
}

const zp_scene *zp_renderer_scene(const zp_renderer *renderer)
{
    return renderer ? renderer->scene : NULL;
}

bool zp_renderer_begin_view(const zp_renderer *renderer, const zp_view_desc *desc, unsigned needs,
                            zp_view *view, zp_error *error)
{
    const zp_backend *backend = renderer->desc.backend;
    *view = (zp_view){0};
    if (!is_current(renderer))
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT,
                       "the scene has changed; call zp_renderer_update first");
    needs |= (backend->compares_depths ? ZP_VIEW_PLANES : 0u) |
             (backend->hides_nothing ? ZP_VIEW_WIREFRAME : 0u);
    if (!zp_view_init(view, renderer->scene, desc, needs, error))
        return false;
    if (renderer->desc.textbook) {
        view->threads = 1;
        view->simd = ZP_SIMD_OFF;
    }
    return true;
}
