/* The one plane that a set of tied polygons shares. */
#include "core/scene/ties/sets.h"

static double largest_misfit(const zp_scene *scene, const zp_plane *plane, zp_polygon_list set)
{
    double largest = 0;
    for (size_t i = 0; i < set.count; i++)
        largest = fmax(largest, zp_plane_misfit(scene, plane, set.items[i]));
    return largest;
}

/* Is each polygon within `room` times its own tolerance and `shared_tolerance` of the plane? */
static bool fits_all(const zp_scene *scene, const zp_plane *plane, zp_polygon_list set,
                     double shared_tolerance, double room)
{
    for (size_t i = 0; i < set.count; i++) {
        const zp_rounded_plane own = zp_rounded_plane_of(scene, set.items[i]);
        const double tolerance =
            fmin(own.tolerance + shared_tolerance, ZP_WIDEST_TIE * own.diameter);
        if (!(zp_plane_misfit(scene, plane, set.items[i]) <= room * tolerance))
            return false;
    }
    return true;
}

/* A decal takes the plane of its wall. Where no polygon's own plane will do, one is fitted. */
static bool find_plane(const zp_scene *scene, zp_polygon_list set, double room, zp_plane *plane)
{
    double widest = -1, coarsest = 0;
    for (size_t i = 0; i < set.count; i++) {
        const zp_rounded_plane own = zp_rounded_plane_of(scene, set.items[i]);
        coarsest = fmax(coarsest, own.tolerance);
        if (own.width > widest) {
            widest = own.width;
            *plane = own.plane;
        }
    }
    if (fits_all(scene, plane, set, coarsest, 1))
        return true;
    *plane = zp_fit_plane(scene, &set, 1);
    return fits_all(scene, plane, set, coarsest, room);
}

bool zp_find_set_plane(const zp_scene *scene, const uint32_t *members, size_t count, double room,
                       zp_shared_plane *shared)
{
    const zp_polygon_list set = {members, count};
    *shared = (zp_shared_plane){0};
    if (!find_plane(scene, set, room, &shared->plane))
        return false;
    shared->misfit = largest_misfit(scene, &shared->plane, set);
    double level;
    return shared->misfit == 0 ||
           !zp_find_separate_levels(scene, &set, 1, zp_main_axis(shared->plane.normal), &level);
}

static zp_vec3 center_of(const zp_scene *scene, uint32_t polygon)
{
    const zp_box box = zp_polygon_bounds(scene, polygon);
    return zp_box_center(&box);
}

/* Puts first the members whose centres are below `cut` along `axis`, and returns how many. */
static size_t partition(const zp_scene *scene, uint32_t *members, size_t count, int axis,
                        double cut)
{
    size_t before = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t member = members[i];
        if (zp_component(center_of(scene, member), axis) < cut) {
            members[i] = members[before];
            members[before++] = member;
        }
    }
    return before > 0 && before < count ? before : count / 2;
}

/* Between its levels, if it has several, or else across its longest side. */
size_t zp_divide_set(const zp_scene *scene, uint32_t *members, size_t count)
{
    const int up = zp_main_axis(zp_own_plane(scene, members[0]).normal);
    double level;
    if (zp_find_separate_levels(scene, &(zp_polygon_list){members, count}, 1, up, &level))
        return partition(scene, members, count, up, level);

    zp_box centers = zp_box_empty();
    for (size_t i = 0; i < count; i++)
        zp_box_include(&centers, center_of(scene, members[i]));
    const int axis = zp_main_axis(zp_sub(centers.max, centers.min));
    return partition(scene, members, count, axis, zp_component(zp_box_center(&centers), axis));
}
