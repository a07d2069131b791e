/* The camera, as what the user has done to the one that the scene began with. */
#ifndef ZPAINT_VIEWER_ORBIT_H
#define ZPAINT_VIEWER_ORBIT_H

#include <zpaint/view.h>

typedef struct orbit {
    zp_camera home;          /* resolved */
    double yaw, pitch, roll; /* degrees by which the scene has turned */
    double zoom;             /* doublings of its size on the screen */
    zp_vec3 shift;           /* of the target */
    double near;             /* 0: as at home */
} orbit;

zp_camera orbit_camera(const orbit *self);

/* Screen offsets have y down, and are in heights of the picture. */

/* The front of the scene goes right and down, as on a turntable, which keeps horizons level. */
void orbit_turn(orbit *self, zp_vec2 degrees);
void orbit_pan(orbit *self, zp_vec2 offset);
/* What is at `about`, from the picture's centre, stays there. */
void orbit_zoom(orbit *self, double doublings, zp_vec2 about);
/* Turns, zooms and pans to a resolved camera that has the up and the projection of `home`. */
void orbit_match(orbit *self, const zp_camera *camera);
/* The near plane halves or doubles its distance, but crosses `bounds` in even steps. */
void orbit_step_near(orbit *self, zp_box bounds, bool away);

/* The move in the scene that takes a point at `depth` by `offset`, and `away` from the eye. */
zp_vec3 orbit_offset(const orbit *self, zp_vec2 offset, double away, double depth);

#endif
