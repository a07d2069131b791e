/* The scene of the sweeps that change one thing at a time. */
#include "bench/study.h"

#include <math.h>

#include "core/base/color.h"
#include "core/scene/scene.h"

typedef struct layer {
    double aspect, z, ripple;
} layer;

/* `across` and `up` run from 0 to 1. */
static zp_vec3 point_on(const layer *sheet, double across, double up)
{
    const double x = across - 0.5, y = up - 0.5;
    const double saddles = 10 * x * (x * x - 3 * y * y) / 3; /* within -1 and 1 */
    return (zp_vec3){x * sheet->aspect, y, sheet->z + sheet->ripple * saddles};
}

/* Rows differ by one cell at most, so that any number of cells fills the rectangle. */
static bool add_layer(zp_scene *scene, const layer *sheet, size_t cells, zp_error *error)
{
    const size_t rows = (size_t)sqrt((double)cells);
    bool ok = true;
    for (size_t row = 0; row < rows; row++) {
        const size_t columns = cells / rows + (row < cells % rows);
        const double low = (double)row / (double)rows, high = (double)(row + 1) / (double)rows;
        for (size_t column = 0; ok && column < columns; column++) {
            const double left = (double)column / (double)columns;
            const double right = (double)(column + 1) / (double)columns;
            const zp_vec3 ring[] = {point_on(sheet, left, low), point_on(sheet, right, low),
                                    point_on(sheet, right, high), point_on(sheet, left, high)};
            const zp_color color = zp_palette_color(row + column);
            ok = zp_scene_add_polygon(scene, ring, 3, color, error) &&
                 zp_scene_add_polygon(scene, (zp_vec3[]){ring[0], ring[2], ring[3]}, 3, color,
                                      error);
        }
    }
    return ok;
}

zp_scene *create_stack(const stack_desc *desc, zp_error *error)
{
    zp_scene *scene = zp_scene_create(error);
    if (!scene)
        return NULL;
    const zp_camera camera = {
        .eye = {0, 0, 2}, .up = {0, 1, 0}, .ortho_height = 1, .has_eye = true, .has_target = true};
    scene->hints = (zp_scene_hints){.camera = camera};

    /* Steps of the golden ratio come neither from the front nor from the back. They leave gaps of
     * over a third of the even share, so curved layers never meet. */
    const double golden = (sqrt(5) - 1) / 2,
                 ripple = desc->curved ? 0.15 / (double)desc->layers : 0;
    const size_t cells = ZP_MAX(desc->triangles / 2, desc->layers);
    for (size_t i = 0; i < desc->layers; i++) {
        const layer sheet = {desc->aspect, fmod((double)i * golden, 1), ripple};
        if (!add_layer(scene, &sheet, cells / desc->layers + (i < cells % desc->layers), error)) {
            zp_scene_destroy(scene);
            return NULL;
        }
    }
    return scene;
}
