#include "core/scene/mesh.h"

#include "core/base/sort.h"

zp_box zp_mesh_bulk(const zp_mesh *mesh, zp_box bounds, double room)
{
    enum { SAMPLES = 64, OUTLIERS = 8 };
    if (mesh->polygon_count < SAMPLES)
        return bounds;
    double low[3][SAMPLES], high[3][SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        const uint64_t polygon = (2 * (uint64_t)i + 1) * mesh->polygon_count / SAMPLES / 2;
        const zp_box box = zp_mesh_polygon_bounds(mesh, (size_t)polygon);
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
    return zp_box_radius(&roomy) < zp_box_radius(&bounds) ? roomy : bounds;
}
