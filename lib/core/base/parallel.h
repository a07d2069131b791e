/* All sharing of work among threads.
 *
 * The calling thread works too, and waits only for items that another thread has begun. So a helper
 * that gets no core, or cannot be started, costs next to nothing. With one thread none starts. */
#ifndef ZP_CORE_BASE_PARALLEL_H
#define ZP_CORE_BASE_PARALLEL_H

#include <stdatomic.h>

#include <zpaint/base.h>

enum {
    ZP_ITEMS_A_CHUNK = 1024, /* where an item takes some nanoseconds */
    ZP_ROWS_A_CHUNK = 8,     /* of a picture */
};

/* One thread's part in a loop. */
typedef struct zp_share {
    int thread;       /* less than the loop's `threads`; 0 is the caller */
    zp_error *error;  /* this thread's own */
    size_t next, end; /* the chunk in hand */
    struct zp_loop *loop;
} zp_share;

/* Runs at most once on each thread, so its local variables can serve many items:
 *
 *     for (size_t i; zp_next_item(share, &i);)
 *         ...
 *
 * False, with the cause in `share->error`, stops the loop. */
typedef bool zp_loop_body(void *context, zp_share *share);

/* Hands out items 0 up to `count`, `chunk` at a time. A chunk should take at least some
 * microseconds. Loops may be nested. False if a body failed. */
bool zp_parallel_for(int threads, size_t count, size_t chunk, zp_loop_body *body, void *context,
                     zp_error *error);

/* For a body that works on `next` up to `end` at once. It starts with a chunk in hand. */
bool zp_take_chunk(zp_share *share);

static inline bool zp_next_item(zp_share *share, size_t *item)
{
    if (share->next == share->end && !zp_take_chunk(share))
        return false;
    *item = share->next++;
    return true;
}

/* Tasks are for recursion, where the amount of work is not known at the start. */
enum { ZP_MAX_TASK_BYTES = 96 };

typedef struct zp_task_thread {
    int thread; /* as in zp_share */
    void *context;
    struct zp_task_queue *queue;
} zp_task_thread;

typedef void zp_task(const zp_task_thread *self, const void *arguments);

/* Runs `first`, and returns when all the tasks that stem from it have ended. */
void zp_run_tasks(int threads, void *context, zp_task *first, const void *arguments, size_t size);

/* Runs the task now, or later on any thread with a copy of its arguments. */
void zp_spawn_task(const zp_task_thread *self, zp_task *task, const void *arguments, size_t size);

#endif
