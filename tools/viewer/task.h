/* Long work on a thread of its own, which its owner can watch, wait for or cancel. */
#ifndef ZPAINT_VIEWER_TASK_H
#define ZPAINT_VIEWER_TASK_H

#include <pthread.h>
#include <stdatomic.h>

#include <zpaint/base.h>

#include "core/base/system.h"

/* Start from {0}. Until it has ended, the owner leaves alone whatever the work uses. */
typedef struct task {
    pthread_t thread;
    void (*work)(void *);
    void *data;
    bool running, returned;
    atomic_bool cancelled; /* set it to ask the work to end soon */
    atomic_int percent;
} task;

bool task_start(task *self, void (*work)(void *), void *data, zp_error *error);
/* True if it was running, and has now ended. `wait_ms` may be 0 or INFINITY. */
bool task_ends_within(task *self, double wait_ms);

/* Through this the library reports progress, prints warnings and learns of a cancellation. */
zp_listener task_listener(task *self);

#endif
