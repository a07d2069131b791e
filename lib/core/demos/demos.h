/* The built-in demos. */
#ifndef ZP_CORE_DEMOS_DEMOS_H
#define ZP_CORE_DEMOS_DEMOS_H

#include <zpaint/scene.h>

typedef struct zp_demo_info {
    const char *name;
    const char *lesson;       /* one line */
    size_t default_triangles; /* 0: it has one size only */
} zp_demo_info;

/* In the lecture's order; NULL past the last. */
const zp_demo_info *zp_demo_at(size_t index);
bool zp_demo_takes_seed(size_t index);

/* Adds a demo of about `triangles` triangles; 0 is its usual size, and its usual seed. */
bool zp_scene_load_demo(zp_scene *scene, const char *name, size_t triangles, uint32_t seed,
                        zp_error *error);

/* Reads "5000", "100k" or "2M". A size past every limit comes out as one that is still past it. */
bool zp_read_demo_size(const char *text, size_t *triangles);

#endif
