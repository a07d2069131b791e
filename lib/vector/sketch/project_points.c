/* Where points of the scene fall in a picture, for a sketch that is drawn in its pixels. */
#include <zpaint/sketch.h>

#include "core/base/error.h"
#include "core/view/view.h"

bool zp_project_points(const zp_scene *scene, const zp_view_desc *view, zp_vec3 *points,
                       size_t count, zp_error *error)
{
    if (!ZP_GIVEN(scene, error))
        return false;
    zp_view_desc desc = view ? *view : (zp_view_desc){0};
    desc.samples = 1;
    zp_view frame = {0};
    const bool ok =
        zp_view_resolve(scene, &desc, error) && zp_view_init(&frame, scene, &desc, 0, error);
    for (size_t i = 0; ok && i < count; i++) {
        const zp_vec3 eye_point = zp_to_eye_space(&frame.projection, points[i]);
        const zp_vec2 position = zp_to_screen(&frame.projection, eye_point);
        points[i] = (zp_vec3){position.x, position.y, eye_point.z};
    }
    zp_view_free(&frame);
    return ok;
}
