/* The tasks of parallel.h: a loop whose threads all serve one queue. */
#include <assert.h>
#include <pthread.h>
#include <string.h>

#include "core/base/parallel.h"

enum { MAX_WAITING = 256 };

typedef struct waiting_task {
    zp_task *run;
    _Alignas(max_align_t) char arguments[ZP_MAX_TASK_BYTES];
} waiting_task;

/* First in, first out: the oldest task is likely the largest. */
typedef struct zp_task_queue {
    waiting_task *ring;
    size_t added, begun, ended;
    void *context;
    pthread_mutex_t lock;
    pthread_cond_t changed;
} zp_task_queue;

static bool add(zp_task_queue *queue, zp_task *task, const void *arguments, size_t size)
{
    assert(size <= ZP_MAX_TASK_BYTES);
    pthread_mutex_lock(&queue->lock);
    const bool has_room = queue->added - queue->begun < MAX_WAITING;
    if (has_room) {
        waiting_task *slot = &queue->ring[queue->added++ % MAX_WAITING];
        slot->run = task;
        memcpy(slot->arguments, arguments, size);
    }
    pthread_mutex_unlock(&queue->lock);
    pthread_cond_signal(&queue->changed);
    return has_room;
}

void zp_spawn_task(const zp_task_thread *self, zp_task *task, const void *arguments, size_t size)
{
    if (!self->queue || !add(self->queue, task, arguments, size))
        task(self, arguments);
}

static bool serve(void *context, zp_share *share)
{
    zp_task_queue *queue = context;
    const zp_task_thread self = {share->thread, queue->context, queue};
    pthread_mutex_lock(&queue->lock);
    while (queue->ended < queue->added) {
        if (queue->begun == queue->added) {
            pthread_cond_wait(&queue->changed, &queue->lock);
            continue;
        }
        const waiting_task task = queue->ring[queue->begun++ % MAX_WAITING];
        pthread_mutex_unlock(&queue->lock);
        task.run(&self, task.arguments);
        pthread_mutex_lock(&queue->lock);
        queue->ended++;
    }
    pthread_mutex_unlock(&queue->lock);
    pthread_cond_broadcast(&queue->changed);
    return true;
}

void zp_run_tasks(int threads, void *context, zp_task *first, const void *arguments, size_t size)
{
    if (threads <= 1) {
        first(&(zp_task_thread){.context = context}, arguments);
        return;
    }
    waiting_task ring[MAX_WAITING];
    zp_task_queue queue = {.ring = ring,
                           .context = context,
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .changed = PTHREAD_COND_INITIALIZER};
    add(&queue, first, arguments, size);
    zp_parallel_for(threads, (size_t)threads, 1, serve, &queue, NULL);
    pthread_cond_destroy(&queue.changed);
    pthread_mutex_destroy(&queue.lock);
}
