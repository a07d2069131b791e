/* Feeds libFuzzer's bytes to the reader that READER names. Any bytes must give a sound scene or an
 * error that names the file. */
#include <errno.h>

#include "core/load/obj/mtl.h"
#include "core/load/picture.h"

#ifndef READER
#define READER "obj"
#endif

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
int refuse_to_open(const char *path, int flags, ...) __asm__("__wrap_open");

/* An input may name any path at all, so the readers get to open none. */
int refuse_to_open(const char *path, int flags, ...)
{
    (void)path;
    (void)flags;
    errno = ENOENT;
    return -1;
}

static bool read_and_use_materials(zp_loader *loader)
{
    zp_materials materials = {0};
    bool succeeded = zp_read_mtl(loader, &materials, (zp_word){"maps/", 5});
    for (void *it = json_object_iter(materials.by_name); succeeded && it;
         it = json_object_iter_next(materials.by_name, it))
        succeeded = zp_use_material(loader, &materials, json_object_iter_key(it), &(zp_coat){0});
    zp_materials_free(&materials);
    return succeeded;
}

static zp_reader *chosen_reader(void)
{
    static const struct {
        const char *name;
        zp_reader *read;
    } readers[] = {{"triangle_list", zp_read_triangle_list},
                   {"obj", zp_read_obj},
                   {"mtl", read_and_use_materials},
                   {"ply", zp_read_ply},
                   {"stl", zp_read_stl},
                   {"off", zp_read_off},
                   {"dxf", zp_read_dxf},
                   {"3mf", zp_read_3mf},
                   {"json", zp_read_json},
                   {"gltf", zp_read_gltf}};
    for (size_t i = 0; i < ZP_COUNT_OF(readers); i++)
        if (strcmp(readers[i].name, READER) == 0)
            return readers[i].read;
    abort();
}

/* The other kinds of picture are stb_image's, and a vast one would pass the fuzzer's memory. */
static void read_ppm(const uint8_t *bytes, size_t size)
{
    int width, height;
    if (size == 0 || bytes[0] != 'P' ||
        (zp_picture_size(bytes, size, &width, &height) && (double)width * height > 1e6))
        return;
    zp_error error = {0};
    zp_image *image = zp_decode_picture(bytes, size, &error);
    if (!image && error.status != ZP_ERROR_INPUT)
        abort();
    zp_image_destroy(image);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (strcmp(READER, "ppm") == 0) {
        read_ppm(bytes, size);
        return 0;
    }
    zp_error error = {0};
    zp_scene *scene = zp_scene_create(&error);
    if (zp_load_bytes(scene, "input", bytes, size, chosen_reader(), &(zp_load_desc){.threads = 1},
                      &error)) {
        const zp_box bounds = zp_scene_get_info(scene).bounds;
        if (!zp_box_is_empty(&bounds) && !(zp_in_range(bounds.min) && zp_in_range(bounds.max)))
            abort();
    } else if (error.status == ZP_OK || strncmp(error.message, "input:", strlen("input:")) != 0) {
        abort();
    }
    zp_scene_destroy(scene);
    return 0;
}
