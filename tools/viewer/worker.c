#include "worker.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "controls.h"
#include "core/base/platform.h"
#include "screen.h"

typedef ZP_ARRAY(input) input_queue;

struct worker {
    viewer *state;
    void (*announce)(void);
    task thread;
    screen screens[2];
    size_t hidden; /* the screen that is drawn next */

    pthread_mutex_t input_lock; /* for the next three */
    pthread_cond_t woken;
    input_queue queue;
    bool stopping;

    pthread_mutex_t frame_lock;
    finished_frame frame;
};

/* Only where a drag or a resize has got to matters, not the way there. */
static bool replaces_last(const input_queue *queue, const input *event)
{
    return (event->kind == INPUT_MOVE || event->kind == INPUT_RESIZE) && queue->count > 0 &&
           queue->items[queue->count - 1].kind == event->kind;
}

void worker_send(worker *own, input event)
{
    if (event.path) {
        event.path = strdup(event.path);
        if (!event.path)
            return;
    }
    pthread_mutex_lock(&own->input_lock);
    own->queue.count -= replaces_last(&own->queue, &event);
    if (!ZP_PUSH(own->queue, event, NULL))
        free(event.path);
    pthread_cond_signal(&own->woken);
    pthread_mutex_unlock(&own->input_lock);
}

/* Sleeps until there is input, or for `wait_ms`. False once it is to stop. */
static bool take_input(worker *own, double wait_ms)
{
    pthread_mutex_lock(&own->input_lock);
    if (own->queue.count == 0 && !own->stopping)
        zp_timed_wait(&own->woken, &own->input_lock, wait_ms);
    const input_queue taken = own->queue;
    const bool goes_on = !own->stopping;
    own->queue = (input_queue){0};
    pthread_mutex_unlock(&own->input_lock);

    for (size_t i = 0; i < taken.count; i++) {
        handle_input(own->state, &taken.items[i]);
        free(taken.items[i].path);
    }
    free(taken.items);
    return goes_on;
}

static void publish(worker *own)
{
    viewer *state = own->state;
    screen *drawn = &own->screens[own->hidden];
    zp_error error;
    if (!draw_screen(drawn, state, &error)) {
        viewer_complain(state, &error);
        return;
    }
    pthread_mutex_lock(&own->frame_lock);
    own->frame.image = drawn->image;
    zp_string_clear(&own->frame.title);
    zp_string_append(&own->frame.title, "%s", zp_string_text(&state->title));
    if (state->copied) {
        free(own->frame.copied);
        own->frame.copied = state->copied;
        state->copied = NULL;
    }
    pthread_mutex_unlock(&own->frame_lock);
    own->hidden = 1 - own->hidden;
    own->announce();
}

static void *work(void *data)
{
    worker *own = data;
    for (double wait_ms = INFINITY; take_input(own, wait_ms);) {
        wait_ms = viewer_update(own->state);
        if (own->state->stale != FRESH)
            publish(own);
        release_scratch_texts();
    }
    release_scratch_texts();
    return NULL;
}

worker *worker_start(viewer *state, void (*announce)(void), zp_error *error)
{
    worker *own = zp_alloc(1, sizeof *own, error);
    if (!own)
        return NULL;
    *own = (worker){.state = state,
                    .announce = announce,
                    .woken = PTHREAD_COND_INITIALIZER,
                    .input_lock = PTHREAD_MUTEX_INITIALIZER,
                    .frame_lock = PTHREAD_MUTEX_INITIALIZER};
    if (task_start(&own->thread, work, own, error))
        return own;
    worker_stop(own);
    return NULL;
}

void worker_stop(worker *own)
{
    pthread_mutex_lock(&own->input_lock);
    own->stopping = true;
    pthread_cond_signal(&own->woken);
    pthread_mutex_unlock(&own->input_lock);
    task_ends_within(&own->thread, INFINITY);

    pthread_cond_destroy(&own->woken);
    zp_image_destroy(own->screens[0].image);
    zp_image_destroy(own->screens[1].image);
    zp_string_clear(&own->frame.title);
    free(own->frame.copied);
    free(own);
}

const finished_frame *worker_borrow_frame(worker *own)
{
    pthread_mutex_lock(&own->frame_lock);
    return &own->frame;
}

void worker_return_frame(worker *own)
{
    free(own->frame.copied);
    own->frame.copied = NULL;
    pthread_mutex_unlock(&own->frame_lock);
}
