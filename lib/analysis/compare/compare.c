#include <zpaint/compare.h>

#include "analysis/compare/causes.h"
#include "analysis/compare/judge.h"
#include "core/base/sort.h"
#include "core/base/system.h"

/* The first frame pays for starting threads and touching memory. So the time is that of the middle
 * one of a few more frames: fewer if they are slow, and none if start-up is lost in the first. */
static bool time_warm_frames(const zp_view_desc *view, zp_verdict *verdict, zp_error *error)
{
    enum { MAX_FRAMES = 5, BUDGET_MS = 10, SLOW_FRAME_MS = 500 };
    if (verdict->frame.frame_ms > SLOW_FRAME_MS)
        return true;
    zp_frame_stats frames[MAX_FRAMES];
    zp_ranked times[MAX_FRAMES];
    uint32_t count = 0;
    for (double spent_ms = 0; count < MAX_FRAMES && spent_ms < BUDGET_MS; count++) {
        const zp_target target = {.image = verdict->image, .stats = &frames[count]};
        if (!zp_renderer_draw(verdict->renderer, view, &target, error))
            return false;
        times[count] = (zp_ranked){frames[count].frame_ms, count};
        spent_ms += frames[count].frame_ms;
    }
    zp_sort_ranked(times, count);
    verdict->frame = frames[times[(count - 1) / 2].item];
    return true;
}

static bool try_renderer(const zp_renderer *renderer, const zp_view_desc *view, bool counts_only,
                         const zp_truth *truth, zp_verdict *verdict, zp_error *error)
{
    verdict->renderer = renderer;
    verdict->backend = zp_renderer_backend(renderer);
    verdict->textbook = renderer->desc.textbook;
    verdict->build = zp_renderer_stats(renderer);
    if (!counts_only) {
        verdict->image = zp_image_create(view->width, view->height, error);
        if (!verdict->image)
            return false;
    }
    zp_target target = {.image = verdict->image, .stats = &verdict->frame};
    if (verdict->backend->hides_nothing)
        return zp_renderer_draw(renderer, view, &target, error);

    const size_t pixels = zp_pixel_count(view);
    target.polygons = verdict->shown = zp_alloc(pixels, sizeof *verdict->shown, error);
    verdict->expected = zp_alloc(pixels, sizeof *verdict->expected, error);
    target.layers = truth->layers ? zp_layers_create(view->width, view->height, error) : NULL;
    const bool ok = verdict->shown && verdict->expected && (target.layers || !truth->layers) &&
                    zp_renderer_draw(renderer, view, &target, error) &&
                    zp_find_mistakes(truth, target.layers, verdict, error);
    zp_layers_destroy(target.layers);
    return ok;
}

static bool judge_all(const zp_compare_desc *desc, const zp_truth *truth, zp_comparison *result,
                      zp_error *error)
{
    result->covered_pixels = zp_truth_covered_pixels(truth);
    for (size_t i = 0; i < desc->renderer_count; i++) {
        zp_verdict *verdict = &result->verdicts[i];
        if (!try_renderer(desc->renderers[i], &result->view, desc->counts_only, truth, verdict,
                          error) ||
            (desc->warm_times && verdict->image &&
             !time_warm_frames(&result->view, verdict, error))) {
            if (desc->failed)
                *desc->failed = i;
            return false;
        }
        verdict->build.fragments += (size_t)verdict->frame.newell.cuts;
    }
    if (desc->skip_causes)
        return true;
    const double start = zp_now_ms();
    const bool ok = zp_find_causes(truth, result, error);
    result->causes_ms = zp_now_ms() - start;
    return ok;
}

static bool run(const zp_compare_desc *desc, zp_comparison *result, zp_error *error)
{
    if (desc->renderer_count == 0)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "there is no back end to compare");
    for (size_t i = 0; i < desc->renderer_count; i++)
        if (!desc->renderers[i])
            return ZP_FAIL(error, ZP_ERROR_ARGUMENT,
                           "renderer %zu is NULL; did an earlier call fail?", i);
    result->scene = zp_renderer_scene(desc->renderers[0]);
    result->view = desc->view;
    for (size_t i = 0; i < desc->renderer_count; i++)
        if (zp_renderer_scene(desc->renderers[i]) != result->scene)
            return ZP_FAIL(error, ZP_ERROR_ARGUMENT,
                           "the renderers to compare must share one scene");
    result->verdicts = zp_alloc_zeroed(desc->renderer_count, sizeof *result->verdicts, error);
    if (!result->verdicts || !zp_view_resolve(result->scene, &result->view, error))
        return false;
    result->verdict_count = desc->renderer_count;

    zp_truth truth = {.draft = desc->draft};
    const bool ok = zp_truth_find(&truth, result->scene, &result->view, error) &&
                    judge_all(desc, &truth, result, error);
    result->nearest = truth.nearest;
    truth.nearest = NULL;
    zp_truth_free(&truth);
    return ok;
}

zp_comparison *zp_compare(const zp_compare_desc *desc, zp_error *error)
{
    if (!ZP_GIVEN(desc, error) || !(desc->renderer_count == 0 || ZP_GIVEN(desc->renderers, error)))
        return NULL;
    zp_comparison *result = zp_alloc_zeroed(1, sizeof *result, error);
    if (result && run(desc, result, error))
        return result;
    zp_comparison_destroy(result);
    return NULL;
}

void zp_comparison_destroy(zp_comparison *comparison)
{
    if (!comparison)
        return;
    for (size_t i = 0; i < comparison->verdict_count; i++) {
        zp_image_destroy(comparison->verdicts[i].image);
        free(comparison->verdicts[i].shown);
        free(comparison->verdicts[i].expected);
        free(comparison->verdicts[i].causes);
    }
    free(comparison->verdicts);
    free(comparison->nearest);
    free(comparison);
}
