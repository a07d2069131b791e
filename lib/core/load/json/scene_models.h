/* The files that scene files name. They are counted before anything is built, so that a scene that
 * multiplies past the limits is refused at once, and a file that is named again is not read again.
 */
#ifndef ZP_CORE_LOAD_JSON_SCENE_MODELS_H
#define ZP_CORE_LOAD_JSON_SCENE_MODELS_H

#include "core/load/copy.h"
#include "core/load/json/json.h"

typedef struct zp_named_file {
    bool mentioned;
    bool built;    /* into the scene, at least once */
    bool surveyed; /* as a scene file, its objects have been counted */
    /* A file that is named more than once is kept as one of these two, and has a size. */
    json_t *scene_file;
    zp_original original;
    zp_load_size size;
} zp_named_file;

/* What `path` was found to be; NULL if it has not been seen. */
zp_named_file *zp_named_file_at(zp_loader *loader, const char *path);

/* Counts what the scene file `root` would add, and fails if that is past a limit. Whatever is
 * malformed counts as nothing, and is left for the reader to report. */
bool zp_survey_scene_file(const zp_json *root);

/* Of the outermost loader. */
void zp_named_files_destroy(struct zp_named_files *files);

#endif
