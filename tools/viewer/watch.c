/* Asking for each file's status works where notifications do not: on network drives, through
 * symbolic links, and when an editor saves by renaming. */
#include "watch.h"

#include <sys/stat.h>

#include "core/base/platform.h"
#include "hash.h"

enum { MAX_WATCHED_FILES = 256 };

bool add_path(path_list *list, const char *path, zp_error *error)
{
    zp_text_format(list, "%s", path);
    return !list->failed || ZP_OUT_OF_MEMORY(error);
}

bool contains_path(const path_list *list, const char *path)
{
    for (size_t i = 0; i < list->texts.count; i++)
        if (strcmp(list->texts.items[i], path) == 0)
            return true;
    return false;
}

static uint64_t add_stamp(uint64_t stamp, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return hash_number(stamp, 0);
    stamp = hash_number(hash_number(stamp, status.st_ino), (uint64_t)status.st_size);
    const struct timespec changed = zp_change_time(&status);
    return hash_number(hash_number(stamp, (uint64_t)changed.tv_sec), (uint64_t)changed.tv_nsec);
}

void watch_file(file_watch *watch, const char *path)
{
    /* Without memory the file goes unwatched, like those past the limit. */
    if (watch->paths.texts.count < MAX_WATCHED_FILES && !contains_path(&watch->paths, path) &&
        add_path(&watch->paths, path, NULL))
        watch->seen_stamp = watch->read_stamp = add_stamp(watch->read_stamp, path);
}

bool files_have_changed(file_watch *watch)
{
    const uint64_t before = watch->seen_stamp;
    watch->seen_stamp = 0;
    for (size_t i = 0; i < watch->paths.texts.count; i++)
        watch->seen_stamp = add_stamp(watch->seen_stamp, watch->paths.texts.items[i]);
    return watch->seen_stamp == before && before != watch->read_stamp;
}
