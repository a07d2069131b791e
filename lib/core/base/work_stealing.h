/* Work stealing in a parallel region: each thread takes its own numbered jobs first, and then the
 * others'. So a part of the picture goes to the same core, and its cache, in frame after frame. */
#ifndef ZP_CORE_BASE_WORK_STEALING_H
#define ZP_CORE_BASE_WORK_STEALING_H

#include <omp.h>
#include <stdatomic.h>
#include <stdbool.h>

enum { ZP_MAX_QUEUES = 64 };

/* Start from {.count = jobs, .chunk = at least 1}. */
typedef struct zp_job_queues {
    struct {
        _Alignas(64) atomic_int taken;
    } queues[ZP_MAX_QUEUES];
    int count;
    int chunk; /* jobs in a row that one thread gets; cores fight over neighbouring memory */
} zp_job_queues;

/* Each thread starts `emptied` at 0. False when no job is left. */
static inline bool zp_take_job(zp_job_queues *jobs, int *emptied, int *job)
{
    const int queues =
        omp_get_num_threads() < ZP_MAX_QUEUES ? omp_get_num_threads() : ZP_MAX_QUEUES;
    for (; *emptied < queues; ++*emptied) {
        const int queue = (omp_get_thread_num() + *emptied) % queues;
        const int taken =
            atomic_fetch_add_explicit(&jobs->queues[queue].taken, 1, memory_order_relaxed);
        *job = (taken / jobs->chunk * queues + queue) * jobs->chunk + taken % jobs->chunk;
        if (*job < jobs->count)
            return true;
    }
    return false;
}

#endif
