#include "fast/bsp/job.h"

#include "core/base/system.h"

enum { FEWEST_POLYGONS_FOR_THREADS = 256 };

static const double progress_unit = 0x1p-48;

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
    *job = (zp_bsp_job){.fragment_count = count, .vertex_count = scene->positions.count};
    return zp_bsp_source_init(&job->source, scene, desc, &job->error) &&
           create_workers(job,
                          count < FEWEST_POLYGONS_FOR_THREADS ? 1 : zp_thread_count(desc->threads));
}

void zp_bsp_job_end(zp_bsp_job *job)
{
    for (int i = 0; i < job->worker_count; i++) {
        zp_pool_free(&job->workers[i].scratch);
        zp_pool_free(&job->workers[i].lasting);
    }
    free(job->workers);
    free(job->source.planes);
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
    const size_t fragments =
        atomic_fetch_add(&job->fragment_count, worker->splits) + worker->splits;
    const double built = (double)(atomic_fetch_add(&job->done, units) + units) * progress_unit;
    worker->splits = worker->effort = 0;
    worker->done = 0;
    if (!zp_bsp_check_budget(&job->source, fragments, &worker->error))
        return false;

    /* The build ends when the tree is whole or the budget is spent, whichever is nearer. */
    const double spent =
        (double)(fragments - job->source.scene->polygons.count) / (double)job->source.budget;
    const bool is_callers_thread = worker == job->workers;
    return !is_callers_thread ||
           zp_bsp_report(&job->source, ZP_MAX(built, spent), 0, &worker->error);
}

bool zp_bsp_worker_add_vertex(zp_bsp_worker *worker, zp_split_vertex vertex, uint32_t *id)
{
    zp_bsp_batch *batch = worker->batch;
    if (!batch || batch->count == ZP_BSP_BATCH_SIZE) {
        const size_t first = atomic_fetch_add(&worker->job->vertex_count, ZP_BSP_BATCH_SIZE);
        if (!zp_bsp_check_vertex_count(first + ZP_BSP_BATCH_SIZE, &worker->error))
            return false;
        batch = zp_pool_take(&worker->lasting, sizeof *batch, &worker->error);
        if (!batch)
            return false;
        batch->previous = worker->batch;
        batch->first_vertex = (uint32_t)first;
        batch->count = 0;
        worker->batch = batch;
    }
    *id = batch->first_vertex + batch->count;
    batch->vertices[batch->count++] = vertex;
    return true;
}
