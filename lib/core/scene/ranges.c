#include "core/scene/ranges.h"

bool zp_list_polygons_in(const zp_scene *scene, size_t object, const zp_box *zone,
                         zp_index_array *list, zp_error *error)
{
    if (!zp_boxes_meet(&scene->objects.items[object].bounds, zone))
        return true;
    const zp_range polygons = zp_object_polygons(scene, object);
    for (uint32_t polygon = polygons.begin; polygon < polygons.end; polygon++) {
        const zp_box box = zp_polygon_bounds(scene, polygon);
        if (zp_boxes_meet(&box, zone) && !ZP_PUSH(*list, polygon, error))
            return false;
    }
    return true;
}
