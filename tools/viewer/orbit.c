#include "orbit.h"

#include <math.h>

#include "core/base/vec.h"

static const double most_zoom = 14, least_zoom = -8;
static const double steps_through_scene = 20, smallest_near = 1e-7; /* of the scene's depth */

static zp_vec3 add_scaled(zp_vec3 a, zp_vec3 b, double factor)
{
    return (zp_vec3){a.x + factor * b.x, a.y + factor * b.y, a.z + factor * b.z};
}

static double dot(zp_vec3 a, zp_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static zp_vec3 cross(zp_vec3 a, zp_vec3 b)
{
    return (zp_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static zp_vec3 unit(zp_vec3 vector)
{
    return add_scaled((zp_vec3){0, 0, 0}, vector, 1 / sqrt(dot(vector, vector)));
}

typedef struct axes {
    zp_vec3 right, up, back;
    double distance; /* from the eye to the target */
} axes;

static axes axes_of(const zp_camera *camera)
{
    const zp_vec3 to_eye = add_scaled(camera->eye, camera->target, -1), back = unit(to_eye);
    const zp_vec3 right = unit(cross(unit(camera->up), back));
    return (axes){right, cross(back, right), back, dot(to_eye, back)};
}

/* The camera turns the other way from the scene. */
static zp_transform camera_turn(const orbit *own, const axes *home, double roll)
{
    const zp_transform tilt = zp_transform_then(zp_transform_rotation(home->back, -roll),
                                                zp_transform_rotation(home->right, -own->pitch));
    return zp_transform_then(tilt, zp_transform_rotation(own->home.up, -own->yaw));
}

zp_camera orbit_camera(const orbit *own)
{
    zp_camera camera = own->home;
    if (own->near > 0)
        camera.near = own->near;
    if (own->yaw == 0 && own->pitch == 0 && own->roll == 0 && own->zoom == 0 &&
        dot(own->shift, own->shift) == 0)
        return camera; /* to the last digit */

    const axes home = axes_of(&own->home);
    const zp_transform turn = camera_turn(own, &home, own->roll);
    const double scale = exp2(-own->zoom);
    camera.target = add_scaled(camera.target, own->shift, 1);
    camera.eye = add_scaled(camera.target, zp_transform_direction(&turn, home.back),
                            home.distance * (camera.projection == ZP_PARALLEL ? 1 : scale));
    camera.up = zp_transform_direction(&turn, home.up);
    camera.ortho_height *= scale;
    return camera;
}

void orbit_turn(orbit *own, zp_vec2 degrees)
{
    const axes home = axes_of(&own->home);
    const zp_transform level = camera_turn(own, &home, 0);
    const bool upside_down = dot(zp_transform_direction(&level, home.up), own->home.up) < 0;
    const double cosine = cos(own->roll * M_PI / 180), sine = sin(own->roll * M_PI / 180);
    own->yaw += (degrees.x * cosine - degrees.y * sine) * (upside_down ? -1 : 1);
    own->pitch += degrees.x * sine + degrees.y * cosine;
}

zp_vec3 orbit_offset(const orbit *own, zp_vec2 offset, double away, double depth)
{
    const zp_camera camera = orbit_camera(own);
    const axes now = axes_of(&camera);
    const double height = camera.projection == ZP_PARALLEL
                              ? camera.ortho_height
                              : 2 * depth * tan(camera.fov * M_PI / 360);
    zp_vec3 move = add_scaled((zp_vec3){0, 0, 0}, now.right, offset.x * height);
    move = add_scaled(move, now.up, -offset.y * height);
    return add_scaled(move, now.back, -away * height);
}

void orbit_pan(orbit *own, zp_vec2 offset)
{
    const zp_camera camera = orbit_camera(own);
    own->shift =
        add_scaled(own->shift, orbit_offset(own, offset, 0, axes_of(&camera).distance), -1);
}

void orbit_zoom(orbit *own, double doublings, zp_vec2 about)
{
    orbit_pan(own, (zp_vec2){-about.x, -about.y});
    own->zoom = fmin(fmax(own->zoom + doublings, least_zoom), most_zoom);
    orbit_pan(own, about);
}

void orbit_step_near(orbit *own, zp_box bounds, bool away)
{
    if (bounds.min.x > bounds.max.x)
        return;
    const zp_camera camera = orbit_camera(own);
    const zp_vec3 back = axes_of(&camera).back, size = add_scaled(bounds.max, bounds.min, -1);
    const double middle = dot(back, add_scaled(camera.eye, add_scaled(bounds.min, size, 0.5), -1));
    const double thickness = dot((zp_vec3){fabs(back.x), fabs(back.y), fabs(back.z)}, size);
    const double step = fmax(thickness, 0.1 * sqrt(dot(size, size))) / steps_through_scene;
    const double front = fmax(middle - thickness / 2, step), rear = front + thickness + step;

    double near = camera.near > 0 ? camera.near : front;
    if (away)
        near = near < front ? fmin(2 * near, front) : near + step;
    else
        near = near > front + step / 2 ? fmax(near - step, front) : near / 2;
    if (away ? near <= rear && (camera.far == 0 || near < camera.far)
             : near >= smallest_near * rear)
        own->near = near;
}
