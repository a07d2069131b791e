/* What users are told of the faces that tie. */
#include "core/base/sort.h"
#include "core/scene/tables.h"
#include "core/scene/ties/rule.h"

enum { SAMPLES = 32 }; /* of a larger set, only so many are compared with all the others */

/* -1 if it overlaps none of the set. */
static double largest_gap_of(const zp_scene *scene, uint32_t polygon, const zp_keyed *set,
                             size_t count)
{
    const zp_rounded_plane own = zp_rounded_plane_of(scene, polygon);
    const zp_box reach = zp_box_padded(own.bounds, ZP_WIDEST_TIE * own.diameter);
    double gap = -1;
    for (size_t i = 0; i < count; i++) {
        const uint32_t other = set[i].item;
        const zp_box box = zp_polygon_bounds(scene, other);
        if (other != polygon && zp_boxes_meet(&reach, &box) &&
            zp_polygons_overlap(scene, polygon, other, own.tolerance))
            gap = fmax(gap, zp_gap_over_overlap(scene, polygon, other, 0, gap));
    }
    return gap;
}

/* -1 if they only lie side by side, as the triangles of a fan do. */
static double largest_gap_in(const zp_scene *scene, const zp_plane *plane, const zp_keyed *set,
                             size_t count)
{
    const size_t samples = ZP_MIN(count, SAMPLES);
    double gap = -1, worst_misfit = -1;
    for (size_t i = 0; i < samples; i++)
        gap = fmax(gap, largest_gap_of(scene, set[i * (count - 1) / ZP_MAX(samples - 1, 1)].item,
                                       set, count));
    uint32_t worst = 0;
    for (size_t i = 0; i < count; i++) {
        const double misfit = zp_plane_misfit(scene, plane, set[i].item);
        worst = misfit > worst_misfit ? set[i].item : worst;
        worst_misfit = fmax(worst_misfit, misfit);
    }
    return fmax(gap, largest_gap_of(scene, worst, set, count));
}

static void measure_sets(const zp_scene *scene, const zp_shared_planes *shared,
                         const zp_keyed *sets, size_t count, bool *tied_faces, zp_tie_info *info)
{
    for (size_t first = 0, end = 0; first < count; first = end) {
        end = zp_keyed_run_end(sets, first, count);
        const zp_plane *plane = &shared->planes[sets[first].key].plane;
        const double gap = largest_gap_in(scene, plane, &sets[first], end - first);
        info->largest_gap = fmax(info->largest_gap, gap);
        for (size_t i = first; gap >= 0 && i < end; i++) {
            bool *tied = &tied_faces[scene->polygons.items[sets[i].item].face];
            info->faces += !*tied;
            *tied = true;
        }
    }
}

bool zp_scene_get_ties(const zp_scene *scene, zp_tie_info *info, zp_error *error)
{
    const zp_shared_planes *shared = zp_scene_shared_planes(scene, 0, error);
    if (!shared)
        return false;
    size_t count = 0;
    for (size_t i = 0; i < scene->polygons.count; i++)
        count += shared->plane_of[i] != ZP_NONE;
    zp_keyed *sets = zp_alloc(2 * count, sizeof *sets, error);
    bool *tied_faces = zp_alloc_zeroed(scene->face_count, sizeof *tied_faces, error);
    const bool ok = sets && tied_faces;
    if (ok) {
        for (uint32_t i = 0, at = 0; i < scene->polygons.count; i++)
            if (shared->plane_of[i] != ZP_NONE)
                sets[at++] = (zp_keyed){shared->plane_of[i], i};
        zp_sort_keyed(sets, sets + count, count);
        *info = (zp_tie_info){0};
        measure_sets(scene, shared, sets, count, tied_faces, info);
    }
    free(sets);
    free(tied_faces);
    return ok;
}
