/* Cells of one colour become one path, whichever faces and cuts they came from. */
#include "vector/drawing/fills.h"

#include "core/base/color.h"
#include "vector/drawing/tint.h"

typedef enum cell_kind { FLAT, SMOOTH, TEXTURED, KIND_COUNT } cell_kind;

typedef ZP_ARRAY(zp_keyed) cell_list;

static bool unite_region(zp_filler *filler, zp_region region, zp_error *error)
{
    filler->builder.segments.count = 0;
    for (size_t i = 0; i < region.count; i++) {
        const zp_cell *cell = zp_region_cell(filler, region, i);
        if (!zp_path_builder_add_convex(&filler->builder,
                                        zp_cell_corners(&filler->sight->map, cell),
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

static cell_kind kind_of(const zp_sight *sight, const zp_cell *cell)
{
    cell_kind kind = FLAT;
    for (uint32_t i = 0; i < cell->layer_count; i++) {
        const uint32_t paint = zp_cell_layer(sight, cell, i)->paint;
        if (paint != ZP_NONE && sight->paints.items[paint].texture)
            return TEXTURED;
        kind = paint != ZP_NONE ? SMOOTH : kind;
    }
    return kind;
}

static uint64_t look_of(const zp_surface *surface)
{
    return surface->paint == ZP_NONE ? surface->color : (uint64_t)1 << 32 | surface->paint;
}

static uint32_t hash_layers(const zp_sight *sight, const zp_cell *cell)
{
    uint32_t hash = 0;
    for (uint32_t i = 0; i < cell->layer_count; i++)
        hash = hash * 0x9e3779b1u + (uint32_t)look_of(zp_cell_layer(sight, cell, i));
    return hash;
}

bool zp_cells_look_alike(const zp_sight *sight, const zp_cell *a, const zp_cell *b)
{
    bool alike = a->layer_count == b->layer_count;
    for (uint32_t i = 0; alike && i < a->layer_count; i++)
        alike = look_of(zp_cell_layer(sight, a, i)) == look_of(zp_cell_layer(sight, b, i));
    return alike;
}

static void note_white_behind(const zp_sight *sight, const zp_cell *cell, zp_drawing *drawing)
{
    if (sight->desc.flatten && !zp_color_is_opaque(sight->view.desc.background))
        drawing->info.laid_on_white |= zp_view_is_translucent(
            &sight->view, zp_cell_layer(sight, cell, cell->layer_count - 1)->shape);
}

zp_rgba zp_fill_color(const zp_filler *filler, const zp_cell *cell, zp_vec2 point)
{
    zp_rgba color = zp_tint_rgba(zp_cell_tint(filler->sight, cell, 0, point));
    if (filler->veil->alpha != ZP_NO_VEIL)
        color.channel[ZP_ALPHA] = 255;
    return color;
}

/* Much glass makes nearly as many blends as cells. Rounded by up to 2 in 255, they share paths. */
static zp_color flat_color(const zp_filler *filler, const zp_cell *cell)
{
    enum { MANY_CELLS = 50000 };
    const zp_color color = zp_rgba_color(zp_fill_color(filler, cell, (zp_vec2){0, 0}));
    const bool rounded = cell->layer_count > 1 && filler->sight->map.cells.count > MANY_CELLS;
    return rounded ? (color & 0xfffcfcfc) | 0x020202 : color;
}

static bool list_cells(zp_filler *filler, const uint8_t *veils, cell_list lists[KIND_COUNT],
                       zp_error *error)
{
    const zp_sight *sight = filler->sight;
    for (uint32_t i = 0; i < sight->map.cells.count; i++) {
        const zp_cell *cell = &sight->map.cells.items[i];
        filler->colors[i] = 0;
        if (cell->layer_count == 0 || veils[i] != filler->veil->alpha)
            continue;
        note_white_behind(sight, cell, filler->drawing);
        const cell_kind kind = kind_of(sight, cell);
        if (kind == FLAT)
            filler->colors[i] = flat_color(filler, cell);
        const zp_keyed entry = {kind == FLAT ? filler->colors[i] : hash_layers(sight, cell), i};
        if (!ZP_PUSH(lists[kind], entry, error))
            return false;
    }
    return true;
}

static bool sort_cells(cell_list *list, zp_error *error)
{
    if (!ZP_RESERVE(*list, 2 * list->count, error))
        return false;
    zp_sort_keyed(list->items, list->items + list->count, list->count);
    return true;
}

/* Those whose colour hardly varies go on to `flat`. */
static bool add_smooth(zp_filler *filler, const cell_list *smooth, cell_list *flat, zp_error *error)
{
    for (size_t first = 0; first < smooth->count;) {
        zp_region region = {&smooth->items[first], 1};
        while (first + region.count < smooth->count &&
               zp_cells_look_alike(filler->sight, zp_region_cell(filler, region, 0),
                                   zp_region_cell(filler, region, region.count)))
            region.count++;
        first += region.count;

        bool varies;
        if (!zp_add_gradients(filler, region, &varies, error))
            return false;
        for (size_t i = 0; !varies && i < region.count; i++) {
            const zp_keyed entry = {filler->colors[region.cells[i].item], region.cells[i].item};
            if (!ZP_PUSH(*flat, entry, error))
                return false;
        }
    }
    return true;
}

static bool add_all_flat(zp_filler *filler, const cell_list *flat, zp_error *error)
{
    for (size_t first = 0, end; first < flat->count; first = end) {
        end = zp_keyed_run_end(flat->items, first, flat->count);
        if (zp_channel(flat->items[first].key, ZP_ALPHA_SHIFT) > 0 &&
            !zp_add_flat(filler, (zp_region){&flat->items[first], end - first},
                         &filler->veil->coats[ZP_FILLS], error))
            return false;
    }
    return true;
}

static bool fill_veil(zp_filler *filler, const uint8_t *veils, zp_error *error)
{
    cell_list lists[KIND_COUNT] = {0};
    const bool ok = list_cells(filler, veils, lists, error) &&
                    ZP_RESERVE(lists[TEXTURED], 2 * lists[TEXTURED].count, error) &&
                    zp_add_images(filler, lists[TEXTURED].items, lists[TEXTURED].count, error) &&
                    sort_cells(&lists[SMOOTH], error) &&
                    add_smooth(filler, &lists[SMOOTH], &lists[FLAT], error) &&
                    sort_cells(&lists[FLAT], error) && add_all_flat(filler, &lists[FLAT], error) &&
                    zp_add_undercoat(filler, error);
    for (int kind = 0; kind < KIND_COUNT; kind++)
        free(lists[kind].items);
    return ok;
}

bool zp_add_fills(const zp_sight *sight, zp_drawing *drawing, zp_error *error)
{
    const size_t count = sight->map.cells.count;
    zp_filler filler = {.sight = sight,
                        .drawing = drawing,
                        .colors = zp_alloc(count, sizeof *filler.colors, error)};
    uint8_t *veils = zp_alloc(count, sizeof *veils, error);
    bool ok = veils && filler.colors;
    drawing->veils[drawing->veil_count++].alpha = ZP_NO_VEIL;
    if (ok && !sight->desc.flatten && !zp_color_is_opaque(sight->view.desc.background))
        zp_choose_veils(sight, drawing, veils);
    else if (ok)
        memset(veils, ZP_NO_VEIL, count);
    for (size_t i = 0; ok && i < drawing->veil_count; i++) {
        filler.veil = &drawing->veils[i];
        ok = fill_veil(&filler, veils, error);
    }
    zp_path_builder_free(&filler.builder);
    free(filler.corners.items);
    free(filler.colors);
    free(veils);
    return ok;
}
