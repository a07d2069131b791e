#include "core/view/orbit.h"

#include "core/base/error.h"
#include "core/view/camera.h"

#define PASTED_DIGITS 6    /* of the distance, in an eye or a target that we choose */
#define CLOSE_UP_SHARE 0.8 /* of the distance that fits; from nearer, a view means to crop */

zp_vec3 zp_bearing_direction(zp_bearing bearing)
{
    const double azimuth = zp_radians(bearing.azimuth), elevation = zp_radians(bearing.elevation);
    return (zp_vec3){cos(elevation) * cos(azimuth), cos(elevation) * sin(azimuth), sin(elevation)};
}

zp_bearing zp_direction_bearing(zp_vec3 direction)
{
    return (zp_bearing){atan2(direction.y, direction.x) / zp_radians(1),
                        atan2(direction.z, hypot(direction.x, direction.y)) / zp_radians(1)};
}

zp_vec3 zp_bearing_in_scene(const zp_camera *camera, zp_bearing bearing)
{
    const zp_basis axes = zp_compass(camera->up);
    const zp_vec3 along = zp_bearing_direction(bearing);
    return zp_add_scaled(zp_add_scaled(zp_scale(axes.back, along.x), axes.right, along.y), axes.up,
                         along.z);
}

zp_bearing zp_camera_bearing(const zp_camera *camera)
{
    const zp_vec3 offset = zp_sub(camera->eye, camera->target);
    const zp_basis axes = zp_compass(camera->up);
    return zp_direction_bearing(
        (zp_vec3){zp_dot(offset, axes.back), zp_dot(offset, axes.right), zp_dot(offset, axes.up)});
}

/* So that a camera is short to paste. */
static zp_vec3 rounded(zp_vec3 point, double size)
{
    const double scale = pow(10, PASTED_DIGITS - floor(log10(size)));
    if (!isfinite(scale))
        return point;
    return (zp_vec3){round(point.x * scale) / scale, round(point.y * scale) / scale,
                     round(point.z * scale) / scale};
}

zp_view_desc zp_orbit_view(const zp_orbit *orbit, zp_bearing bearing)
{
    zp_view_desc view = orbit->view;
    const zp_vec3 direction = zp_bearing_in_scene(&view.camera, bearing);
    view.camera.eye =
        rounded(zp_add_scaled(view.camera.target, direction, orbit->distance), orbit->distance);
    return view;
}

static zp_bearing frame_bearing(const zp_orbit *orbit, int frame, int frames)
{
    return (zp_bearing){orbit->start.azimuth + 360.0 * frame / frames, orbit->start.elevation};
}

zp_view_desc zp_turntable_view(const zp_orbit *orbit, int frame, int frames)
{
    return frame == 0 ? orbit->view : zp_orbit_view(orbit, frame_bearing(orbit, frame, frames));
}

/* A fitted view may aim off centre, which would make the scene wobble as it turns. */
static bool start_orbit(const zp_scene *scene, const zp_view_desc *view, zp_orbit *orbit,
                        zp_error *error)
{
    orbit->view = *view;
    if (!zp_view_resolve(scene, &orbit->view, error))
        return false;
    zp_camera *camera = &orbit->view.camera;
    orbit->distance = zp_length(zp_sub(camera->eye, camera->target));
    orbit->start = zp_camera_bearing(camera);
    if (!zp_camera_has_eye(&view->camera) && !zp_camera_has_target(&view->camera) &&
        !zp_suggested_camera(scene, &view->camera).has_target)
        camera->target = rounded(zp_box_center(&scene->bounds), orbit->distance);
    return true;
}

static bool has_own_height(const zp_scene *scene, const zp_view_desc *view)
{
    return view->camera.ortho_height != 0 ||
           zp_suggested_camera(scene, &view->camera).ortho_height != 0;
}

bool zp_orbit_all_round(const zp_scene *scene, const zp_view_desc *view, zp_orbit *orbit,
                        zp_error *error)
{
    if (!ZP_GIVEN(scene, error) || !ZP_GIVEN(view, error) ||
        !start_orbit(scene, view, orbit, error))
        return false;
    zp_camera *camera = &orbit->view.camera;
    camera->fov = view->camera.fov;
    camera->ortho_height = view->camera.ortho_height;
    camera->near = view->camera.near;
    camera->far = view->camera.far;
    if (!zp_view_resolve(scene, &orbit->view, error))
        return false;

    const double reach = zp_reach_all_round(scene, camera->target);
    const double narrow = fmin(1, (double)orbit->view.width / orbit->view.height);
    const bool parallel = camera->projection == ZP_PARALLEL;
    if (reach > 0 && !zp_camera_has_eye(&view->camera))
        orbit->distance =
            parallel ? 2 * reach : reach / sin(atan(narrow * tan(zp_radians(camera->fov) / 2)));
    orbit->view = zp_orbit_view(orbit, orbit->start);
    return true;
}

/* The distance and, in a parallel view, the height that fit the scene from one bearing. */
static bool fit_from(const zp_scene *scene, const zp_orbit *orbit, zp_bearing bearing, zp_vec2 *fit,
                     zp_error *error)
{
    zp_view_desc view = orbit->view;
    zp_camera *camera = &view.camera;
    camera->direction = zp_bearing_in_scene(camera, bearing);
    camera->eye = (zp_vec3){0, 0, 0};
    camera->has_eye = false;
    camera->ortho_height = 0;
    if (!zp_view_resolve(scene, &view, error))
        return false;
    *fit = (zp_vec2){zp_length(zp_sub(camera->eye, camera->target)), camera->ortho_height};
    return true;
}

bool zp_orbit_turntable(const zp_scene *scene, const zp_view_desc *view, int frames,
                        zp_orbit *orbit, zp_error *error)
{
    if (!ZP_GIVEN(scene, error) || !ZP_GIVEN(view, error))
        return false;
    if (frames < 1)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "a turntable cannot have %d frames", frames);
    enum { MAX_FITS = 360 }; /* between those, the margin of a fitted view is enough */
    if (!start_orbit(scene, view, orbit, error))
        return false;
    zp_camera *camera = &orbit->view.camera;
    const int fits = ZP_MIN(frames, MAX_FITS);
    bool keeps_eye = zp_camera_has_eye(&view->camera);
    for (int i = 0; i < fits; i++) {
        zp_vec2 fit;
        if (!fit_from(scene, orbit, frame_bearing(orbit, i, fits), &fit, error))
            return false;
        if (i == 0 && zp_suggested_camera(scene, &view->camera).has_eye)
            keeps_eye |= camera->far != 0 || orbit->distance < CLOSE_UP_SHARE * fit.x;
        if (!keeps_eye)
            orbit->distance = fmax(orbit->distance, fit.x);
        if (!has_own_height(scene, view))
            camera->ortho_height = fmax(camera->ortho_height, fit.y);
    }
    if (!keeps_eye)
        orbit->view = zp_orbit_view(orbit, orbit->start);
    return true;
}
