/* Which scene is shown: the first, another demo, dropped files, or the same files read again. */
#ifndef ZPAINT_VIEWER_SOURCES_H
#define ZPAINT_VIEWER_SOURCES_H

#include "viewer.h"

bool open_first_scene(viewer *self, zp_error *error);

/* These only start the loading. If it fails, the last good scene stays. */
void open_next_demo(viewer *self, bool backwards);
void open_dropped_files(viewer *self);
void reload_scene(viewer *self);

/* Takes up a scene that has loaded, and watches the files. Returns a wait as viewer_update does. */
double update_sources(viewer *self);

#endif
