#include "core/scene/tables/lies_on.h"

#include "core/base/clipping.h"
#include "core/scene/rounding.h"
#include "core/scene/tables/coplanar.h"

/* How far a curve may leave a facet of the surface that it is on, in diameters of the facet. */
#define SAGITTA 0.02

double zp_position_error(const zp_scene *scene, const uint32_t *vertices, size_t count)
{
    const zp_vec3 rounding = {zp_rounding_along(scene, vertices, count, (zp_vec3){1, 0, 0}),
                              zp_rounding_along(scene, vertices, count, (zp_vec3){0, 1, 0}),
                              zp_rounding_along(scene, vertices, count, (zp_vec3){0, 0, 1})};
    return zp_length(rounding) + zp_arithmetic_error(scene, vertices, count);
}

double zp_contact_error(const zp_scene *scene, uint32_t polygon, zp_vec3 normal,
                        const uint32_t ends[2])
{
    /* A plane through rounded corners can miss by more than they do. A level one cannot, and what
     * is a whole last place from it was written with another number. */
    const zp_plane_error plane = zp_polygon_plane_error(scene, polygon, normal);
    return plane.rounding * (plane.level_axis < 0 ? 2 : 0.99) + plane.arithmetic +
           zp_rounding_along(scene, ends, 2, normal) + zp_arithmetic_error(scene, ends, 2);
}

zp_rough_segment zp_rough_segment_of(const zp_scene *scene, const zp_mark *mark)
{
    const uint32_t ends[] = {mark->from, mark->to};
    return (zp_rough_segment){{ends[0], ends[1]}, zp_position_error(scene, ends, 2)};
}

zp_rough_polygon zp_rough_polygon_of(const zp_scene *scene, uint32_t polygon)
{
    const zp_polygon *own = &scene->polygons.items[polygon];
    return (zp_rough_polygon){
        polygon, zp_position_error(scene, zp_polygon_vertices(scene, own), own->corner_count)};
}

bool zp_lies_on(const zp_scene *scene, zp_rough_segment segment, zp_rough_polygon polygon,
                zp_contact *contact)
{
    const uint32_t *ends = segment.ends;
    const zp_vec3 from = scene->positions.items[ends[0]], to = scene->positions.items[ends[1]];
    const zp_polygon *own = &scene->polygons.items[polygon.index];
    const uint32_t *vertices = zp_polygon_vertices(scene, own);
    const zp_box bounds = zp_polygon_bounds(scene, polygon.index);
    const double diameter = 2 * zp_box_radius(&bounds), length = zp_length(zp_sub(to, from));
    const double reach = zp_contact_reach(&bounds);
    const double aside = fmin(polygon.error + 1e-5 * fmin(length, diameter), reach) + segment.error;
    const double above = fmin(2 * polygon.error + SAGITTA * diameter, reach) + segment.error;

    const zp_plane plane = zp_own_plane(scene, polygon.index);
    const double height = zp_plane_distance(&plane, from);
    const double rise = zp_plane_distance(&plane, to) - height;
    if (fabs(rise) > ZP_STEEPEST_CONTACT * length + aside || zp_is_zero(plane.normal))
        return false;

    /* The parts that are over the polygon, and that are over it but for rounding. */
    zp_interval over = {0, 1}, near = {0, 1};
    zp_vec3 start = scene->positions.items[vertices[own->corner_count - 1]];
    for (uint32_t i = 0; i < own->corner_count; i++) {
        const zp_vec3 end = scene->positions.items[vertices[i]];
        const zp_vec3 inward = zp_cross(plane.normal, zp_sub(end, start));
        const double at_from = zp_dot(inward, zp_sub(from, start));
        const double at_to = zp_dot(inward, zp_sub(to, start));
        const double grown = aside * zp_length(inward);
        zp_interval_keep_positive(&near, at_from + grown, at_to + grown);
        if (near.start > near.end)
            return false;
        zp_interval_keep_positive(&over, at_from, at_to);
        start = end;
    }

    /* It must cross the polygon or run along an edge, not just touch a corner; and stay close. */
    const bool crosses = (over.end - over.start) * length > aside;
    const bool borders = (near.end - near.start) * length >= 0.1 * ZP_MIN(length, diameter);
    const double first = height + rise * near.start, last = height + rise * near.end;
    const double gap = fmax(fabs(first), fabs(last));
    if (!(crosses || borders) || gap > above)
        return false;
    *contact = (zp_contact){polygon.index, (float)fmin(first, last), (float)fmax(first, last),
                            gap <= zp_contact_error(scene, polygon.index, plane.normal, ends)};
    return true;
}
