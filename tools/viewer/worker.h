/* The thread that owns the viewer. It takes input in order and draws each frame into one of two
 * screens, while the window shows the other. So the window answers however slow a frame is, and all
 * the input that came during one frame makes just one more. */
#ifndef ZPAINT_VIEWER_WORKER_H
#define ZPAINT_VIEWER_WORKER_H

#include "viewer.h"

typedef struct worker worker;

typedef struct finished_frame {
    const zp_image *image; /* NULL before the first */
    zp_string title;
    char *copied; /* NULL, or text for the clipboard */
} finished_frame;

/* `announce` is called on the worker's thread when there is a new frame. */
worker *worker_start(viewer *state, void (*announce)(void), zp_error *error);
/* Finishes the input that it has been sent. The viewer is then the caller's again. */
void worker_stop(worker *self);

/* Copies the event, and its path. */
void worker_send(worker *self, input event);

/* The latest frame, which is the caller's until it is given back. Do that soon. */
const finished_frame *worker_borrow_frame(worker *self);
void worker_return_frame(worker *self);

#endif
