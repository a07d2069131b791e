/* Shares out numbered jobs in a parallel region. Each thread has its own jobs first, and then helps
 * the others. So a part of the picture goes to the same core, and its cache, in frame after frame.
 */
#ifndef ZP_CORE_BASE_TURNS_H
#define ZP_CORE_BASE_TURNS_H

#include <omp.h>
#include <stdatomic.h>
#include <stdbool.h>

enum { ZP_MAX_QUEUES = 64 };

/* Start from {.count = jobs, .run = at least 1}. */
typedef struct zp_turns {
    struct {
        _Alignas(64) atomic_int taken;
    } queues[ZP_MAX_QUEUES];
    int count;
    int run; /* jobs in a row that one thread gets; cores fight over neighbouring memory */
} zp_turns;

/* Each thread starts `emptied` at 0. False when no job is left. */
static inline bool zp_take_turn(zp_turns *turns, int *emptied, int *job)
{
    const int queues =
        omp_get_num_threads() < ZP_MAX_QUEUES ? omp_get_num_threads() : ZP_MAX_QUEUES;
    for (; *emptied < queues; ++*emptied) {
        const int queue = (omp_get_thread_num() + *emptied) % queues;
        const int turn =
            atomic_fetch_add_explicit(&turns->queues[queue].taken, 1, memory_order_relaxed);
        *job = (turn / turns->run * queues + queue) * turns->run + turn % turns->run;
        if (*job < turns->count)
            return true;
    }
    return false;
}

#endif
