#include "core/view/view.h"

#include "core/scene/rounding.h"
#include "core/scene/tables/coplanar.h"

const zp_view_desc *zp_view_get_desc(const zp_view *view)
{
    return &view->desc;
}

uint32_t zp_view_shape_count(const zp_view *view)
{
    return view->polygon_count + (uint32_t)view->sprites.count;
}

bool zp_view_is_in_front_of(const zp_view *view, const zp_plane *plane)
{
    return zp_eye_is_in_front(&view->projection, plane);
}

bool zp_view_sees_edge_on(const zp_view *view, uint32_t polygon)
{
    if (!view->projection.perspective)
        return false;
    const zp_plane plane = zp_own_plane(view->scene, polygon);
    const zp_plane_error error = zp_polygon_plane_error(view->scene, polygon, plane.normal);
    return fabs(zp_plane_distance(&plane, view->projection.eye)) <= error.arithmetic;
}

bool zp_view_sees_front(const zp_view *view, uint32_t polygon)
{
    const zp_scene *scene = view->scene;
    const zp_polygon *own = &scene->polygons.items[polygon];
    const zp_plane plane = {zp_polygon_normal(scene, own), zp_first_corner(scene, own)};
    return zp_eye_is_in_front(&view->projection, &plane);
}

bool zp_view_may_see(const zp_view *view, const zp_box *box)
{
    const zp_view_projection *projection = &view->projection;
    unsigned outside_all = ~0u;
    for (int corner = 0; corner < 8; corner++) {
        const zp_vec3 point = zp_to_eye_space(projection, zp_box_corner(box, corner));
        const double w = zp_eye_w(projection, point);
        const double x = point.x + projection->center.x * w, y = point.y + projection->center.y * w;
        outside_all &= (x < -w ? 1u : 0) | (x > (view->screen.x1 + 1) * w ? 2u : 0) |
                       (y < -w ? 4u : 0) | (y > (view->screen.y1 + 1) * w ? 8u : 0) |
                       (point.z < projection->near ? 16u : 0) |
                       (point.z > projection->far ? 32u : 0);
    }
    return outside_all == 0;
}

zp_vec3 zp_view_unproject(const zp_view *view, zp_vec2 position, double depth)
{
    const zp_view_projection *projection = &view->projection;
    const double spread = (projection->perspective ? depth : 1) / (view->focal * view->focal);
    zp_vec3 offset = zp_scale(projection->forward, depth);
    offset = zp_add_scaled(offset, projection->to_x, (position.x - projection->center.x) * spread);
    offset = zp_add_scaled(offset, projection->to_y, (position.y - projection->center.y) * spread);
    return zp_add(projection->eye, offset);
}
