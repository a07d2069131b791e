#include "core/view/zoom.h"

#include "core/view/camera.h"

#define FARTHEST_OFFSET 1000.0 /* picture heights */

static double depth_of(const zp_camera *camera, zp_vec3 point)
{
    return zp_dot(zp_sub(point, camera->eye), zp_unit(zp_sub(camera->target, camera->eye)));
}

zp_vec2 zp_zoom_offset(const zp_view_desc *desc)
{
    if (!desc->zoom.has_point)
        return desc->zoom.offset;
    const zp_camera *camera = &desc->camera;
    const zp_basis basis = zp_camera_basis(zp_sub(camera->eye, camera->target), camera->up);
    const zp_vec3 from_eye = zp_sub(desc->zoom.point, camera->eye);
    const double height = zp_camera_height_at(camera, depth_of(camera, desc->zoom.point));
    return (zp_vec2){zp_dot(from_eye, basis.right) / height, -zp_dot(from_eye, basis.up) / height};
}

bool zp_check_zoom(const zp_view_desc *desc, zp_error *error)
{
    const zp_zoom *zoom = &desc->zoom;
    if (!(zoom->factor >= 1 / ZP_MAX_ZOOM && zoom->factor <= ZP_MAX_ZOOM))
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "the zoom must be from %g to %g", 1 / ZP_MAX_ZOOM,
                       ZP_MAX_ZOOM);
    if (zoom->has_point && desc->camera.projection == ZP_PERSPECTIVE &&
        depth_of(&desc->camera, zoom->point) <= 0)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "the point to zoom on is behind the eye");
    if (!(zp_length_2d(zp_zoom_offset(desc)) <= FARTHEST_OFFSET))
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "the point to zoom on is far outside the picture");
    return true;
}

zp_view_desc zp_view_of_area(const zp_view_desc *desc, zp_area area, double scale)
{
    const double whole_height = desc->height * desc->zoom.factor;
    const zp_vec2 offset = zp_zoom_offset(desc);
    zp_view_desc part = *desc;
    part.width = (int)fmax(round(area.width * scale), 1);
    part.height = (int)fmax(round(area.height * scale), 1);
    part.zoom = (zp_zoom){
        .factor = whole_height * scale / part.height,
        .offset = {offset.x + (area.x + (part.width / scale - desc->width) / 2) / whole_height,
                   offset.y + (area.y + (part.height / scale - desc->height) / 2) / whole_height},
    };
    return part;
}
