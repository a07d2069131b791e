/* Reading a file with the reader that its extension names. */
#ifndef ZP_CORE_LOAD_LOAD_H
#define ZP_CORE_LOAD_LOAD_H

#include <zpaint/load.h>

/* Adds a file to `scene`; its extension names the format, and "-" is a triangle list on standard
 * input. The first file in a scene sets its hints. `desc` may be NULL. After a failure the scene
 * may hold part of the file. */
bool zp_scene_load_file(zp_scene *scene, const char *path, const zp_load_desc *desc,
                        zp_error *error);

/* Like zp_scene_load_file, for a scene file in memory. `name` stands for its path, in messages and
 * in finding the files that it names. */
bool zp_load_scene_text(zp_scene *scene, const char *name, const char *json, size_t size,
                        const zp_load_desc *desc, zp_error *error);

#endif
