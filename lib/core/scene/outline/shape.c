/* Is a face planar, and is it convex? Both to within the rounding of an exporter. */
#include "core/base/vec2.h"
#include "core/scene/outline/outline.h"
#include "core/scene/rounding.h"

/* Shares of a face's radius: the most that rounding may bend it, and a dent that never matters. */
static const double LARGEST_BEND = 2e-3, SLIGHT_DENT = 1e-5;

/* Newell's normal; but where loops of opposite sense cancel, that of the largest fan triangle. */
static zp_vec3 front_of(const zp_outline *outline)
{
    const zp_outline_corner *corners = outline->corners;
    const zp_vec3 hub = corners[0].position;
    zp_vec3 sum = {0, 0, 0}, largest = sum;
    for (uint32_t i = 2; i < outline->outer_count; i++) {
        const zp_vec3 b = corners[i - 1].position, c = corners[i].position;
        if (!zp_spans_area(hub, b, c))
            continue;
        const zp_vec3 part = zp_cross(zp_sub(b, hub), zp_sub(c, hub));
        sum = zp_add(sum, part);
        if (zp_dot(part, part) > zp_dot(largest, largest))
            largest = part;
    }
    return zp_unit(zp_dot(sum, sum) > 1e-6 * zp_dot(largest, largest) ? sum : largest);
}

/* A direction in the face's plane that turns with the face, so that it is cut alike in any pose. */
static zp_vec3 own_direction(const zp_outline *outline)
{
    const zp_outline_corner *corners = outline->corners;
    zp_vec3 longest = {0, 0, 0};
    for (uint32_t i = 1; i < outline->outer_count; i++) {
        const zp_vec3 spoke =
            zp_cross(outline->normal, zp_sub(corners[i].position, corners[0].position));
        /* By an odd margin, so that rounding does not choose between equals. */
        if (zp_dot(spoke, spoke) > 7.3 * zp_dot(longest, longest))
            longest = spoke;
    }
    /* At an odd angle, so that edges seldom run straight along or across it. */
    return zp_unit(zp_add_scaled(longest, zp_cross(outline->normal, longest), 0.2137));
}

/* Sets `flat`, and returns half the face's thickness. */
static double flatten(zp_outline *outline, double radius)
{
    zp_outline_corner *corners = outline->corners;
    const zp_vec3 hub = corners[0].position, normal = outline->normal;
    const zp_vec3 u = zp_scale(own_direction(outline), 0.5 / radius);
    const zp_vec3 v = zp_cross(normal, u);

    double low = 0, high = 0;
    for (uint32_t i = 0; i < outline->count; i++) {
        const zp_vec3 offset = zp_sub(corners[i].position, hub);
        const double height = zp_dot(offset, normal);
        corners[i].flat = (zp_vec2){zp_dot(offset, u), zp_dot(offset, v)};
        low = ZP_MIN(low, height);
        high = ZP_MAX(high, height);
    }
    return (high - low) / 2;
}

static zp_vec2 edge_from(const zp_outline_corner *corners, uint32_t corner)
{
    const zp_vec2 from = corners[corner].flat, to = corners[corners[corner].next].flat;
    return zp_sub_2d(to, from);
}

/* A convex ring goes round once, and only turns left. Right turns are added up, not judged one by
 * one, since many slight ones make a deep bay. In radians; infinite if it is nothing like convex.
 */
static double right_turns_of(const zp_outline_corner *corners, uint32_t count)
{
    zp_vec2 in = edge_from(corners, count - 1);
    double right_turns = 0;
    unsigned reversals = 0;
    for (uint32_t i = 0; i < count; i++) {
        const zp_vec2 out = edge_from(corners, i);
        const double left = zp_cross_2d(in, out), ahead = zp_dot_2d(in, out);
        if (left <= 1e-12 * fabs(ahead)) {
            if (ahead <= 0)
                return INFINITY;
            right_turns -= left / ahead;
        }
        reversals += (in.x > 0) != (out.x > 0);
        in = out;
    }
    return reversals == 2 ? right_turns : INFINITY;
}

/* How far rounding and arithmetic may have moved its corners along `direction`. */
static double corner_error(const zp_outline *outline, zp_vec3 direction)
{
    uint32_t vertices[ZP_FEW_CORNERS];
    const size_t count = ZP_MIN(outline->count, ZP_FEW_CORNERS);
    for (size_t i = 0; i < count; i++)
        vertices[i] = outline->corners[i * outline->count / count].vertex;
    return zp_rounding_along(outline->scene, vertices, count, direction) +
           zp_arithmetic_error(outline->scene, vertices, count);
}

/* Does rounding explain a flaw of this size? It is seldom asked, as most faces have none. */
static bool is_rounding(const zp_outline *outline, double flaw, zp_vec3 direction, double radius)
{
    return flaw <= LARGEST_BEND * radius && flaw <= 2 * corner_error(outline, direction);
}

zp_outline_shape zp_outline_classify(zp_outline *outline)
{
    if (outline->outer_count < 3)
        return ZP_OUTLINE_EMPTY;
    outline->normal = front_of(outline);
    if (zp_is_zero(outline->normal))
        return ZP_OUTLINE_EMPTY;
    if (outline->count == 3)
        return ZP_OUTLINE_CONVEX;

    zp_box box = zp_box_empty();
    for (uint32_t i = 0; i < outline->count; i++)
        zp_box_include(&box, outline->corners[i].position);
    const double radius = zp_box_radius(&box);
    const double bend = flatten(outline, radius);
    if (outline->count > outline->outer_count)
        return ZP_OUTLINE_COMPLEX;
    const double dent = right_turns_of(outline->corners, outline->count) * radius / 4;
    if (dent > SLIGHT_DENT * radius && !is_rounding(outline, dent, own_direction(outline), radius))
        return ZP_OUTLINE_COMPLEX;
    return bend <= ZP_SMALLEST_GAP * radius || is_rounding(outline, bend, outline->normal, radius)
               ? ZP_OUTLINE_CONVEX
               : ZP_OUTLINE_BENT;
}
