/* What the threads of one BSP build share, and what each keeps to itself: memory, the fragment
 * budget, progress and failure. */
#ifndef ZP_FAST_BSP_JOB_H
#define ZP_FAST_BSP_JOB_H

#include <stdatomic.h>

#include "algorithms/algorithms.h"

enum { ZP_BSP_BATCH_SIZE = 255 }; /* with its header, a batch fills a power of two */

/* Threads number the vertices that they make a batch at a time. The numbers depend on timing, so
 * nothing in the finished tree may depend on them. */
typedef struct zp_bsp_batch {
    struct zp_bsp_batch *previous;
    uint32_t first_vertex, count;
    zp_split_vertex vertices[ZP_BSP_BATCH_SIZE];
} zp_bsp_batch;

typedef struct zp_bsp_worker {
    _Alignas(64) struct zp_bsp_job *job;
    zp_pool scratch; /* fragments and lists */
    zp_pool lasting; /* build nodes, outlines and batches */
    zp_bsp_batch *batch;
    size_t node_count, outline_words;
    size_t splits, effort; /* these and `done` are since it last checked in */
    double done;
    zp_error error;
} zp_bsp_worker;

typedef struct zp_bsp_job {
    zp_bsp_source source;
    zp_splitter_rule rule;
    zp_bsp_worker *workers;
    int worker_count;

    _Alignas(64) atomic_size_t fragment_count, vertex_count;
    atomic_uint_least64_t done;
    _Alignas(64) atomic_bool failed;
    zp_error error; /* the first */
} zp_bsp_job;

/* Call zp_bsp_job_end afterwards, even if it fails. A failure is in the job's `error`. */
bool zp_bsp_job_begin(zp_bsp_job *job, const zp_scene *scene, const zp_renderer_desc *desc);
void zp_bsp_job_end(zp_bsp_job *job);

/* Stops the whole job with the worker's error. */
void zp_bsp_worker_fail(zp_bsp_worker *worker);

/* Adds its work to the job's totals. False if that is over the budget, or the listener cancels. */
bool zp_bsp_worker_check_in(zp_bsp_worker *worker);

bool zp_bsp_worker_add_vertex(zp_bsp_worker *worker, zp_split_vertex vertex, uint32_t *id);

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
