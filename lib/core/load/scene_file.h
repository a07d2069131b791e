/* The JSON scene file; see docs/scene-files.md. */
#ifndef ZP_CORE_LOAD_SCENE_FILE_H
#define ZP_CORE_LOAD_SCENE_FILE_H

#include <zpaint/load.h>

/* Like zp_scene_load_file, for a scene file in memory. `name` stands for its path, in messages and
 * in finding the files that it names. */
bool zp_load_scene_text(zp_scene *scene, const char *name, const char *json, size_t size,
                        const zp_load_desc *desc, zp_error *error);

#endif
