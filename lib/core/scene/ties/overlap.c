/* Two polygons that are about parallel: whether one is over the other, and how far above it. */
#include "core/scene/ties/rule.h"

#include "core/base/clipping.h"

/* A polygon seen along an axis. */
typedef struct projection {
    const zp_vec3 *positions;
    const uint32_t *vertices;
    uint32_t count;
    int across, up;
    double area; /* doubled, and negative if clockwise */
} projection;

static inline zp_vec2 projected_corner(const projection *shape, uint32_t corner)
{
    const union {
        zp_vec3 point;
        double along[3];
    } *at = (const void *)&shape->positions[shape->vertices[corner]];
    return (zp_vec2){at->along[shape->across], at->along[shape->up]};
}

static inline projection project(const zp_scene *scene, const zp_polygon *polygon, zp_vec3 normal,
                                 int axis)
{
    const double areas[3] = {normal.x, normal.y, normal.z};
    return (projection){scene->positions.items, zp_polygon_vertices(scene, polygon),
                        polygon->corner_count,  (axis + 1) % 3,
                        (axis + 2) % 3,         areas[axis]};
}

/* Two convex polygons are apart just if an edge of one has all of the other outside it. */
static inline bool an_edge_separates(const projection *own, const projection *other, double margin)
{
    const double sense = copysign(1, own->area);
    const double max_allowed = 1e-3 * ZP_MIN(fabs(own->area), fabs(other->area));
    zp_vec2 from = projected_corner(own, own->count - 1);
    for (uint32_t i = 0; i < own->count; i++) {
        const zp_vec2 to = projected_corner(own, i);
        const zp_vec2 edge = {(to.x - from.x) * sense, (to.y - from.y) * sense};
        const double size = fabs(edge.x) + fabs(edge.y);
        const double allowed = ZP_MIN(margin * size, max_allowed);
        bool entered = false;
        for (uint32_t j = 0; j < other->count && (j < 3 || !entered); j++) {
            const zp_vec2 corner = projected_corner(other, j);
            entered |= zp_cross_2d(edge, zp_sub_2d(corner, from)) > allowed;
        }
        if (!entered && size > 0)
            return true;
        from = to;
    }
    return false;
}

/* Both are seen along the main axis of the larger, whose normal is the surer. */
static inline void project_both(const zp_scene *scene, uint32_t polygon, uint32_t other,
                                projection both[2])
{
    const zp_polygon *a = &scene->polygons.items[polygon], *b = &scene->polygons.items[other];
    const zp_vec3 a_normal = zp_polygon_normal(scene, a), b_normal = zp_polygon_normal(scene, b);
    const int axis = zp_main_axis(
        zp_dot(a_normal, a_normal) >= zp_dot(b_normal, b_normal) ? a_normal : b_normal);
    both[0] = project(scene, a, a_normal, axis);
    both[1] = project(scene, b, b_normal, axis);
}

bool zp_polygons_overlap(const zp_scene *scene, uint32_t polygon, uint32_t other, double margin)
{
    projection both[2];
    project_both(scene, polygon, other, both);
    return !an_edge_separates(&both[0], &both[1], margin) &&
           !an_edge_separates(&both[1], &both[0], margin);
}

/* The part of a segment that is over `window`, or within `reach` of it. */
static zp_interval part_over(const projection *window, double reach, zp_vec2 from, zp_vec2 to)
{
    const double sense = copysign(1, window->area);
    zp_interval part = {0, 1};
    zp_vec2 a = projected_corner(window, window->count - 1);
    for (uint32_t i = 0; i < window->count && part.start <= part.end; i++) {
        const zp_vec2 b = projected_corner(window, i);
        const double allowed =
            1e-12 * fabs(window->area) + reach * (fabs(b.x - a.x) + fabs(b.y - a.y));
        zp_interval_keep_positive(&part, sense * zp_twice_area(a, b, from) + allowed,
                                  sense * zp_twice_area(a, b, to) + allowed);
        a = b;
    }
    return part;
}

/* How far the second plane is above the first, at a point on or near both. */
static double gap_at(const zp_plane planes[2], zp_vec3 point)
{
    const double facing = copysign(1, zp_dot(planes[0].normal, planes[1].normal));
    return zp_plane_distance(&planes[0], point) - facing * zp_plane_distance(&planes[1], point);
}

/* At the ends of those parts of the edges that are over `window`; NULL: at all corners. -1 if there
 * are none. */
static double gap_along_edges(const projection *own, const projection *window, double reach,
                              const zp_plane planes[2])
{
    double gap = -1;
    for (uint32_t i = 0, before = own->count - 1; i < own->count; before = i++) {
        const zp_interval part = window ? part_over(window, reach, projected_corner(own, before),
                                                    projected_corner(own, i))
                                        : (zp_interval){0, 1};
        if (part.start > part.end)
            continue;
        const double from = gap_at(planes, own->positions[own->vertices[before]]);
        const double rise = gap_at(planes, own->positions[own->vertices[i]]) - from;
        gap = fmax(gap, fmax(fabs(from + rise * part.start), fabs(from + rise * part.end)));
    }
    return gap;
}

/* The gap is linear, so it is largest at a corner of the overlap, which is on an edge of either. */
double zp_gap_over_overlap(const zp_scene *scene, uint32_t polygon, uint32_t other, double reach,
                           double enough)
{
    projection both[2];
    project_both(scene, polygon, other, both);
    const zp_plane planes[2] = {zp_own_plane(scene, polygon), zp_own_plane(scene, other)};
    const double over_smaller =
        gap_along_edges(&both[fabs(both[1].area) < fabs(both[0].area)], NULL, 0, planes);
    if (over_smaller <= enough)
        return over_smaller;
    const double gap = fmax(gap_along_edges(&both[0], &both[1], reach, planes),
                            gap_along_edges(&both[1], &both[0], reach, planes));
    return gap >= 0 ? gap : over_smaller;
}
