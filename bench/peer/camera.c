/* gluLookAt and gluPerspective in one matrix. Plain Cairo has no OpenGL to ask. */
#include "peer.h"

static void set_row(job *work, int row, zp_vec3 axis, zp_vec3 eye, double offset)
{
    const double terms[] = {axis.x, axis.y, axis.z, offset - zp_dot(axis, eye)};
    for (int column = 0; column < 4; column++)
        work->to_clip[column][row] = (float)terms[column];
}

void aim_camera(job *work, const camera *view)
{
    const zp_vec3 forward = zp_unit(zp_sub(view->target, view->eye));
    const zp_vec3 right = zp_unit(zp_cross(forward, view->up)), up = zp_cross(right, forward);
    if (!(zp_dot(up, up) > 0.5 && view->fov > 0 && view->near > 0 && view->far > view->near))
        fail("the camera is impossible");

    const double zoom = 1 / tan(zp_radians(view->fov) / 2), range = view->far - view->near;
    set_row(work, 0, zp_scale(right, zoom * work->height / work->width), view->eye, 0);
    set_row(work, 1, zp_scale(up, zoom), view->eye, 0);
    set_row(work, 2, zp_scale(forward, (view->far + view->near) / range), view->eye,
            -2 * view->far * view->near / range);
    set_row(work, 3, forward, view->eye, 0);
}
