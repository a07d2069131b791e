#include "vector/fills/filler.h"

#include "vector/drawing/cell_color.h"

static bool unite_region(zp_filler *filler, zp_region region, zp_error *error)
{
    filler->builder.segments.count = 0;
    for (size_t i = 0; i < region.count; i++) {
        const zp_cell *cell = zp_region_cell(filler, region, i);
        if (!zp_path_builder_add_convex(&filler->builder,
                                        zp_cell_corners(&filler->visible->map, cell),
                                        cell->outline.count, error))
            return false;
    }
    return region.count == 1 || zp_path_builder_unite(&filler->builder, error);
}

bool zp_trace_region(zp_filler *filler, zp_region region, zp_path *path, zp_error *error)
{
    return unite_region(filler, region, error) &&
           zp_trace_outlines(&filler->builder, &filler->drawing->paths, path, error);
}

bool zp_add_flat(zp_filler *filler, zp_region region, zp_item_array *items, zp_error *error)
{
    zp_drawing *drawing = filler->drawing;
    if (!unite_region(filler, region, error))
        return false;
    const size_t half = region.count / 2;
    if (filler->builder.segments.count > ZP_MAX_EDGES_A_PATH && half > 0)
        return zp_add_flat(filler, (zp_region){region.cells, half}, items, error) &&
               zp_add_flat(filler, (zp_region){region.cells + half, region.count - half}, items,
                           error);
    zp_item item = {.kind = ZP_ITEM_FILL, .color = region.cells->key};
    return zp_trace_outlines(&filler->builder, &drawing->paths, &item.path, error) &&
           zp_add_item(items, item, error);
}

static uint64_t look_of(const zp_surface *surface)
{
    return surface->paint == ZP_NONE ? surface->color : (uint64_t)1 << 32 | surface->paint;
}

uint32_t zp_hash_layers(const zp_visible_set *visible, const zp_cell *cell)
{
    uint32_t hash = 0;
    for (uint32_t i = 0; i < cell->layer_count; i++)
        hash = hash * 0x9e3779b1u + (uint32_t)look_of(zp_cell_layer(visible, cell, i));
    return hash;
}

bool zp_cells_look_alike(const zp_visible_set *visible, const zp_cell *a, const zp_cell *b)
{
    bool alike = a->layer_count == b->layer_count;
    for (uint32_t i = 0; alike && i < a->layer_count; i++)
        alike = look_of(zp_cell_layer(visible, a, i)) == look_of(zp_cell_layer(visible, b, i));
    return alike;
}

zp_rgba zp_fill_color(const zp_filler *filler, const zp_cell *cell, zp_vec2 point)
{
    zp_rgba color = zp_straight_rgba(zp_cell_color(filler->visible, cell, 0, point));
    if (filler->group->alpha != ZP_OPAQUE_ALPHA)
        color.channel[ZP_ALPHA] = 255;
    return color;
}
