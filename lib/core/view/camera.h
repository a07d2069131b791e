/* Completing a camera from what the user and the scene say of it. */
#ifndef ZP_CORE_VIEW_CAMERA_H
#define ZP_CORE_VIEW_CAMERA_H

#include "core/scene/scene.h"

typedef struct zp_basis {
    zp_vec3 right, up, back;
} zp_basis;

/* As gluLookAt. `right` is zero if the two are parallel. */
zp_basis zp_camera_basis(zp_vec3 back, zp_vec3 up);

/* A point that is not zero needs no flag. */
static inline bool zp_camera_has_eye(const zp_camera *camera)
{
    return camera->has_eye || !zp_is_zero(camera->eye);
}

static inline bool zp_camera_has_target(const zp_camera *camera)
{
    return camera->has_target || !zp_is_zero(camera->target);
}

/* How much of the scene a resolved camera sees at a depth, from top to bottom. */
static inline double zp_camera_height_at(const zp_camera *camera, double depth)
{
    return camera->projection == ZP_PERSPECTIVE ? 2 * depth * tan(zp_radians(camera->fov) / 2)
                                                : camera->ortho_height;
}

/* The side from which a model with this up is usually seen. */
zp_vec3 zp_front_for(zp_vec3 up);

/* Its `back` is that side, made level. */
zp_basis zp_compass(zp_vec3 up);

/* What the scene may add to a camera that is given. */
zp_camera zp_suggested_camera(const zp_scene *scene, const zp_camera *given);

/* Moves a resolved parallel camera sideways, until the scene is in the middle. Returns the scene's
 * width and height as it sees them. */
zp_vec2 zp_center_camera(const zp_scene *scene, zp_camera *camera);

/* The radius of a ball round `center` that holds the scene, with a margin. */
double zp_reach_all_round(const zp_scene *scene, zp_vec3 center);

/* Leaves no default in the camera but near and far, and turns it for `desc->rotate`. The size, line
 * width and font size must be known. */
bool zp_camera_resolve(const zp_scene *scene, zp_view_desc *desc, zp_error *error);

#endif
