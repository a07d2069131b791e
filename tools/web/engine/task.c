/* The viewer's tasks where there is only one thread. A page that is opened from a disk may share no
 * memory between workers, so the work is done while its owner waits for it. */
#include "task.h"

#include <math.h>

#include "calls.h"
#include "terminal.h"

/* A shorter wait is for a frame. Work that outlasts it is given up, to start again at the next. */
static const double long_wait_ms = 50;

static double deadline;
static bool is_overdue;

bool task_start(task *self, void (*work)(void *), void *data, zp_error *error)
{
    (void)error;
    *self = (task){.work = work, .data = data, .running = true};
    return true;
}

bool task_ends_within(task *self, double wait_ms)
{
    if (!self->running || (wait_ms <= 0 && !self->cancelled))
        return false;
    deadline = wait_ms < long_wait_ms ? zp_now_ms() + wait_ms : INFINITY;
    is_overdue = false;
    if (!self->cancelled)
        self->work(self->data);
    self->running = is_overdue;
    return !self->running;
}

static bool on_progress(void *user, const char *name, double done)
{
    is_overdue = zp_now_ms() > deadline;
    return !is_overdue && tell_progress(user, name, done);
}

zp_listener task_listener(task *self)
{
    return (zp_listener){
        .progress = on_progress, .warning = terminal_listener().warning, .user = self};
}
