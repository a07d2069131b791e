/* Ray casting (Appel, 1968). For each sample, follow the ray from the eye through it, intersect it
 * with the polygons, and keep the nearest hit. It is the z-buffer with its two loops exchanged.
 *
 * Nothing is projected, clipped or rounded to a grid, so this shares no depth or coverage
 * arithmetic with the other back ends. That is why `compare` judges them by it.
 *
 * It works in eye space, where the eye is at the origin and z is depth. */
#include "algorithms/raycast.h"

#include "core/scene/rounding.h"
#include "core/view/trace.h"

/* In perspective all rays start at the eye. In a parallel view they all have one direction. */
zp_ray zp_ray_through(const zp_view *view, int x, int y)
{
    const zp_vec2 at = {x + 0.5 - view->projection.center.x, y + 0.5 - view->projection.center.y};
    if (view->projection.perspective)
        return (zp_ray){at, .origin = {0, 0, 0}, .direction = {at.x, at.y, 1}};
    return (zp_ray){at, .origin = {at.x, at.y, 0}, .direction = {0, 0, 1}};
}

zp_vec3 zp_corner_in_eye_space(const zp_view *view, const zp_polygon *polygon, uint32_t corner)
{
    const zp_scene *scene = view->scene;
    return zp_to_eye_space(&view->projection,
                           scene->positions.items[zp_polygon_vertices(scene, polygon)[corner]]);
}

/* The rays of one row lie in a plane, and an edge crosses it if just one end is below. The result
 * is the same, bit for bit, whichever end comes first. */
bool zp_edge_crosses_row(const zp_view_projection *projection, zp_vec3 from, zp_vec3 to, double row,
                         zp_row_crossing *crossing)
{
    const double from_w = zp_eye_w(projection, from), to_w = zp_eye_w(projection, to);
    const double from_below = from.y - row * from_w, to_below = to.y - row * to_w;
    if ((from_below > 0) == (to_below > 0))
        return false;
    const double from_weight = fabs(to_below), to_weight = fabs(from_below);
    *crossing = (zp_row_crossing){from.x * from_weight + to.x * to_weight,
                                  from_w * from_weight + to_w * to_weight};
    return true;
}

/* The crossing-number test: a ray passes through a polygon if an odd number of edges cross its row
 * to its right. Two polygons that share an edge get the same answer for it, so the test is
 * watertight: a ray along the edge goes through exactly one of them. */
static bool passes_through(const zp_view *view, const zp_ray *ray, const zp_polygon *polygon)
{
    bool inside = false;
    zp_vec3 from = zp_corner_in_eye_space(view, polygon, polygon->corner_count - 1u);
    for (uint32_t corner = 0; corner < polygon->corner_count; corner++) {
        const zp_vec3 to = zp_corner_in_eye_space(view, polygon, corner);
        zp_row_crossing crossing;
        if (zp_edge_crosses_row(&view->projection, from, to, ray->at.y, &crossing) &&
            crossing.x > ray->at.x * crossing.w)
            inside = !inside;
        from = to;
    }
    return inside;
}

/* Polygons that tie share one plane, and so get exactly the same depth. */
zp_eye_plane zp_plane_in_eye_space(const zp_view *view, uint32_t polygon)
{
    const zp_view_projection *projection = &view->projection;
    const zp_plane plane = zp_polygon_plane(view->scene, view->planes, polygon);
    const double scale = view->focal * view->focal; /* eye space stretches x and y */
    const zp_vec3 normal = {zp_dot(plane.normal, projection->to_x) / scale,
                            zp_dot(plane.normal, projection->to_y) / scale,
                            zp_dot(plane.normal, projection->forward)};
    return (zp_eye_plane){normal, zp_dot(plane.normal, zp_sub(plane.point, projection->eye))};
}

/* Solves normal . (origin + depth * direction) = offset. */
double zp_ray_plane_depth(const zp_ray *ray, const zp_eye_plane *plane)
{
    return (plane->offset - zp_dot(plane->normal, ray->origin)) /
           zp_dot(plane->normal, ray->direction);
}

/* False if the polygon is culled. A ray that grazes a plane may meet it anywhere, so a depth is
 * held to the range of the corners, with room for their distance from the plane. */
bool zp_find_surface(const zp_view *view, const zp_bvh *bvh, uint32_t polygon, zp_surface *surface)
{
    if ((view->desc.cull_back && !zp_view_sees_front(view, polygon)) ||
        zp_view_sees_edge_on(view, polygon))
        return false;
    const zp_polygon *own = &view->scene->polygons.items[polygon];
    double nearest = INFINITY, farthest = -INFINITY, distance = 0;
    for (uint32_t corner = 0; corner < own->corner_count; corner++) {
        const uint32_t vertex = zp_polygon_vertices(view->scene, own)[corner];
        const zp_vec3 from_eye = zp_sub(view->scene->positions.items[vertex], view->projection.eye);
        const double depth = zp_dot(view->projection.forward, from_eye);
        nearest = ZP_MIN(nearest, depth);
        farthest = ZP_MAX(farthest, depth);
        distance = ZP_MAX(distance, zp_largest_magnitude(from_eye));
    }
    const double room =
        ZP_GRAZING_FACTOR * (bvh->misfits[polygon] + ZP_ARITHMETIC_ERROR * distance);
    *surface = (zp_surface){zp_plane_in_eye_space(view, polygon), nearest - room, farthest + room};
    return farthest >= view->projection.near;
}

bool zp_ray_hits_polygon(const zp_view *view, const zp_bvh *bvh, const zp_ray *ray,
                         uint32_t polygon, double *depth)
{
    zp_surface surface;
    if (!passes_through(view, ray, &view->scene->polygons.items[polygon]) ||
        !zp_find_surface(view, bvh, polygon, &surface))
        return false;
    const double on_plane = zp_ray_plane_depth(ray, &surface.plane);
    *depth = ZP_CLAMP(on_plane, surface.nearest, surface.farthest);
    return *depth >= view->projection.near && *depth <= view->projection.far;
}

/* A ray keeps its nearest opaque hit. Translucent ones hide nothing, so it lists them all, to be
 * blended from far to near once it is known which are in front. */
bool zp_keep_hit(zp_packet *packet, zp_hit *nearest, zp_hit hit, zp_error *error)
{
    if (!zp_hit_is_in_front(&hit, nearest))
        return true;
    hit.next_layer = nearest->next_layer;
    if (!zp_view_is_translucent(packet->view, hit.shape)) {
        *nearest = hit;
        return true;
    }
    nearest->next_layer = (uint32_t)packet->layers.count;
    return ZP_PUSH(packet->layers, hit, error);
}

/* Testing every polygon would do, but slowly. A bounding-volume hierarchy rules out all those in a
 * box that the ray misses, or that lies behind what it has hit already. */
static bool trace(zp_packet *packet, const zp_ray *ray, const zp_bvh_node *node, zp_hit *nearest,
                  zp_error *error)
{
    const zp_view *view = packet->view;
    const zp_bvh *bvh = packet->bvh;
    const zp_node_bounds bounds = zp_bound_node(view, node);
    ZP_TRACE(view, box_tested, node);
    if (bounds.nearest > nearest->depth || !zp_ray_meets_box(view, ray, &bounds))
        return true;
    if (node->count == 0)
        return trace(packet, ray, &bvh->nodes.items[node->first], nearest, error) &&
               trace(packet, ray, &bvh->nodes.items[node->first + 1], nearest, error);

    for (uint32_t i = node->first; i < node->first + node->count; i++) {
        zp_hit hit = {.shape = bvh->polygons[i]};
        const bool hits = hit.shape < packet->polygon_end &&
                          zp_ray_hits_polygon(view, bvh, ray, hit.shape, &hit.depth);
        ZP_TRACE(view, polygon_tested, hit.shape, hits);
        if (hits && !zp_keep_hit(packet, nearest, hit, error))
            return false;
    }
    return true;
}

bool zp_cast_rays(zp_packet *packet, zp_error *error)
{
    const zp_bvh_node *root = packet->bvh->nodes.items;
    for (int y = packet->area.y0; y < packet->area.y1; y++)
        for (int x = packet->area.x0; x < packet->area.x1; x++) {
            const zp_ray ray = zp_ray_through(packet->view, x, y);
            if (!trace(packet, &ray, root, zp_packet_hit(packet, x, y), error))
                return false;
        }
    return true;
}
