/* The scene of the depth sweep. */
#include "bench/study.h"

#include <math.h>

#include "core/base/color.h"
#include "core/scene/scene.h"

static bool add_layer(zp_scene *scene, double aspect, double z, zp_error *error)
{
    enum { SIDE = 4 };
    const zp_vec2 size = {aspect / SIDE, 1.0 / SIDE};
    bool ok = true;
    for (int cell = 0; ok && cell < SIDE * SIDE; cell++) {
        const int row = cell / SIDE, column = cell % SIDE;
        const double x = column * size.x - aspect / 2, y = row * size.y - 0.5;
        const zp_vec3 ring[] = {
            {x, y, z}, {x + size.x, y, z}, {x + size.x, y + size.y, z}, {x, y + size.y, z}};
        const zp_color color = zp_palette_color((size_t)row + (size_t)column);
        ok = zp_scene_add_polygon(scene, ring, 3, color, error) &&
             zp_scene_add_polygon(scene, (zp_vec3[]){ring[0], ring[2], ring[3]}, 3, color, error);
    }
    return ok;
}

zp_scene *create_stack(int layers, double aspect, zp_error *error)
{
    zp_scene *scene = zp_scene_create(error);
    if (!scene)
        return NULL;
    const zp_camera camera = {
        .eye = {0, 0, 2}, .up = {0, 1, 0}, .ortho_height = 1, .has_eye = true, .has_target = true};
    scene->hints = (zp_scene_hints){.camera = camera};

    /* Steps of the golden ratio come neither from the front nor from the back. */
    const double golden = (sqrt(5) - 1) / 2;
    for (int layer = 0; layer < layers; layer++) {
        if (!add_layer(scene, aspect, fmod(layer * golden, 1), error)) {
            zp_scene_destroy(scene);
            return NULL;
        }
    }
    return scene;
}
