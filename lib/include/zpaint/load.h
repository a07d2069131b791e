/* Reading scenes from files, and the built-in demos. */
#ifndef ZPAINT_LOAD_H
#define ZPAINT_LOAD_H

#include <zpaint/scene.h>

ZP_BEGIN_API

typedef struct zp_load_desc {
    zp_listener listener;
    int threads;   /* 0: one a core */
    uint32_t seed; /* another city, soup, spheres or layers; 0: the usual one */
} zp_load_desc;

/* Adds a file, "demo:NAME" or "demo:NAME:TRIANGLES". The extension names the format, and "-" is a
 * triangle list on standard input. The first source suggests the view. `desc` may be NULL. After a
 * failure the scene may hold part of the file. */
bool zp_scene_load(zp_scene *scene, const char *source, const zp_load_desc *desc, zp_error *error);

/* A new scene that holds one source. */
zp_scene *zp_scene_open(const char *source, zp_error *error);

ZP_END_API

#endif
