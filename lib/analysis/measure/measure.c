/* One back end on one scene: build, warm up, time, and only then count. */
#include <string.h>

#include <zpaint/compare.h>

#include "analysis/measure/measure.h"
#include "backends/backends.h"
#include "backends/renderer.h"
#include "core/base/platform.h"
#include "core/base/simd.h"
#include "core/base/system.h"
#include "core/scene/tables/cache.h"

enum { FEWEST_FRAMES = 3, MAX_FRAMES = 1000, DEFAULT_BUDGET_MS = 500 };

#define LEAST_UNCERTAINTY 0.03
#define ONE_TIMING_UNCERTAINTY 0.1
#define CLOCK_NOISE_MS 0.02

typedef struct timed_frame {
    zp_frame_stats stats;
    double cpu_ms;
} timed_frame;

typedef ZP_ARRAY(timed_frame) frame_log;

static bool is_refusal(const zp_error *cause)
{
    return cause->status == ZP_ERROR_LIMIT || cause->status == ZP_ERROR_MEMORY;
}

/* Some thread is always at work, so a time beyond the CPU's was spent waiting for another program.
 * That can slow every frame alike, and so not show in their spread. */
static double waiting_in(double wall_ms, double cpu_ms)
{
    return fmax(log((wall_ms + CLOCK_NOISE_MS) / (cpu_ms + CLOCK_NOISE_MS)), 0);
}

/* Smooth normals and the like are made for the first view that needs them, but once a scene. So
 * what the first view takes beyond the second belongs to the build. */
static bool build_for_view(const zp_renderer *renderer, zp_measurement *result, zp_error *error)
{
    double took[2] = {0, 0};
    bool ok = true;
    for (size_t i = 0; ok && i < ZP_COUNT_OF(took); i++) {
        const double start = zp_now_ms();
        zp_view view;
        ok = zp_renderer_begin_view(renderer, &result->view, ZP_VIEW_PICTURE, &view, error);
        zp_view_free(&view);
        took[i] = zp_now_ms() - start;
    }
    result->build = zp_renderer_stats(renderer);
    const double first_view_ms = fmax(took[0] - took[1], 0);
    result->build.build_ms += first_view_ms;
    result->setup_ms = result->build.build_ms;
    if (zp_has_build_step(result->backend)) {
        const zp_shared_planes *ties = result->backend->compares_depths
                                           ? zp_scene_shared_planes(renderer->scene, 1, NULL)
                                           : NULL;
        result->setup_ms = first_view_ms + (ties ? ties->cost.ms : 0);
    }
    return ok;
}

/* From 0 to 1. */
static double share_done(const zp_measure_desc *desc, size_t frames, double spent_ms)
{
    if (desc->frames > 0)
        return (double)frames / desc->frames;
    const double budget_ms = desc->budget_ms > 0 ? desc->budget_ms : DEFAULT_BUDGET_MS;
    const double enough = fmax(spent_ms / budget_ms, (double)frames / MAX_FRAMES);
    return fmin(enough, (double)frames / FEWEST_FRAMES);
}

static bool draw_frames(const zp_renderer *renderer, const zp_measure_desc *desc,
                        const zp_view_desc *view, zp_image *image, frame_log *log, zp_error *error)
{
    zp_frame_stats stats;
    const zp_target target = {.image = image, .stats = &stats};
    for (int i = 0; i < ZP_WARM_UP_FRAMES; i++)
        if (!zp_renderer_draw(renderer, view, &target, error))
            return false;

    double spent_ms = 0, done = 0;
    do {
        if (!zp_report_progress(&desc->renderer.listener, "timing frames", done, error))
            return false;
        const double cpu_start = zp_cpu_ms();
        if (!zp_renderer_draw(renderer, view, &target, error))
            return false;
        const timed_frame frame = {stats, zp_cpu_ms() - cpu_start};
        if (!ZP_PUSH(*log, frame, error))
            return false;
        spent_ms += stats.frame_ms;
        done = share_done(desc, log->count, spent_ms);
    } while (done < 1);
    return true;
}

static int fastest_first(const void *left, const void *right)
{
    const timed_frame *a = left, *b = right;
    return ZP_COMPARE(a->stats.frame_ms, b->stats.frame_ms);
}

static double uncertainty_of(const zp_spread *wall_ms, double cpu_ms)
{
    const double spread = log((wall_ms->upper_quartile + CLOCK_NOISE_MS) /
                              (wall_ms->lower_quartile + CLOCK_NOISE_MS));
    return fmax(spread + waiting_in(wall_ms->median, cpu_ms), LEAST_UNCERTAINTY);
}

/* The stages are those of the middle frame, or the mean of the middle two, so that they add up. */
static bool summarize(frame_log *log, zp_measurement *result, zp_error *error)
{
    double *times = zp_alloc(log->count, sizeof *times, error);
    if (!times)
        return false;
    for (size_t i = 0; i < log->count; i++)
        times[i] = log->items[i].stats.frame_ms;
    result->frames = (int)log->count;
    result->frame_ms = zp_spread_of(times, log->count);
    for (size_t i = 0; i < log->count; i++)
        times[i] = log->items[i].cpu_ms;
    const double cpu_ms = zp_spread_of(times, log->count).median;
    free(times);
    result->frame_uncertainty =
        log->count < FEWEST_FRAMES ? INFINITY : uncertainty_of(&result->frame_ms, cpu_ms);

    qsort(log->items, log->count, sizeof *log->items, fastest_first);
    const zp_frame_stats *low = &log->items[(log->count - 1) / 2].stats,
                         *high = &log->items[log->count / 2].stats;
    result->frame = *low;
    result->frame.frame_ms = result->frame_ms.median;
    result->frame.transform_ms = (low->transform_ms + high->transform_ms) / 2;
    result->frame.order_ms = (low->order_ms + high->order_ms) / 2;
    result->frame.fill_ms = (low->fill_ms + high->fill_ms) / 2;
    result->build.fragments += (size_t)low->newell.cuts;
    result->cairo_ms = result->backend->order ? result->frame.fill_ms : 0;
    return true;
}

/* Returns the renderer that it has timed. */
static zp_renderer *time_renderer(const zp_scene *scene, const zp_measure_desc *desc,
                                  zp_measurement *result, zp_error *error)
{
    zp_image *image = zp_image_create(result->view.width, result->view.height, error);
    if (!image)
        return NULL;
    memset(image->pixels, 0xff, image->stride * (size_t)image->height * sizeof *image->pixels);
    result->earlier_peak_bytes = zp_peak_bytes();
    const size_t base_bytes = zp_reset_peak_bytes();

    frame_log log = {0};
    const double start = zp_now_ms(), cpu_start = zp_cpu_ms();
    zp_renderer *renderer = zp_renderer_create(scene, &desc->renderer, error);
    result->build_uncertainty =
        ONE_TIMING_UNCERTAINTY + waiting_in(zp_now_ms() - start, zp_cpu_ms() - cpu_start);
    const bool ok = renderer && build_for_view(renderer, result, error) &&
                    draw_frames(renderer, desc, &result->view, image, &log, error) &&
                    summarize(&log, result, error);
    if (base_bytes > 0) {
        const size_t peak_bytes = zp_peak_bytes();
        result->peak_bytes = ZP_MAX(peak_bytes, base_bytes);
        result->backend_bytes = result->peak_bytes - base_bytes;
    }
    free(log.items);
    zp_image_destroy(image);
    if (ok)
        return renderer;
    zp_renderer_destroy(renderer);
    return NULL;
}

static bool judge(const zp_renderer *renderer, zp_measurement *result, zp_error *error)
{
    const zp_compare_desc desc = {.renderers = &renderer,
                                  .renderer_count = 1,
                                  .view = result->view,
                                  .counts_only = true,
                                  .skip_causes = true};
    zp_comparison *comparison = zp_compare(&desc, error);
    if (!comparison)
        return false;
    result->judged = true;
    result->covered_pixels = comparison->covered_pixels;
    result->wrong_pixels = comparison->verdicts[0].wrong_pixels;
    zp_comparison_destroy(comparison);
    return true;
}

/* A count that is past a limit stays unknown, and costs none of the times. */
static bool count_pixels(const zp_renderer *renderer, zp_measurement *result, zp_error *error)
{
    if (!judge(renderer, result, error) && !is_refusal(error))
        return false;
    result->overdraw_sampled = renderer->scene->polygons.count > ZP_MAX_POLYGONS_COUNTED;
    return (result->overdraw_sampled ? zp_sample_overdraw : zp_count_overdraw)(
               renderer, &result->view, &result->overdraw, error) ||
           is_refusal(error);
}

static bool describe(const zp_scene *scene, const zp_measure_desc *desc, zp_measurement *result,
                     zp_error *error)
{
    *result = (zp_measurement){
        .backend = desc->renderer.backend ? desc->renderer.backend : zp_backend_named("zbuffer"),
        .textbook = desc->renderer.textbook,
        .triangles = scene->triangle_count,
        .view = desc->view,
        .overdraw = NAN,
    };
    zp_view_desc *view = &result->view;
    if (view->samples == 0)
        view->samples = 1;
    if (desc->frames < 0)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "cannot time %d frames", desc->frames);
    if (!zp_view_resolve(scene, view, error))
        return false;
    view->threads = result->textbook ? 1 : zp_thread_count(view->threads);
    if (result->textbook || view->simd == ZP_SIMD_BEST)
        view->simd = result->textbook ? ZP_SIMD_OFF : zp_simd_best();
    return true;
}

bool zp_measure(zp_scene *scene, const zp_measure_desc *desc, zp_measurement *result,
                zp_error *error)
{
    if (!ZP_GIVEN(scene, error) || !ZP_GIVEN(desc, error) || !describe(scene, desc, result, error))
        return false;
    zp_tables_forget(scene);

    const zp_measurement untimed = *result;
    zp_error cause = {0};
    zp_renderer *renderer = time_renderer(scene, desc, result, &cause);
    if (!renderer && is_refusal(&cause)) {
        const size_t earlier_peak_bytes = result->earlier_peak_bytes;
        *result = untimed;
        result->earlier_peak_bytes = earlier_peak_bytes;
        result->refusal = cause;
        return true;
    }
    const bool ok = renderer && (desc->times_only || result->backend->hides_nothing ||
                                 count_pixels(renderer, result, &cause));
    zp_renderer_destroy(renderer);
    return ok || ZP_FAIL(error, cause.status, "%s", cause.message);
}
