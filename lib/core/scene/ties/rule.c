#include "core/scene/ties/rule.h"

/* Gaps of exactly one step are real, so rounding explains only what is less. */
#define JUST_UNDER 0.999
#define STEEPEST_TIE 0.25 /* a sine; rounding can turn a sliver any way at all */

static inline void set_geometry(const zp_scene *scene, uint32_t polygon, zp_rounded_plane *own)
{
    const zp_polygon *given = &scene->polygons.items[polygon];
    const zp_vec3 normal = zp_polygon_normal(scene, given);
    own->plane = zp_plane_with_normal(scene, given, normal);
    own->bounds = zp_polygon_bounds(scene, polygon);
    own->diameter = 2 * zp_box_radius(&own->bounds);
    own->width = zp_length(normal) / own->diameter;
}

static inline void set_tolerance(const zp_scene *scene, uint32_t polygon, zp_rounded_plane *own)
{
    const bool by_rounding = scene->ties == ZP_TIES_ROUNDING;
    const double misfit = zp_plane_misfit(scene, &own->plane, polygon);
    zp_plane_error *error = &own->error;
    error->rounding *= by_rounding;
    own->tolerance =
        ZP_MIN(error->rounding + error->arithmetic + misfit + ZP_SMALLEST_GAP * own->diameter,
               ZP_WIDEST_TIE * own->diameter);
    own->tilt = 3 * own->tolerance / own->width;
    /* Only arithmetic makes a plane miss a triangle, whereas rounding bends a larger polygon. */
    if (scene->polygons.items[polygon].corner_count == 3)
        error->arithmetic += misfit;
    else if (by_rounding)
        error->rounding += misfit;
}

void zp_find_rounded_planes(const zp_scene *scene, const uint32_t *polygons, size_t count,
                            zp_rounded_plane *restrict planes)
{
    for (size_t i = 0; i < count; i++)
        set_geometry(scene, polygons[i], &planes[i]);
    for (size_t i = 0; i < count; i++)
        zp_find_plane_error(scene, &scene->polygons.items[polygons[i]], &planes[i].bounds,
                            &planes[i].plane.normal, &planes[i].error);
    for (size_t i = 0; i < count; i++)
        set_tolerance(scene, polygons[i], &planes[i]);
}

static bool is_thin_side(const zp_tie_rule *rule, uint32_t polygon)
{
    return rule->thin_sides && rule->thin_sides[polygon];
}

static double widest_gap(const zp_tie_rule *rule, uint32_t polygon, uint32_t other,
                         const zp_rounded_plane *a, const zp_rounded_plane *b)
{
    const bool both_level = a->error.level_axis >= 0 && b->error.level_axis >= 0;
    const bool thin_solid = (is_thin_side(rule, polygon) || is_thin_side(rule, other)) &&
                            zp_dot(a->plane.normal, b->plane.normal) < 0;
    const double rounding =
        both_level || thin_solid ? 0 : JUST_UNDER * (a->error.rounding + b->error.rounding);
    const double smaller = ZP_MIN(a->diameter, b->diameter);
    const double arithmetic = a->error.arithmetic + b->error.arithmetic + ZP_SMALLEST_GAP * smaller;
    return ZP_MIN(rounding + arithmetic, ZP_WIDEST_TIE * smaller);
}

bool zp_polygons_tie(const zp_tie_rule *rule, uint32_t polygon, uint32_t other)
{
    const zp_scene *scene = rule->scene;
    const uint32_t first = ZP_MIN(polygon, other), second = ZP_MAX(polygon, other);
    if (!rule->touching && !zp_polygons_overlap(scene, first, second, 0))
        return false; /* most are only neighbours */
    const zp_rounded_plane a = zp_rounded_plane_of(scene, first);
    const zp_rounded_plane b = zp_rounded_plane_of(scene, second);
    const double sine = zp_length(zp_cross(a.plane.normal, b.plane.normal));
    const double widest = widest_gap(rule, first, second, &a, &b);
    const double margin = rule->touching ? -widest : widest;
    return sine <= ZP_MIN(a.tilt + b.tilt, STEEPEST_TIE) &&
           zp_polygons_overlap(scene, first, second, margin) &&
           zp_gap_over_overlap(scene, first, second, ZP_MAX(-margin, 0), widest) <= widest;
}

bool zp_find_separate_levels(const zp_scene *scene, const zp_polygon_list *lists, size_t list_count,
                             int axis, double *between)
{
    double lowest = INFINITY, highest = -INFINITY;
    for (const zp_polygon_list *list = lists; list < lists + list_count; list++) {
        for (size_t i = 0; i < list->count; i++) {
            const zp_rounded_plane own = zp_rounded_plane_of(scene, list->items[i]);
            const double level = zp_component(own.plane.point, axis);
            const double error = own.error.arithmetic + ZP_SMALLEST_GAP * own.diameter;
            if (own.error.level_axis == axis) {
                lowest = fmin(lowest, level + error);
                highest = fmax(highest, level - error);
            }
        }
    }
    *between = (lowest + highest) / 2;
    return highest > lowest;
}

bool zp_all_would_tie(const zp_tie_rule *rule, const zp_polygon_list *lists, size_t list_count,
                      zp_plane *plane)
{
    const double fitting_error = 1.5; /* the fitted plane is a little off as well */
    *plane = zp_fit_plane(rule->scene, lists, list_count);
    bool any_thin = false, any_level = false, any_gap = false, faces[2] = {false, false};
    for (const zp_polygon_list *list = lists; list < lists + list_count; list++) {
        for (size_t i = 0; i < list->count; i++) {
            const zp_rounded_plane own = zp_rounded_plane_of(rule->scene, list->items[i]);
            const double misfit = zp_plane_misfit(rule->scene, plane, list->items[i]);
            if (!(misfit <= fitting_error * own.tolerance))
                return false;
            any_thin |= is_thin_side(rule, list->items[i]);
            any_level |= own.error.level_axis >= 0;
            any_gap |= misfit > own.error.arithmetic;
            faces[zp_dot(own.plane.normal, plane->normal) < 0] = true;
        }
    }
    double between;
    return !(any_gap && any_thin && faces[0] && faces[1]) &&
           !(any_gap && any_level &&
             zp_find_separate_levels(rule->scene, lists, list_count, zp_main_axis(plane->normal),
                                     &between));
}
