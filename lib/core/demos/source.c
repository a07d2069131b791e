/* Telling a demo's name from a file's. */
#include <string.h>

#include <zpaint/load.h>

#include "core/base/memory.h"
#include "core/demos/demos.h"
#include "core/load/loader.h"

#define DEMO_PREFIX "demo:"

bool zp_read_demo_size(const char *text, size_t *triangles)
{
    const char *suffix = text + strspn(text, "0123456789");
    size_t unit = 1;
    if (*suffix && strchr("kKmM", *suffix))
        unit = strchr("kK", *suffix++) ? 1000 : 1000000;
    if (*suffix || *text < '0' || *text > '9')
        return false;
    const unsigned long long count = strtoull(text, NULL, 10);
    *triangles = count > ZP_MAX_TRIANGLES / unit ? ZP_MAX_TRIANGLES + 1 : (size_t)count * unit;
    return *triangles > 0;
}

static bool load_named_demo(zp_scene *scene, const char *source, uint32_t seed, zp_error *error)
{
    const char *name_and_size = source + strlen(DEMO_PREFIX), *colon = strchr(name_and_size, ':');
    size_t triangles = 0;
    if (colon && !zp_read_demo_size(colon + 1, &triangles))
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT,
                       "%s: the size must be a whole number of triangles, such as 5000, 100k or 2M",
                       source);

    char *name = zp_copy_text(name_and_size, error);
    if (!name)
        return false;
    name[strcspn(name, ":")] = '\0';
    const bool ok = zp_scene_load_demo(scene, name, triangles, seed, error);
    free(name);
    return ok;
}

bool zp_scene_load(zp_scene *scene, const char *source, const zp_load_desc *desc, zp_error *error)
{
    if (!ZP_GIVEN(scene, error) || !ZP_GIVEN(source, error))
        return false;
    return strncmp(source, DEMO_PREFIX, strlen(DEMO_PREFIX)) == 0
               ? load_named_demo(scene, source, desc ? desc->seed : 0, error)
               : zp_scene_load_file(scene, source, desc, error);
}

zp_scene *zp_scene_open(const char *source, zp_error *error)
{
    zp_scene *scene = zp_scene_create(error);
    if (scene && !zp_scene_load(scene, source, NULL, error)) {
        zp_scene_destroy(scene);
        return NULL;
    }
    return scene;
}
