/* A model that a scene file places many times is read once, and copied to each place. */
#ifndef ZP_CORE_LOAD_COPY_H
#define ZP_CORE_LOAD_COPY_H

#include "core/load/loader.h"

/* A model as its file has it: not placed, named or recoloured. */
typedef struct zp_original {
    zp_scene *scene; /* its textures are numbered, and held, by the scene that gets the copies */
    zp_scene_hints hints;
    bool view_is_guessed;
} zp_original;

/* The caller destroys the original's scene, even after a failure. */
bool zp_read_original(zp_loader *parent, const char *path, zp_original *original);

/* False if the file, read under this placement, might be cut into other polygons. */
bool zp_original_suits(const zp_original *original, const zp_transform *placement);

/* Adds what reading the original's file with this loader would. */
bool zp_load_copy(zp_loader *loader, const zp_original *original);

#endif
