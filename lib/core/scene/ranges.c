#include "core/scene/ranges.h"

#include "core/base/sort.h"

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

zp_box zp_scene_bulk(const zp_scene *scene, double room)
{
    enum { SAMPLES = 64, OUTLIERS = 8 };
    if (scene->polygons.count < SAMPLES)
        return scene->bounds;
    double low[3][SAMPLES], high[3][SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        const uint64_t polygon = (2 * (uint64_t)i + 1) * scene->polygons.count / SAMPLES / 2;
        const zp_box box = zp_polygon_bounds(scene, (uint32_t)polygon);
        for (int axis = 0; axis < 3; axis++) {
            low[axis][i] = zp_component(box.min, axis);
            high[axis][i] = -zp_component(box.max, axis);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        zp_sort_numbers(low[axis], SAMPLES);
        zp_sort_numbers(high[axis], SAMPLES);
    }
    const zp_box most = {{low[0][OUTLIERS], low[1][OUTLIERS], low[2][OUTLIERS]},
                         {-high[0][OUTLIERS], -high[1][OUTLIERS], -high[2][OUTLIERS]}};
    const zp_box roomy = zp_box_padded(most, room * zp_box_radius(&most));
    return zp_box_radius(&roomy) < zp_box_radius(&scene->bounds) ? roomy : scene->bounds;
}
