/* Each polygon must have corners on both sides of the other's plane, and so a chord on the line
 * where the planes meet. They cross where the chords overlap (Möller, 1997). */
#include "analysis/compare/judge.h"
#include "core/base/clipping.h"
#include "core/scene/ranges.h"
#include "core/scene/rounding.h"

/* A polygon that is pierced by this share of its size is crossed, however coarse its file. */
#define DEEP_SHARE 5e-3

typedef struct outline {
    const zp_vec3 *positions;
    const uint32_t *vertices;
    size_t count;
} outline;

typedef struct chord {
    zp_vec3 from, to;
    double start, end; /* along the common line */
} chord;

static outline outline_of(const zp_scene *scene, uint32_t polygon)
{
    const zp_polygon *own = &scene->polygons.items[polygon];
    return (outline){scene->positions.items, zp_polygon_vertices(scene, own), own->corner_count};
}

static zp_vec3 corner(const outline *shape, size_t index)
{
    return shape->positions[shape->vertices[index]];
}

/* How far it reaches to the side of the plane where it reaches less; not above 0 if to one only. */
static double straddle(const outline *shape, const zp_plane *plane)
{
    double lowest = INFINITY, highest = -INFINITY;
    for (size_t i = 0; i < shape->count; i++) {
        const double distance = zp_plane_distance(plane, corner(shape, i));
        lowest = ZP_MIN(lowest, distance);
        highest = ZP_MAX(highest, distance);
    }
    return ZP_MIN(highest, -lowest);
}

/* `axis` measures along the common line. */
static chord chord_on(const outline *shape, const zp_plane *plane, const zp_plane *axis)
{
    chord found = {.start = INFINITY, .end = -INFINITY};
    zp_vec3 from = corner(shape, shape->count - 1);
    for (size_t i = 0; i < shape->count; from = corner(shape, i++)) {
        const double before = zp_plane_distance(plane, from);
        const zp_clip_step step = zp_clip_edge(before, zp_plane_distance(plane, corner(shape, i)));
        if (!step.crosses && before != 0)
            continue;
        const zp_vec3 point = zp_lerp(from, corner(shape, i), step.t);
        const double along = zp_plane_distance(axis, point);
        if (along < found.start)
            found = (chord){point, found.to, along, found.end};
        if (along > found.end)
            found = (chord){found.from, point, found.start, along};
    }
    return found;
}

static double size_of(const zp_scene *scene, uint32_t polygon)
{
    const zp_box box = zp_polygon_bounds(scene, polygon);
    return 2 * zp_box_radius(&box);
}

/* Two polygons that go no farther through each other than this only touch. */
static double touching_depth(const zp_view *view, const uint32_t polygons[2])
{
    const zp_scene *scene = view->scene;
    double arithmetic = 0, rounding = 0, smaller = INFINITY;
    for (int i = 0; i < 2; i++) {
        const outline shape = outline_of(scene, polygons[i]);
        arithmetic += zp_polygon_misfit(scene, view->planes, polygons[i]) +
                      zp_arithmetic_error(scene, shape.vertices, shape.count);
        double across = 0;
        for (int k = 0; k < 2; k++) {
            const zp_vec3 normal = zp_polygon_plane(scene, view->planes, polygons[k]).normal;
            across = fmax(across, zp_rounding_along(scene, shape.vertices, shape.count, normal));
        }
        rounding += across;
        smaller = fmin(smaller, size_of(scene, polygons[i]));
    }
    return arithmetic + fmin(rounding, DEEP_SHARE * smaller);
}

bool zp_polygons_cross(const zp_view *view, uint32_t polygon, uint32_t other, zp_vec3 *ends)
{
    const zp_scene *scene = view->scene;
    if (zp_share_plane(view, polygon, other))
        return false;
    const outline a = outline_of(scene, polygon), b = outline_of(scene, other);
    const zp_plane a_plane = zp_polygon_plane(scene, view->planes, polygon);
    const double b_reach = straddle(&b, &a_plane);
    if (!(b_reach > 0))
        return false;
    const zp_plane b_plane = zp_polygon_plane(scene, view->planes, other);
    const double a_reach = straddle(&a, &b_plane);
    if (!(a_reach > 0))
        return false;

    const zp_plane axis = {zp_unit(zp_cross(a_plane.normal, b_plane.normal)), corner(&a, 0)};
    const chord on_a = chord_on(&a, &b_plane, &axis), on_b = chord_on(&b, &a_plane, &axis);
    const chord *later = on_a.start > on_b.start ? &on_a : &on_b;
    const chord *sooner = on_a.end < on_b.end ? &on_a : &on_b;
    const double least = fmin(sooner->end - later->start, fmin(a_reach, b_reach));
    if (!(least > 0 && least > touching_depth(view, (uint32_t[]){polygon, other})))
        return false;
    if (ends) {
        ends[0] = later->from;
        ends[1] = sooner->to;
    }
    return true;
}
