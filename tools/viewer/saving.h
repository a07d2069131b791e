/* Taking the view away: as a file, or as a command. */
#ifndef ZPAINT_VIEWER_SAVING_H
#define ZPAINT_VIEWER_SAVING_H

#include "viewer.h"

/* To the first of zpaint-1, zpaint-2 and so on that is free in the current folder. */
void save_picture(viewer *self, zp_format format);

/* On standard output, and for the clipboard. */
void print_view_command(viewer *self);

#endif
