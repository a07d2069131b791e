#include "fast/bsp/job.h"

#include <omp.h>

#include "core/base/system.h"

enum {
    BASE_BUDGET = 6000000,
    BUDGET_PER_POLYGON = 12,
    LARGEST_BUDGET = 500000000, /* keeps the numbers of vertices and nodes within 32 bits */
    FEWEST_POLYGONS_FOR_THREADS = 256,
};

static const double progress_unit = 0x1p-48;

static size_t budget_for(const zp_scene *scene, size_t wanted)
{
    const uint64_t usual = BASE_BUDGET + BUDGET_PER_POLYGON * (uint64_t)scene->polygons.count;
    const uint64_t budget = wanted ? wanted : usual;
    return (size_t)ZP_MIN(budget, LARGEST_BUDGET);
}

static bool create_workers(zp_bsp_job *job, int count)
{
    job->workers = zp_alloc_aligned((size_t)count, sizeof *job->workers, &job->error);
    if (!job->workers)
        return false;
    job->worker_count = count;
    for (int i = 0; i < count; i++)
        job->workers[i] = (zp_bsp_worker){.job = job};
    return true;
}

bool zp_bsp_job_begin(zp_bsp_job *job, const zp_scene *scene, const zp_renderer_desc *desc)
{
    const size_t count = scene->polygons.count;
    *job = (zp_bsp_job){
        .scene = scene,
        .budget = budget_for(scene, desc->fragment_budget),
        .listener = &desc->listener,
        .fragment_count = count,
        .vertex_count = scene->positions.count,
    };
    zp_error *error = &job->error;
    if (!zp_bsp_job_allows(job, count, error) || !zp_bsp_job_report(job, 0, 0, error))
        return false;

    job->shared = zp_scene_shared_planes(scene, desc->threads, error);
    job->welds = job->shared ? zp_scene_welds(scene, desc->threads, error) : NULL;
    job->planes = job->welds ? zp_alloc(count, sizeof *job->planes, error) : NULL;
    return job->planes &&
           create_workers(job,
                          count < FEWEST_POLYGONS_FOR_THREADS ? 1 : zp_thread_count(desc->threads));
}

void zp_bsp_job_drop_scratch(zp_bsp_job *job)
{
    for (int i = 0; i < job->worker_count; i++)
        zp_pool_free(&job->workers[i].scratch);
}

void zp_bsp_job_end(zp_bsp_job *job)
{
    zp_bsp_job_drop_scratch(job);
    for (int i = 0; i < job->worker_count; i++)
        zp_pool_free(&job->workers[i].lasting);
    free(job->workers);
    free(job->planes);
}

bool zp_bsp_job_report(const zp_bsp_job *job, double divided, double laid_out, zp_error *error)
{
    const double done = 0.75 * ZP_MIN(divided, 1) + 0.25 * ZP_MIN(laid_out, 1);
    return zp_report_progress(job->listener, "building the BSP tree", done, error);
}

bool zp_bsp_job_allows(const zp_bsp_job *job, size_t fragment_count, zp_error *error)
{
    return fragment_count <= job->budget ||
           ZP_FAIL(
               error, ZP_ERROR_LIMIT,
               "the BSP tree of these %zu polygons needs more than its budget of %zu fragments; "
               "use the zbuffer back end, which cuts nothing, or raise the fragment budget",
               job->scene->polygons.count, job->budget);
}

zp_bsp_worker *zp_bsp_job_worker(const zp_bsp_job *job)
{
    return &job->workers[omp_get_thread_num()];
}

void zp_bsp_worker_fail(zp_bsp_worker *worker)
{
    if (!atomic_exchange(&worker->job->failed, true))
        worker->job->error = worker->error;
}

/* The count of fragments only grows, so the budget is passed at some check-in exactly when the
 * whole tree would pass it, whatever the timing. */
bool zp_bsp_worker_check_in(zp_bsp_worker *worker)
{
    zp_bsp_job *job = worker->job;
    const uint64_t units = (uint64_t)(worker->done / progress_unit);
    const size_t fragments = atomic_fetch_add(&job->fragment_count, worker->cuts) + worker->cuts;
    const double built = (double)(atomic_fetch_add(&job->done, units) + units) * progress_unit;
    worker->cuts = worker->effort = 0;
    worker->done = 0;
    if (!zp_bsp_job_allows(job, fragments, &worker->error))
        return false;

    /* The build ends when the tree is whole or the budget is spent, whichever is nearer. */
    const double spent = (double)(fragments - job->scene->polygons.count) / (double)job->budget;
    const bool is_callers_thread = worker == job->workers;
    return !is_callers_thread || zp_bsp_job_report(job, ZP_MAX(built, spent), 0, &worker->error);
}

bool zp_bsp_worker_add_point(zp_bsp_worker *worker, zp_bsp_point point, uint32_t *vertex)
{
    zp_bsp_batch *batch = worker->batch;
    if (!batch || batch->count == ZP_BSP_BATCH_SIZE) {
        const size_t first = atomic_fetch_add(&worker->job->vertex_count, ZP_BSP_BATCH_SIZE);
        if (first >= ZP_NONE - ZP_BSP_BATCH_SIZE)
            return ZP_FAIL(&worker->error, ZP_ERROR_LIMIT,
                           "the BSP tree's fragments have too many vertices; use zbuffer");
        batch = zp_pool_take(&worker->lasting, sizeof *batch, &worker->error);
        if (!batch)
            return false;
        batch->previous = worker->batch;
        batch->first_vertex = (uint32_t)first;
        batch->count = 0;
        worker->batch = batch;
    }
    *vertex = batch->first_vertex + batch->count;
    batch->points[batch->count++] = point;
    return true;
}
