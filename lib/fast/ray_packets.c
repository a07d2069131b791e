/* The tuned ray caster takes a whole packet of rays down the hierarchy together, and
 * drops those at its sides that miss a box or have hit something before it.
 *
 * The rays of a row share the points where a polygon's edges cross it, and only those between the
 * points are tested. So a long sliver, whose box holds many rays, costs no more than its rows. Each
 * ray still does the arithmetic of raycast.c, and finds the same hits. */
#include "fast/ray_packets.h"

typedef struct traversal {
    zp_packet *packet;
    zp_error *error;
    /* Of the polygon in hand. */
    uint32_t polygon;
    bool has_surface, culled, translucent;
    zp_surface surface;
    ZP_ARRAY(zp_vec3) corners;
    ZP_ARRAY(zp_row_crossing) crossings;
} traversal;

static void find_crossings(traversal *walk, double row)
{
    const zp_vec3 *corners = walk->corners.items;
    size_t count = 0;
    for (size_t from = walk->corners.count - 1, to = 0; to < walk->corners.count; from = to++)
        count += zp_edge_crosses_row(&walk->packet->view->projection, corners[from], corners[to],
                                     row, &walk->crossings.items[count]);
    walk->crossings.count = count;
}

static zp_span between_crossings(const traversal *walk, zp_span rays)
{
    double left = INFINITY, right = -INFINITY;
    for (size_t i = 0; i < walk->crossings.count; i++) {
        const zp_row_crossing *crossing = &walk->crossings.items[i];
        if (!(crossing->w > 0))
            return rays; /* it is behind the eye */
        const double x = walk->packet->view->projection.center.x + crossing->x / crossing->w;
        left = ZP_MIN(left, x);
        right = ZP_MAX(right, x);
    }
    const zp_rect kept =
        zp_rect_around((zp_vec2){left, 0}, (zp_vec2){right, 0}, (zp_rect){rays.x0, 0, rays.x1, 0});
    return (zp_span){rays.y, kept.x0, kept.x1};
}

static bool is_inside(const traversal *walk, double x)
{
    bool inside = false;
    for (size_t i = 0; i < walk->crossings.count; i++)
        inside ^= walk->crossings.items[i].x > x * walk->crossings.items[i].w;
    return inside;
}

/* Most small polygons are hit by no ray, so this waits for the first. */
static bool find_surface(traversal *walk)
{
    const zp_packet *packet = walk->packet;
    if (!walk->has_surface) {
        walk->culled = !zp_find_surface(packet->view, packet->bvh, walk->polygon, &walk->surface);
        walk->translucent = zp_view_is_translucent(packet->view, walk->polygon);
        walk->has_surface = true;
    }
    return !walk->culled;
}

/* As zp_ray_plane_depth, less the terms that are zero. */
static double depth_at(const zp_surface *surface, bool perspective, zp_vec2 at)
{
    const zp_eye_plane *plane = &surface->plane;
    const double across = plane->normal.x * at.x + plane->normal.y * at.y;
    const double depth = perspective ? plane->offset / (across + plane->normal.z)
                                     : (plane->offset - across) / plane->normal.z;
    return ZP_CLAMP(depth, surface->nearest, surface->farthest);
}

static bool cast_row(traversal *walk, zp_span rays)
{
    const zp_view_projection *projection = &walk->packet->view->projection;
    const double row = rays.y + 0.5 - projection->center.y;
    find_crossings(walk, row);
    if (walk->crossings.count == 0)
        return true;
    rays = between_crossings(walk, rays);
    zp_hit *nearest = zp_packet_hit(walk->packet, rays.x0, rays.y);
    for (int x = rays.x0; x < rays.x1; x++, nearest++) {
        const zp_vec2 at = {x + 0.5 - projection->center.x, row};
        if (!is_inside(walk, at.x) || !find_surface(walk))
            continue;
        const zp_hit hit = {depth_at(&walk->surface, projection->perspective, at), walk->polygon,
                            nearest->next_layer};
        if (!zp_hit_is_in_front(&hit, nearest) || hit.depth < projection->near ||
            hit.depth > projection->far)
            continue;
        if (!walk->translucent)
            *nearest = hit;
        else if (!zp_keep_hit(walk->packet, nearest, hit, walk->error))
            return false;
    }
    return true;
}

static bool cast_at_polygon(traversal *walk, uint32_t polygon, zp_rect rays)
{
    const zp_view *view = walk->packet->view;
    const zp_polygon *own = &view->scene->polygons.items[polygon];
    if (!ZP_RESERVE(walk->corners, own->corner_count, walk->error) ||
        !ZP_RESERVE(walk->crossings, own->corner_count, walk->error))
        return false;
    walk->polygon = polygon;
    walk->has_surface = walk->culled = false;
    walk->corners.count = own->corner_count;
    for (uint32_t corner = 0; corner < own->corner_count; corner++)
        walk->corners.items[corner] = zp_corner_in_eye_space(view, own, corner);
    for (int y = rays.y0; y < rays.y1 && !walk->culled; y++)
        if (!cast_row(walk, (zp_span){y, rays.x0, rays.x1}))
            return false;
    return true;
}

static bool column_ends_before(const zp_packet *packet, zp_rect rays, int x, double depth)
{
    for (int y = rays.y0; y < rays.y1; y++)
        if (zp_packet_hit(packet, x, y)->depth >= depth)
            return false;
    return true;
}

static zp_rect rays_that_reach(const zp_packet *packet, const zp_node_bounds *bounds, zp_rect rays)
{
    rays = zp_rays_near_box(packet->view, bounds, rays);
    if (zp_rect_is_empty(rays))
        return rays;
    while (rays.x0 < rays.x1 && column_ends_before(packet, rays, rays.x0, bounds->nearest))
        rays.x0++;
    while (rays.x0 < rays.x1 && column_ends_before(packet, rays, rays.x1 - 1, bounds->nearest))
        rays.x1--;
    return rays;
}

static bool visit(traversal *walk, const zp_bvh_node *node, const zp_node_bounds *bounds,
                  zp_rect rays)
{
    const zp_packet *packet = walk->packet;
    rays = rays_that_reach(packet, bounds, rays);
    if (zp_rect_is_empty(rays))
        return true;
    if (node->count == 0) {
        const zp_bvh_node *children = &packet->bvh->nodes.items[node->first];
        const zp_node_bounds both[2] = {zp_bound_node(packet->view, &children[0]),
                                        zp_bound_node(packet->view, &children[1])};
        const int nearer = both[1].nearest < both[0].nearest;
        return visit(walk, &children[nearer], &both[nearer], rays) &&
               visit(walk, &children[!nearer], &both[!nearer], rays);
    }
    for (uint32_t i = node->first; i < node->first + node->count; i++) {
        const uint32_t polygon = packet->bvh->polygons[i];
        if (polygon < packet->polygon_end && !cast_at_polygon(walk, polygon, rays))
            return false;
    }
    return true;
}

bool zp_cast_packet(zp_packet *packet, zp_error *error)
{
    const zp_bvh_node *root = packet->bvh->nodes.items;
    const zp_node_bounds bounds = zp_bound_node(packet->view, root);
    traversal walk = {.packet = packet, .error = error};
    const bool ok = visit(&walk, root, &bounds, packet->area);
    free(walk.corners.items);
    free(walk.crossings.items);
    return ok;
}
