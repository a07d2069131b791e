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
    task *self = data;
    self->work(self->data);
    pthread_mutex_lock(&lock);
    self->returned = true;
    pthread_cond_broadcast(&one_returned);
    pthread_mutex_unlock(&lock);
    return NULL;
}

bool task_start(task *self, void (*work)(void *), void *data, zp_error *error)
{
    *self = (task){.work = work, .data = data};
    const int failure = pthread_create(&self->thread, NULL, run, self);
    self->running = failure == 0;
    return self->running ||
           ZP_FAIL(error, ZP_ERROR_MEMORY, "cannot start a thread: %s", strerror(failure));
}

bool task_ends_within(task *self, double wait_ms)
{
    if (!self->running)
        return false;
    const double deadline = zp_now_ms() + wait_ms;
    pthread_mutex_lock(&lock);
    while (!self->returned && zp_timed_wait(&one_returned, &lock, deadline - zp_now_ms()))
        continue;
    self->running = !self->returned;
    pthread_mutex_unlock(&lock);
    if (!self->running)
        pthread_join(self->thread, NULL);
    return !self->running;
}

static bool on_progress(void *user, const char *name, double done)
{
    (void)name;
    task *self = user;
    self->percent = (int)(100 * done);
    return !self->cancelled;
}

zp_listener task_listener(task *self)
{
    return (zp_listener){
        .progress = on_progress, .warning = terminal_listener().warning, .user = self};
}
