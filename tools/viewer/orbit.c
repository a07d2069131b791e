#include "orbit.h"

#include "core/view/camera.h"
#include "core/view/orbit.h"

static const double max_zoom = 14, min_zoom = -8;
static const double steps_through_scene = 20, smallest_near = 1e-7; /* of the scene's depth */

static double distance_of(const zp_camera *camera)
{
    return zp_length(zp_sub(camera->eye, camera->target));
}

/* The camera turns the other way from the scene. Past a pole, it is upside down. */
static zp_bearing bearing_of(const orbit *self)
{
    const zp_bearing home = zp_camera_bearing(&self->home);
    return (zp_bearing){home.azimuth - self->yaw, home.elevation + self->pitch};
}

zp_camera orbit_camera(const orbit *self)
{
    zp_camera camera = self->home;
    if (self->near > 0)
        camera.near = self->near;
    if (self->yaw == 0 && self->pitch == 0 && self->roll == 0 && self->zoom == 0 &&
        zp_is_zero(self->shift))
        return camera; /* to the last digit */

    const zp_bearing at = bearing_of(self);
    const zp_vec3 back = zp_bearing_in_scene(&self->home, at);
    const zp_vec3 up =
        zp_bearing_in_scene(&self->home, (zp_bearing){at.azimuth, at.elevation + 90});
    const double scale = exp2(-self->zoom), roll = zp_radians(self->roll);
    camera.target = zp_add(camera.target, self->shift);
    camera.eye =
        zp_add_scaled(camera.target, back,
                      distance_of(&self->home) * (camera.projection == ZP_PARALLEL ? 1 : scale));
    camera.up = zp_add_scaled(zp_scale(up, cos(roll)), zp_cross(up, back), sin(roll));
    camera.ortho_height *= scale;
    return camera;
}

void orbit_turn(orbit *self, zp_vec2 degrees)
{
    const bool upside_down = cos(zp_radians(bearing_of(self).elevation)) < 0;
    const double cosine = cos(zp_radians(self->roll)), sine = sin(zp_radians(self->roll));
    self->yaw += (degrees.x * cosine - degrees.y * sine) * (upside_down ? -1 : 1);
    self->pitch += degrees.x * sine + degrees.y * cosine;
}

zp_vec3 orbit_offset(const orbit *self, zp_vec2 offset, double away, double depth)
{
    const zp_camera camera = orbit_camera(self);
    const zp_basis axes = zp_camera_basis(zp_sub(camera.eye, camera.target), camera.up);
    const double height = camera.projection == ZP_PARALLEL
                              ? camera.ortho_height
                              : 2 * depth * tan(zp_radians(camera.fov) / 2);
    const zp_vec3 across = zp_add_scaled(zp_scale(axes.right, offset.x), axes.up, -offset.y);
    return zp_scale(zp_add_scaled(across, axes.back, -away), height);
}

void orbit_pan(orbit *self, zp_vec2 offset)
{
    const zp_camera camera = orbit_camera(self);
    self->shift = zp_sub(self->shift, orbit_offset(self, offset, 0, distance_of(&camera)));
}

void orbit_zoom(orbit *self, double doublings, zp_vec2 about)
{
    orbit_pan(self, (zp_vec2){-about.x, -about.y});
    self->zoom = ZP_CLAMP(self->zoom + doublings, min_zoom, max_zoom);
    orbit_pan(self, about);
}

void orbit_match(orbit *self, const zp_camera *camera)
{
    const zp_camera *home = &self->home;
    const zp_bearing from = zp_camera_bearing(home), to = zp_camera_bearing(camera);
    self->yaw = from.azimuth - to.azimuth;
    self->pitch = to.elevation - from.elevation;
    self->roll = 0;
    self->zoom = log2(home->projection == ZP_PARALLEL ? home->ortho_height / camera->ortho_height
                                                      : distance_of(home) / distance_of(camera));
    self->shift = zp_sub(camera->target, home->target);
}

void orbit_step_near(orbit *self, zp_box bounds, bool away)
{
    if (zp_box_is_empty(&bounds))
        return;
    const zp_camera camera = orbit_camera(self);
    const zp_vec3 back = zp_camera_basis(zp_sub(camera.eye, camera.target), camera.up).back,
                  size = zp_sub(bounds.max, bounds.min);
    const double middle = zp_dot(back, zp_sub(camera.eye, zp_box_center(&bounds)));
    const double thickness = zp_dot((zp_vec3){fabs(back.x), fabs(back.y), fabs(back.z)}, size);
    const double step = fmax(thickness, 0.1 * zp_length(size)) / steps_through_scene;
    const double front = fmax(middle - thickness / 2, step), rear = front + thickness + step;

    double near = camera.near > 0 ? camera.near : front;
    if (away)
        near = near < front ? fmin(2 * near, front) : near + step;
    else
        near = near > front + step / 2 ? fmax(near - step, front) : near / 2;
    if (away ? near <= rear && (camera.far == 0 || near < camera.far)
             : near >= smallest_near * rear)
        self->near = near;
}
