/* What keys and the mouse do. */
#ifndef ZPAINT_VIEWER_CONTROLS_H
#define ZPAINT_VIEWER_CONTROLS_H

#include "viewer.h"

/* It changes the state and marks what is stale; viewer_update then draws. */
void handle_input(viewer *self, const input *event);

#endif
