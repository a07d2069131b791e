#include "worker.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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

void worker_send(worker *self, input event)
{
    if (event.path) {
        event.path = strdup(event.path);
        if (!event.path)
            return;
    }
    pthread_mutex_lock(&self->input_lock);
    /* Only where a drag or a resize has got to matters, not the way there. */
    if ((event.kind == INPUT_MOVE || event.kind == INPUT_RESIZE) && self->queue.count > 0)
        self->queue.count -= self->queue.items[self->queue.count - 1].kind == event.kind;
    if (!ZP_PUSH(self->queue, event, NULL))
        free(event.path);
    pthread_cond_signal(&self->woken);
    pthread_mutex_unlock(&self->input_lock);
}

/* Sleeps until there is input, or for `wait_ms`. False once it is to stop. */
static bool take_input(worker *self, double wait_ms)
{
    pthread_mutex_lock(&self->input_lock);
    if (self->queue.count == 0 && !self->stopping)
        zp_timed_wait(&self->woken, &self->input_lock, wait_ms);
    const input_queue taken = self->queue;
    const bool goes_on = !self->stopping;
    self->queue = (input_queue){0};
    pthread_mutex_unlock(&self->input_lock);

    for (size_t i = 0; i < taken.count; i++) {
        handle_input(self->state, &taken.items[i]);
        free(taken.items[i].path);
    }
    free(taken.items);
    return goes_on;
}

static void publish(worker *self)
{
    viewer *state = self->state;
    screen *drawn = &self->screens[self->hidden];
    zp_error error;
    if (!draw_screen(drawn, state, &error)) {
        viewer_show_error(state, &error);
        return;
    }
    pthread_mutex_lock(&self->frame_lock);
    self->frame.image = drawn->image;
    zp_string_clear(&self->frame.title);
    zp_string_append(&self->frame.title, "%s", zp_string_text(&state->title));
    if (state->copied) {
        free(self->frame.copied);
        self->frame.copied = state->copied;
        state->copied = NULL;
    }
    pthread_mutex_unlock(&self->frame_lock);
    self->hidden = 1 - self->hidden;
    self->announce();
}

static void work(void *data)
{
    worker *self = data;
    for (double wait_ms = INFINITY; take_input(self, wait_ms);) {
        wait_ms = viewer_update(self->state);
        if (self->state->stale != FRESH)
            publish(self);
        release_scratch_texts();
    }
    release_scratch_texts();
}

worker *worker_start(viewer *state, void (*announce)(void), zp_error *error)
{
    worker *self = zp_alloc(1, sizeof *self, error);
    if (!self)
        return NULL;
    *self = (worker){.state = state,
                     .announce = announce,
                     .woken = PTHREAD_COND_INITIALIZER,
                     .input_lock = PTHREAD_MUTEX_INITIALIZER,
                     .frame_lock = PTHREAD_MUTEX_INITIALIZER};
    if (task_start(&self->thread, work, self, error))
        return self;
    worker_stop(self);
    return NULL;
}

void worker_stop(worker *self)
{
    pthread_mutex_lock(&self->input_lock);
    self->stopping = true;
    pthread_cond_signal(&self->woken);
    pthread_mutex_unlock(&self->input_lock);
    task_ends_within(&self->thread, INFINITY);

    pthread_cond_destroy(&self->woken);
    zp_image_destroy(self->screens[0].image);
    zp_image_destroy(self->screens[1].image);
    zp_string_clear(&self->frame.title);
    free(self->frame.copied);
    free(self);
}

const finished_frame *worker_borrow_frame(worker *self)
{
    pthread_mutex_lock(&self->frame_lock);
    return &self->frame;
}

void worker_return_frame(worker *self)
{
    free(self->frame.copied);
    self->frame.copied = NULL;
    pthread_mutex_unlock(&self->frame_lock);
}
