/* What the threads of one BSP build share, and what each keeps to itself: memory, the fragment
 * budget, progress and failure. */
#ifndef ZP_FAST_BSP_JOB_H
#define ZP_FAST_BSP_JOB_H

#include <stdatomic.h>

#include <zpaint/render.h>

#include "core/scene/tables.h"
#include "fast/bsp/pool.h"

/* An edge as it was first made, by the scene or by a cut, however often it has been cut since. */
typedef struct zp_bsp_edge {
    uint32_t from, to; /* vertices */
} zp_bsp_edge;

/* A vertex made by a cut. */
typedef struct zp_bsp_point {
    zp_vec3 position;
    zp_bsp_edge edge; /* on which it lies */
} zp_bsp_point;

enum { ZP_BSP_BATCH_SIZE = 255 }; /* with its header, a batch fills a power of two */

/* Threads number their points a batch at a time, after the scene's own vertices. The numbers depend
 * on timing, so nothing in the finished tree may depend on them. */
typedef struct zp_bsp_batch {
    struct zp_bsp_batch *previous;
    uint32_t first_vertex, count;
    zp_bsp_point points[ZP_BSP_BATCH_SIZE];
} zp_bsp_batch;

typedef struct zp_bsp_worker {
    _Alignas(64) struct zp_bsp_job *job;
    zp_pool scratch; /* fragments and lists */
    zp_pool lasting; /* what the tree is laid out from */
    zp_bsp_batch *batch;
    size_t node_count;
    size_t cuts, effort; /* these and `done` are since it last checked in */
    double done;
    zp_error error;
} zp_bsp_worker;

typedef struct zp_bsp_job {
    const zp_scene *scene;
    const zp_shared_planes *shared;
    const zp_welds *welds;
    zp_plane *planes; /* for each polygon */
    size_t budget;
    const zp_listener *listener;
    const struct zp_tracer *tracer; /* or NULL */
    zp_bsp_worker *workers;
    int worker_count;

    _Alignas(64) atomic_size_t fragment_count, vertex_count;
    atomic_uint_least64_t done;
    _Alignas(64) atomic_bool failed;
    zp_error error; /* the first */
} zp_bsp_job;

/* Call zp_bsp_job_end afterwards, even if it fails. A failure of these functions is in `error`. */
bool zp_bsp_job_begin(zp_bsp_job *job, const zp_scene *scene, const zp_renderer_desc *desc);
void zp_bsp_job_end(zp_bsp_job *job);
void zp_bsp_job_drop_scratch(zp_bsp_job *job);

/* The shares done of the build's two stages: dividing space, and laying the tree out. */
bool zp_bsp_job_report(const zp_bsp_job *job, double divided, double laid_out, zp_error *error);
bool zp_bsp_job_allows(const zp_bsp_job *job, size_t fragment_count, zp_error *error);

/* The calling thread's. */
zp_bsp_worker *zp_bsp_job_worker(const zp_bsp_job *job);

/* Stops the whole job with the worker's error. */
void zp_bsp_worker_fail(zp_bsp_worker *worker);

/* Adds its work to the job's totals. False if that is over the budget, or the listener cancels. */
bool zp_bsp_worker_check_in(zp_bsp_worker *worker);

bool zp_bsp_worker_add_point(zp_bsp_worker *worker, zp_bsp_point point, uint32_t *vertex);

/* Notes that it has sorted `effort` fragments, and finished the share `done` of the tree. */
static inline bool zp_bsp_worker_advance(zp_bsp_worker *worker, size_t effort, double done)
{
    enum { EFFORT_BETWEEN_CHECKS = 1 << 15 };
    worker->effort += effort;
    worker->done += done;
    return worker->effort < EFFORT_BETWEEN_CHECKS || zp_bsp_worker_check_in(worker);
}

static inline bool zp_bsp_job_failed(const zp_bsp_job *job)
{
    return atomic_load_explicit(&job->failed, memory_order_relaxed);
}

#endif
