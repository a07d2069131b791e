/* Noticing that a scene's files have changed. */
#ifndef ZPAINT_VIEWER_WATCH_H
#define ZPAINT_VIEWER_WATCH_H

#include "core/base/text.h"

typedef zp_text_arena path_list;

bool add_path(path_list *list, const char *path, zp_error *error);
bool contains_path(const path_list *list, const char *path);

/* Start from {0}. The stamps sum up the files' sizes and times. */
typedef struct file_watch {
    path_list paths;
    uint64_t read_stamp, seen_stamp;
} file_watch;

/* Call it before the file is read, so that a change during the reading counts. */
void watch_file(file_watch *watch, const char *path);
/* True once the files differ from what was read, but not from the last call: whoever is writing
 * them has finished. */
bool files_have_changed(file_watch *watch);

#endif
