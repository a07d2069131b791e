/* What the parts of the ray caster share. Rays, corners and planes are in eye space: see view.h. */
#ifndef ZP_ALGORITHMS_RAYCAST_H
#define ZP_ALGORITHMS_RAYCAST_H

#include "core/bvh/boxes.h"

/* The points p with normal . p = offset. The difference is a distance in the scene's units. */
typedef struct zp_eye_plane {
    zp_vec3 normal;
    double offset;
} zp_eye_plane;

/* What gives a polygon's depth: its plane, held to the range of its corners. */
typedef struct zp_surface {
    zp_eye_plane plane;
    double nearest, farthest;
} zp_surface;

/* Where an edge passes through a row of rays: at x / w on the screen, from its centre. */
typedef struct zp_row_crossing {
    double x, w;
} zp_row_crossing;

typedef struct zp_hit {
    double depth;
    uint32_t shape;      /* ZP_NONE for a miss */
    uint32_t next_layer; /* the translucent hits of one ray form a list, which ZP_NONE ends */
} zp_hit;

/* The rays of a few rows of samples, and what they have hit so far. */
typedef struct zp_packet {
    const zp_view *view;
    const zp_bvh *bvh;
    uint32_t polygon_end; /* later polygons are left out, as a zp_draw_limit asks */
    zp_rect area;
    zp_hit *nearest; /* the opaque hit of each ray, row by row */
    ZP_ARRAY(zp_hit) layers;
} zp_packet;

zp_ray zp_ray_through(const zp_view *view, int x, int y);
zp_vec3 zp_corner_in_eye_space(const zp_view *view, const zp_polygon *polygon, uint32_t corner);
bool zp_edge_crosses_row(const zp_view_projection *projection, zp_vec3 from, zp_vec3 to, double row,
                         zp_row_crossing *crossing);
zp_eye_plane zp_plane_in_eye_space(const zp_view *view, uint32_t polygon);
double zp_ray_plane_depth(const zp_ray *ray, const zp_eye_plane *plane);
bool zp_find_surface(const zp_view *view, const zp_bvh *bvh, uint32_t polygon, zp_surface *surface);
bool zp_ray_hits_polygon(const zp_view *view, const zp_bvh *bvh, const zp_ray *ray,
                         uint32_t polygon, double *depth);
bool zp_keep_hit(zp_packet *packet, zp_hit *nearest, zp_hit hit, zp_error *error);
bool zp_cast_rays(zp_packet *packet, zp_error *error);

/* On a tie, the later shape is in front. */
static inline bool zp_hit_is_in_front(const zp_hit *hit, const zp_hit *other)
{
    return hit->depth < other->depth || (hit->depth == other->depth && hit->shape > other->shape);
}

static inline zp_hit *zp_packet_hit(const zp_packet *packet, int x, int y)
{
    return &packet->nearest[zp_rect_index(packet->area, zp_rect_width(packet->area), x, y)];
}

#endif
