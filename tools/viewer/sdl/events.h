/* From SDL's events to the viewer's input. */
#ifndef ZPAINT_VIEWER_SDL_EVENTS_H
#define ZPAINT_VIEWER_SDL_EVENTS_H

#include <SDL.h>

#include "input.h"

/* What earlier events have said. */
typedef struct event_reader {
    double density;
    bool shift, repeating;
    SDL_Scancode pressed; /* the latest key to go down */
    zp_vec2 pointer;
} event_reader;

/* False if the event means nothing to the viewer. The input borrows the event's path. */
bool read_event(event_reader *reader, const SDL_Event *event, input *made);

#endif
