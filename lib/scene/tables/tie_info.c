/* What users are told of the faces that tie. */
#include "scene/tables.h"

/* The lowest and highest corners of a plane's polygons. */
typedef struct thickness {
    double low, high;
} thickness;

bool zp_scene_get_ties(const zp_scene *scene, zp_tie_info *info, zp_error *error)
{
    if (!ZP_GIVEN(scene, error))
        return false;
    const zp_shared_planes *shared = zp_scene_shared_planes(scene, 0, error);
    thickness *spans = shared ? zp_alloc_zeroed(shared->count, sizeof *spans, error) : NULL;
    if (!spans)
        return false;
    *info = (zp_tie_info){0};
    uint32_t last_face = ZP_NONE;
    for (uint32_t i = 0; i < scene->polygons.count; i++) {
        const uint32_t plane = shared->plane_of[i];
        if (plane == ZP_NONE)
            continue;
        const zp_polygon *polygon = &scene->polygons.items[i];
        info->faces += polygon->face != last_face;
        last_face = polygon->face;
        for (uint32_t k = 0; k < polygon->corner_count; k++) {
            const double height =
                zp_plane_distance(&shared->planes[plane], zp_scene_polygon_corner(scene, i, k));
            spans[plane].low = fmin(spans[plane].low, height);
            spans[plane].high = fmax(spans[plane].high, height);
        }
        info->largest_gap = fmax(info->largest_gap, spans[plane].high - spans[plane].low);
    }
    free(spans);
    return true;
}
