#include "task.h"

#include <string.h>

#include "core/base/platform.h"
#include "core/base/system.h"
#include "terminal.h"

/* For the `returned` of every task. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t one_returned = PTHREAD_COND_INITIALIZER;

static void *run(void *data)
{
    task *own = data;
    own->work(own->data);
    pthread_mutex_lock(&lock);
    own->returned = true;
    pthread_cond_broadcast(&one_returned);
    pthread_mutex_unlock(&lock);
    return NULL;
}

bool task_start(task *own, void *(*work)(void *), void *data, zp_error *error)
{
    *own = (task){.work = work, .data = data};
    const int failure = pthread_create(&own->thread, NULL, run, own);
    own->running = failure == 0;
    return own->running ||
           ZP_FAIL(error, ZP_ERROR_MEMORY, "cannot start a thread: %s", strerror(failure));
}

bool task_ends_within(task *own, double wait_ms)
{
    if (!own->running)
        return false;
    const double deadline = zp_now_ms() + wait_ms;
    pthread_mutex_lock(&lock);
    while (!own->returned && zp_timed_wait(&one_returned, &lock, deadline - zp_now_ms()))
        continue;
    own->running = !own->returned;
    pthread_mutex_unlock(&lock);
    if (!own->running)
        pthread_join(own->thread, NULL);
    return !own->running;
}

void task_cancel(task *own)
{
    own->cancelled = true;
}

static bool hear_progress(void *user, const char *name, double done)
{
    (void)name;
    task *own = user;
    own->percent = (int)(100 * done);
    return !own->cancelled;
}

zp_listener task_listener(task *own)
{
    return (zp_listener){
        .progress = hear_progress, .warning = terminal_listener().warning, .user = own};
}
