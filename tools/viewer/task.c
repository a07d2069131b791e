#include "task.h"

#include <math.h>
#include <string.h>
#include <time.h>

#include "terminal.h"

bool task_start(task *own, void *(*work)(void *), void *data, zp_error *error)
{
    own->cancelled = false;
    own->percent = 0;
    const int failure = pthread_create(&own->thread, NULL, work, data);
    own->running = failure == 0;
    return own->running ||
           ZP_FAIL(error, ZP_ERROR_MEMORY, "cannot start a thread: %s", strerror(failure));
}

struct timespec time_after(clockid_t clock, double wait_ms)
{
    enum { NANOSECONDS = 1000000000 };
    struct timespec now;
    clock_gettime(clock, &now);
    const long long sum = now.tv_nsec + llround(wait_ms * 1e6);
    return (struct timespec){now.tv_sec + (time_t)(sum / NANOSECONDS), (long)(sum % NANOSECONDS)};
}

bool task_ends_within(task *own, double wait_ms)
{
    if (!own->running)
        return false;
    if (isinf(wait_ms)) {
        own->running = pthread_join(own->thread, NULL) != 0;
    } else {
        const struct timespec limit = time_after(CLOCK_REALTIME, wait_ms);
        own->running = pthread_timedjoin_np(own->thread, NULL, &limit) != 0;
    }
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
