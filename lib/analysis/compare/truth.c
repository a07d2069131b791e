#include "analysis/compare/truth.h"

#include "backends/backends.h"

static bool allocate_buffers(zp_truth *truth, const zp_scene *scene, const zp_view_desc *desc,
                             zp_error *error)
{
    const zp_renderer_desc finder = {.backend =
                                         truth->draft ? &zp_zbuffer_backend : &zp_raycast_backend,
                                     .threads = desc->threads};
    truth->renderer = zp_renderer_create(scene, &finder, error);
    truth->nearest = zp_alloc(zp_pixel_count(desc), sizeof *truth->nearest, error);
    if (scene->translucent_count > 0)
        truth->layers = zp_layers_create(desc->width, desc->height, error);
    return truth->renderer && truth->nearest && (truth->layers || scene->translucent_count == 0);
}

bool zp_truth_find(zp_truth *truth, const zp_scene *scene, const zp_view_desc *desc,
                   zp_error *error)
{
    zp_view_desc exact = *desc;
    exact.samples = 1;
    exact.depth_bits = ZP_FULL_DEPTH;
    exact.naive_transparency = false;
    zp_view_free(&truth->view);
    return zp_view_init(&truth->view, scene, &exact, ZP_VIEW_PLANES, error) &&
           (truth->renderer || allocate_buffers(truth, scene, &exact, error)) &&
           zp_renderer_draw(truth->renderer, &exact,
                            &(zp_target){.polygons = truth->nearest, .layers = truth->layers},
                            error);
}

void zp_truth_free(zp_truth *truth)
{
    zp_renderer_destroy(truth->renderer);
    zp_view_free(&truth->view);
    free(truth->nearest);
    zp_layers_destroy(truth->layers);
}

size_t zp_truth_covered_pixels(const zp_truth *truth)
{
    const zp_view_desc *desc = &truth->view.desc;
    size_t covered = 0;
    for (int y = 0; y < desc->height; y++) {
        const uint32_t *row = &truth->nearest[zp_pixel_index(desc, 0, y)];
        uint32_t in_row = 0;
        for (int x = 0; x < desc->width; x++)
            in_row += row[x] != ZP_NONE;
        for (int x = 0; truth->layers && x < desc->width; x++)
            in_row += row[x] == ZP_NONE && zp_layers_at(truth->layers, x, y, NULL, 0) > 0;
        covered += in_row;
    }
    return covered;
}

bool zp_check_pixel(const zp_view_desc *view, int x, int y, zp_error *error)
{
    return (x >= 0 && y >= 0 && x < view->width && y < view->height) ||
           ZP_FAIL(error, ZP_ERROR_ARGUMENT,
                   "pixel %d,%d is outside the picture, which runs from 0,0 to %d,%d", x, y,
                   view->width - 1, view->height - 1);
}

bool zp_pixel_fragments_read(zp_pixel_fragments *fragments, const zp_layers *layers,
                             uint32_t opaque, int x, int y, zp_error *error)
{
    const size_t room = fragments->capacity;
    const size_t count = layers ? zp_layers_at(layers, x, y, fragments->items, room) : 0;
    if (!ZP_RESERVE(*fragments, count + 1, error))
        return false;
    if (count > room)
        zp_layers_at(layers, x, y, fragments->items, count);
    fragments->items[count] = opaque;
    fragments->count = count + 1;
    return true;
}

bool zp_pixel_fragments_holds(const zp_pixel_fragments *fragments, uint32_t polygon)
{
    for (size_t i = 0; i < fragments->count; i++)
        if (fragments->items[i] == polygon)
            return true;
    return false;
}
