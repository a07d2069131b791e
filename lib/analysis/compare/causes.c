#include "analysis/compare/causes.h"

#include <float.h>

#include "analysis/compare/judge.h"
#include "analysis/compare/precedence.h"
#include "core/base/parallel.h"
#include "core/raster/depth_format.h"

/* What the few steps that give a depth may lose in single precision, as a share of it. */
#define FLOAT_ERROR (4 * FLT_EPSILON)

typedef struct classifier {
    const zp_truth *truth;
    const zp_view_desc *view; /* as the back ends drew it */
    zp_precedence graph;      /* built once a back end that sorts is found wrong */
    uint32_t *turns;          /* as from zp_find_turns, or NULL if no polygon can be left out */
} classifier;

static zp_cause cause_in_order(const classifier *work, uint32_t shown, uint32_t expected)
{
    if (work->turns && work->turns[expected] == 0)
        return ZP_CAUSE_COVERAGE;
    if (zp_polygons_cross(&work->truth->view, shown, expected, NULL))
        return ZP_CAUSE_INTERSECTION;
    const uint32_t *components = work->graph.components;
    return components[shown] == components[expected] ? ZP_CAUSE_CYCLE : ZP_CAUSE_SORT_KEY;
}

/* A float may hold the depth itself, or the view's nearness. */
static bool are_too_close(const classifier *work, uint32_t shown, uint32_t expected, int x, int y)
{
    const zp_view *view = &work->truth->view;
    const double far = zp_depth_at_pixel(view, shown, x, y);
    const double near = zp_depth_at_pixel(view, expected, x, y);
    if (work->view->depth_bits > 0) {
        zp_view coarse = *view;
        coarse.desc.depth_bits = work->view->depth_bits;
        const zp_depth_format format = zp_depth_format_of(&coarse);
        if (fabs(zp_quantize(format, zp_nearness(&view->projection, near)) -
                 zp_quantize(format, zp_nearness(&view->projection, far))) <= 1)
            return true;
    }
    const double from_reference =
        view->projection.perspective ? 0 : far - view->projection.reference_depth;
    return fabs(far - near) <= FLOAT_ERROR * fmax(fabs(far), fabs(from_reference));
}

/* Naive transparency lets a layer write its depth, and so hide what comes later from behind it. Of
 * any other back end, that is assumed only when what is lost is a layer too. */
static bool is_hidden_by_layer(const classifier *work, const zp_pixel_fragments *right,
                               uint32_t expected)
{
    const bool naive = work->view->naive_transparency;
    if (!naive && !zp_view_is_translucent(&work->truth->view, expected))
        return false;
    for (size_t i = 0; i + 1 < right->count && right->items[i] != expected; i++)
        if (!naive || right->items[i] < expected)
            return true;
    return false;
}

/* `right` is the pixel's true fragment list. */
static zp_cause cause_by_depth(const classifier *work, uint32_t shown, uint32_t expected,
                               const zp_pixel_fragments *right, int x, int y)
{
    const zp_view *view = &work->truth->view;
    const bool two_layers = shown != ZP_NONE && zp_view_is_translucent(view, shown) &&
                            zp_view_is_translucent(view, expected);
    if (shown != ZP_NONE && are_too_close(work, shown, expected, x, y))
        return ZP_CAUSE_PRECISION;
    if (two_layers || is_hidden_by_layer(work, right, expected))
        return ZP_CAUSE_BLENDING;
    return shown == ZP_NONE ? ZP_CAUSE_COVERAGE : ZP_CAUSE_FARTHER_FACE;
}

/* On an edge, the face that a painter has lost may be a neighbour of the one that the ray hits. */
static uint32_t painted_over(const classifier *work, size_t pixel, uint32_t shown,
                             uint32_t expected)
{
    const uint32_t snapped = work->graph.snapped.nearest[pixel];
    const bool is_neighbor = expected == work->truth->nearest[pixel] && expected != shown &&
                             snapped != ZP_NONE && snapped != shown;
    return is_neighbor ? snapped : expected;
}

static bool explain_row(const classifier *work, const zp_verdict *verdict, int y, size_t *counts,
                        zp_error *error)
{
    const size_t start = zp_pixel_index(work->view, 0, y);
    const uint32_t *shown = &verdict->shown[start];
    uint32_t *expected = &verdict->expected[start];
    uint8_t *causes = &verdict->causes[start];
    const bool by_depth = zp_decides_by_depth(verdict->backend);
    zp_pixel_fragments right = {0};
    bool ok = true;
    for (int x = 0; x < work->view->width; x++) {
        if (expected[x] == ZP_NONE)
            continue;
        if (!by_depth)
            expected[x] = painted_over(work, start + (size_t)x, shown[x], expected[x]);
        ok =
            !by_depth || zp_pixel_fragments_read(&right, work->truth->layers, ZP_NONE, x, y, error);
        if (!ok)
            break;
        if (shown[x] == expected[x] || (shown[x] == ZP_NONE && !by_depth))
            causes[x] = ZP_CAUSE_COVERAGE;
        else if (by_depth)
            causes[x] = (uint8_t)cause_by_depth(work, shown[x], expected[x], &right, x, y);
        else if (x > 0 && shown[x] == shown[x - 1] && expected[x] == expected[x - 1])
            causes[x] = causes[x - 1];
        else
            causes[x] = (uint8_t)cause_in_order(work, shown[x], expected[x]);
        counts[causes[x]]++;
    }
    free(right.items);
    return ok;
}

uint32_t *zp_find_turns(const zp_verdict *verdict, const zp_view_desc *view, uint32_t polygon_count,
                        zp_error *error)
{
    zp_draw_list list = {0};
    const bool ok =
        !verdict->backend->order || zp_renderer_order(verdict->renderer, view, &list, error);
    uint32_t *turns = ok ? zp_alloc_zeroed(polygon_count, sizeof *turns, error) : NULL;
    for (size_t rank = 0; turns && rank < list.pieces.count; rank++)
        if (list.pieces.items[rank].shape < polygon_count)
            turns[list.pieces.items[rank].shape] = (uint32_t)rank + 1;
    zp_draw_list_free(&list);
    return turns;
}

/* No order would fix a face that a painter never draws. The built-in painters draw them all, and
 * are spared the frame that it takes to ask. */
static bool find_left_out(classifier *work, const zp_verdict *verdict, zp_error *error)
{
    const zp_backend *backend = verdict->backend;
    free(work->turns);
    work->turns = NULL;
    bool built_in =
        backend == zp_backend_named(backend->name) || backend == zp_backend_best_order();
    for (zp_sort_key key = ZP_SORT_AVERAGE; key <= ZP_SORT_NONE; key++)
        built_in |= backend == zp_backend_sorting_by(key);
    if (built_in || !backend->order)
        return true;
    work->turns = zp_find_turns(verdict, work->view, work->truth->view.polygon_count, error);
    return work->turns != NULL;
}

typedef struct explaining {
    const classifier *work;
    const zp_verdict *verdict;
    atomic_size_t counts[ZP_CAUSE_COUNT];
} explaining;

static bool explain_share(void *context, zp_share *share)
{
    explaining *job = context;
    size_t counts[ZP_CAUSE_COUNT] = {0};
    for (size_t y; zp_next_item(share, &y);)
        if (!explain_row(job->work, job->verdict, (int)y, counts, share->error))
            return false;
    for (int cause = 0; cause < ZP_CAUSE_COUNT; cause++)
        job->counts[cause] += counts[cause];
    return true;
}

static bool explain_verdict(classifier *work, zp_verdict *verdict, zp_error *error)
{
    verdict->causes = zp_alloc_zeroed(zp_pixel_count(work->view), sizeof *verdict->causes, error);
    if (!verdict->causes)
        return false;
    if (verdict->wrong_pixels == 0)
        return true;
    if (!find_left_out(work, verdict, error))
        return false;
    if (!zp_decides_by_depth(verdict->backend) && !work->graph.components &&
        !zp_precedence_build(&work->graph, work->truth, ZP_LINK_VISIBLE, error))
        return false;

    explaining job = {.work = work, .verdict = verdict};
    const bool ok = zp_parallel_for(work->truth->view.threads, (size_t)work->view->height,
                                    ZP_ROWS_A_CHUNK, explain_share, &job, error);
    for (int cause = 0; cause < ZP_CAUSE_COUNT; cause++)
        verdict->cause_pixels[cause] += job.counts[cause];
    return ok;
}

bool zp_find_causes(const zp_truth *truth, zp_comparison *comparison, zp_error *error)
{
    classifier work = {.truth = truth, .view = &comparison->view};
    bool ok = true;
    for (size_t i = 0; ok && i < comparison->verdict_count; i++)
        if (comparison->verdicts[i].expected)
            ok = explain_verdict(&work, &comparison->verdicts[i], error);
    zp_precedence_free(&work.graph);
    free(work.turns);
    return ok;
}
