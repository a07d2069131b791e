/* The search for the worst view.
 *
 * A painter's error is no smooth hill. It climbs while two keys draw together, and drops to nothing
 * when they pass, so peaks stand on the edges of cliffs and have no slope to follow. After an even
 * grid, each round therefore scatters views round the best few so far, and more tightly each time.
 *
 * Rays judge the worst view. A painter's other views are measured against the z-buffer, which is
 * quicker; a back end that compares depths might share its faults.
 */
#include "analysis/sweep.h"
#include "analysis/compare/causes.h"
#include "analysis/compare/judge.h"
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/base/system.h"
#include "core/view/orbit.h"

enum { FEWEST_VIEWS = 600, MAX_VIEWS = 6000, VIEW_LIMIT = 1000000, MAX_PEAKS = 64 };
enum { FEW_PIXELS = 100 };

#define POLYGON_BUDGET 1e8 /* in all the views of a default sweep together */
#define GRID_SHARE 0.5
#define HIGHEST_ELEVATION 89.99 /* the camera's up must not point at the eye */

/* `reach` is in grid steps, and `share` is of the views that refine. */
static const struct round {
    double reach, share;
    size_t views_a_peak;
} rounds[] = {{1.5, 0.26, 8}, {1.0, 0.2, 10},  {0.6, 0.16, 12},  {0.35, 0.12, 14},
              {0.2, 0.1, 18}, {0.1, 0.08, 24}, {0.04, 0.05, 32}, {0.01, 0.03, 48}};

/* One thread's memory, kept from view to view. */
typedef struct view_buffers {
    zp_truth truth;
    zp_target drawn;
} view_buffers;

typedef struct job {
    const zp_sweep_desc *desc;
    zp_sweep *sweep;
    size_t planned, measured;
    int threads;
    view_buffers *buffers;
    zp_random random;
} job;

static bool allocate_buffers(view_buffers *self, const zp_view_desc *view, zp_error *error)
{
    self->drawn.polygons = zp_alloc(zp_pixel_count(view), sizeof *self->drawn.polygons, error);
    if (self->truth.layers)
        self->drawn.layers = zp_layers_create(view->width, view->height, error);
    return self->drawn.polygons && (self->drawn.layers || !self->truth.layers);
}

static void free_buffers(view_buffers *self)
{
    zp_truth_free(&self->truth);
    free(self->drawn.polygons);
    zp_layers_destroy(self->drawn.layers);
}

static bool measure(const job *work, view_buffers *self, zp_sweep_view *result, zp_error *error)
{
    const zp_renderer *renderer = work->desc->renderer;
    zp_view_desc view = zp_orbit_view(&work->sweep->orbit, result->bearing);
    view.threads = 1;
    if (!zp_truth_find(&self->truth, zp_renderer_scene(renderer), &view, error) ||
        (!self->drawn.polygons && !allocate_buffers(self, &view, error)) ||
        !zp_renderer_draw(renderer, &view, &self->drawn, error))
        return false;
    zp_verdict verdict = {.renderer = renderer,
                          .backend = zp_renderer_backend(renderer),
                          .shown = self->drawn.polygons};
    if (!zp_find_mistakes(&self->truth, self->drawn.layers, &verdict, error))
        return false;
    /* Where few are wrong, those along edges could decide whether any is. */
    if (self->truth.draft && !self->truth.layers && work->measured == 0 &&
        verdict.wrong_pixels > 0 && verdict.wrong_pixels <= FEW_PIXELS) {
        zp_truth strict = self->truth;
        strict.draft = false;
        if (!zp_find_mistakes(&strict, NULL, &verdict, error))
            return false;
    }
    result->wrong_pixels = verdict.wrong_pixels;
    result->covered_pixels = zp_truth_covered_pixels(&self->truth);
    return true;
}

static void find_worst(zp_sweep *sweep)
{
    sweep->worst = 0;
    for (size_t i = 0; i < sweep->view_count; i++)
        if (sweep->views[i].wrong_pixels > sweep->views[sweep->worst].wrong_pixels)
            sweep->worst = i;
}

/* If rays find fewer wrong pixels than the draft did, another view may become the worst. */
static bool judge_worst_by_rays(const job *work, zp_error *error)
{
    zp_sweep *sweep = work->sweep;
    view_buffers self = {0};
    bool *judged = zp_alloc_zeroed(sweep->view_count, sizeof *judged, error);
    bool ok = judged != NULL;
    for (find_worst(sweep); ok && !judged[sweep->worst]; find_worst(sweep)) {
        judged[sweep->worst] = true;
        ok = measure(work, &self, &sweep->views[sweep->worst], error);
    }
    free(judged);
    free_buffers(&self);
    return ok;
}

typedef struct new_views {
    const job *work;
    atomic_size_t measured;
} new_views;

static bool measure_share(void *context, zp_share *share)
{
    new_views *views = context;
    const job *work = views->work;
    for (size_t i; zp_next_item(share, &i);) {
        if (!measure(work, &work->buffers[share->thread], &work->sweep->views[work->measured + i],
                     share->error))
            return false;
        const double done = (double)views->measured++ / (double)work->planned;
        if (share->thread == 0 &&
            !zp_report_progress(&work->desc->listener, "sweeping the views", done, share->error))
            return false;
    }
    return true;
}

/* Whole views are shared among the threads, so that none waits for another within a frame. */
static bool measure_new_views(job *work, zp_error *error)
{
    const bool ok = zp_parallel_for(work->threads, work->sweep->view_count - work->measured, 1,
                                    measure_share, &(new_views){work, work->measured}, error);
    work->measured = work->sweep->view_count;
    return ok;
}

static double row_elevation(const zp_sweep *sweep, size_t row)
{
    return -90 + 180 * ((double)row + 0.5) / (double)sweep->row_count;
}

/* Cells are about square, so a sphere with n rows has 4 n^2 / pi of them. */
static bool plan_grid(zp_sweep *sweep, size_t views, zp_error *error)
{
    const double rows = fmax(1, round(sqrt(GRID_SHARE * (double)views * M_PI / 4)));
    sweep->row_count = (size_t)rows;
    sweep->row_starts = zp_alloc_zeroed(sweep->row_count + 1, sizeof *sweep->row_starts, error);
    if (!sweep->row_starts)
        return false;
    for (size_t row = 0; row < sweep->row_count; row++) {
        sweep->grid_count += (size_t)round(2 * rows * cos(zp_radians(row_elevation(sweep, row))));
        sweep->row_starts[row + 1] = sweep->grid_count;
    }
    sweep->views = zp_alloc_zeroed(ZP_MAX(views, sweep->grid_count), sizeof *sweep->views, error);
    for (size_t row = 0; sweep->views && row < sweep->row_count; row++) {
        const size_t count = sweep->row_starts[row + 1] - sweep->row_starts[row];
        for (size_t i = 0; i < count; i++)
            sweep->views[sweep->view_count++].bearing = (zp_bearing){
                -180 + 360 * ((double)i + 0.5) / (double)count, row_elevation(sweep, row)};
    }
    return sweep->views != NULL;
}

static size_t step_of(double share, size_t steps)
{
    return (size_t)ZP_CLAMP(share * (double)steps, 0, (double)steps - 1);
}

const zp_sweep_view *zp_sweep_cell(const zp_sweep *sweep, zp_bearing bearing)
{
    const size_t *row =
        &sweep->row_starts[step_of((bearing.elevation + 90) / 180, sweep->row_count)];
    const double turns = (bearing.azimuth + 180) / 360;
    return &sweep->views[row[0] + step_of(turns - floor(turns), row[1] - row[0])];
}

static bool is_near_any(zp_vec3 direction, const zp_vec3 *peaks, size_t count, double reach)
{
    for (size_t i = 0; i < count; i++)
        if (zp_length(zp_sub(direction, peaks[i])) < reach)
            return true;
    return false;
}

/* The worst views that are at least `reach` apart. Returns how many there are. */
static size_t find_peaks(const zp_sweep *sweep, double reach, zp_vec3 *peaks, size_t most)
{
    for (size_t count = 0; count < most; count++) {
        size_t highest = 0;
        for (size_t i = 0; i < sweep->view_count; i++) {
            if (sweep->views[i].wrong_pixels <= highest)
                continue;
            const zp_vec3 direction = zp_bearing_direction(sweep->views[i].bearing);
            if (!is_near_any(direction, peaks, count, reach)) {
                highest = sweep->views[i].wrong_pixels;
                peaks[count] = direction;
            }
        }
        if (highest == 0)
            return count;
    }
    return most;
}

/* A sunflower's spiral covers a disc evenly with any number of points. */
static void scatter(job *work, zp_vec3 peak, double reach, size_t count)
{
    const double golden_angle = M_PI * (3 - sqrt(5));
    const double phase = zp_random_between(&work->random, 0, 2 * M_PI);
    const zp_vec3 east = zp_unit(zp_cross((zp_vec3){0, 0, 1}, peak)), north = zp_cross(peak, east);
    for (size_t i = 0; i < count; i++) {
        const double radius = reach * sqrt(((double)i + 0.5) / (double)count);
        const double angle = phase + golden_angle * (double)i;
        zp_bearing bearing = zp_direction_bearing(zp_add_scaled(
            zp_add_scaled(peak, east, radius * cos(angle)), north, radius * sin(angle)));
        bearing.elevation = ZP_CLAMP(bearing.elevation, -HIGHEST_ELEVATION, HIGHEST_ELEVATION);
        work->sweep->views[work->sweep->view_count++].bearing = bearing;
    }
}

static void plan_round(job *work, const struct round *next)
{
    const zp_sweep *sweep = work->sweep;
    const size_t views = (size_t)(next->share * (double)(work->planned - sweep->grid_count));
    const double reach = next->reach * M_PI / (double)sweep->row_count;
    zp_vec3 peaks[MAX_PEAKS];
    const size_t count =
        find_peaks(sweep, reach, peaks, ZP_CLAMP(views / next->views_a_peak, 1, MAX_PEAKS));
    for (size_t i = 0; i < count; i++)
        scatter(work, peaks[i], reach, views / count);
}

static bool search(job *work, zp_error *error)
{
    if (!plan_grid(work->sweep, work->planned, error))
        return false;
    work->planned = ZP_MAX(work->planned, work->sweep->grid_count);
    for (int i = 0; i < work->threads; i++)
        work->buffers[i].truth.draft =
            !zp_decides_by_depth(zp_renderer_backend(work->desc->renderer));
    bool ok = measure_new_views(work, error);
    for (size_t i = 0; ok && i < ZP_COUNT_OF(rounds); i++) {
        plan_round(work, &rounds[i]);
        ok = measure_new_views(work, error);
    }
    return ok && judge_worst_by_rays(work, error);
}

static bool run(const zp_sweep_desc *desc, zp_sweep *sweep, zp_error *error)
{
    const zp_scene *scene = zp_renderer_scene(desc->renderer);
    const zp_backend *backend = zp_renderer_backend(desc->renderer);
    if (backend->hides_nothing)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "%s hides nothing, so it has no worst view",
                       backend->name);
    if (desc->views > VIEW_LIMIT)
        return ZP_FAIL(error, ZP_ERROR_LIMIT, "a sweep has at most %d views", VIEW_LIMIT);
    const double affordable = POLYGON_BUDGET / ((double)scene->polygons.count + 1);
    job work = {.desc = desc,
                .sweep = sweep,
                .planned = desc->views ? desc->views
                                       : (size_t)ZP_CLAMP(affordable, FEWEST_VIEWS, MAX_VIEWS),
                .threads = zp_thread_count(desc->view.threads)};
    work.buffers = zp_alloc_zeroed((size_t)work.threads, sizeof *work.buffers, error);
    const bool ok = work.buffers && zp_orbit_all_round(scene, &desc->view, &sweep->orbit, error) &&
                    zp_scene_shared_planes(scene, work.threads, error) && search(&work, error);
    for (int i = 0; work.buffers && i < work.threads; i++)
        free_buffers(&work.buffers[i]);
    free(work.buffers);
    return ok;
}

zp_sweep *zp_sweep_run(const zp_sweep_desc *desc, zp_error *error)
{
    if (!ZP_GIVEN(desc, error) || !ZP_GIVEN(desc->renderer, error))
        return NULL;
    zp_sweep *sweep = zp_alloc_zeroed(1, sizeof *sweep, error);
    if (sweep && run(desc, sweep, error))
        return sweep;
    zp_sweep_destroy(sweep);
    return NULL;
}

void zp_sweep_destroy(zp_sweep *sweep)
{
    if (!sweep)
        return;
    free(sweep->views);
    free(sweep->row_starts);
    free(sweep);
}
