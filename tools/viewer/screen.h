/* Putting the pictures and the text together into one image of the window. */
#ifndef ZPAINT_VIEWER_SCREEN_H
#define ZPAINT_VIEWER_SCREEN_H

#include "viewer.h"

enum { MAX_SCREEN_PARTS = 8 + 2 * MAX_BACKENDS };

/* Start from {0}, and destroy the image. It remembers what each part shows, as a hash, since text
 * costs more to draw than a small scene does. */
typedef struct screen {
    zp_image *image;
    uint64_t layout, parts[MAX_SCREEN_PARTS];
} screen;

/* Call viewer_update first. The viewer is then fresh. */
bool draw_screen(screen *self, viewer *shown, zp_error *error);

#endif
