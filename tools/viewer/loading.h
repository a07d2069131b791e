/* Reading a scene in the background, while the last one is still shown. */
#ifndef ZPAINT_VIEWER_LOADING_H
#define ZPAINT_VIEWER_LOADING_H

#include "options.h"
#include "task.h"
#include "watch.h"

/* Start from {0}. Once the task has ended, take what is wanted and call loading_clear. */
typedef struct loading {
    task task;
    command_options options;
    path_list sources;
    bool is_reload;

    zp_scene *scene; /* NULL after a failure */
    zp_error error;
    file_watch watch; /* every file that was opened, or could not be */
} loading;

/* Copies `sources`, and gives up any earlier loading. */
bool loading_start(loading *self, const command_options *options, const char *const *sources,
                   size_t count, zp_error *error);
void loading_clear(loading *self);

#endif
