/* Bearings as unit vectors, with x to the front and z up. */
#ifndef ZP_CORE_VIEW_ORBIT_H
#define ZP_CORE_VIEW_ORBIT_H

#include <zpaint/sweep.h>

zp_vec3 zp_bearing_direction(zp_bearing bearing);
zp_bearing zp_direction_bearing(zp_vec3 direction);

/* The same in the scene, about the up of a resolved camera. */
zp_vec3 zp_bearing_in_scene(const zp_camera *camera, zp_bearing bearing);
zp_bearing zp_camera_bearing(const zp_camera *camera);

/* As zp_orbit_turntable, but it fits the scene from every direction. */
bool zp_orbit_all_round(const zp_scene *scene, const zp_view_desc *view, zp_orbit *orbit,
                        zp_error *error);

#endif
