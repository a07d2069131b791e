#include "core/view/screen_space.h"

#include "core/scene/scene.h"

void zp_scene_set_y_down(zp_scene *scene, int height)
{
    zp_scene_set_placement(scene,
                           zp_transform_then(zp_transform_scaling((zp_vec3){1, -1, 1}),
                                             zp_transform_translation((zp_vec3){0, height, 0})));
}

void zp_scene_set_screen_space(zp_scene *scene, int width, int height)
{
    /* The eye is just before the scene, where a float holds depth most precisely. */
    const double front = zp_box_is_empty(&scene->bounds) ? 0 : ceil(scene->bounds.max.z);
    const zp_vec3 target = {width / 2.0, height / 2.0, front};
    scene->hints.camera = (zp_camera){
        .eye = {target.x, target.y, front + ceil(ZP_MAX(1, 1e-6 * fabs(front)))},
        .target = target,
        .up = {0, 1, 0},
        .projection = ZP_PARALLEL,
        .ortho_height = height,
    };
    scene->hints.light.mode = ZP_UNLIT;
}
