/* Cells of one colour become one path, whichever faces and cuts they came from. */
#include "core/base/color.h"
#include "core/base/parallel.h"
#include "vector/drawing/cell_color.h"
#include "vector/fills/filler.h"

typedef enum cell_kind { FLAT, BANDED, SMOOTH, TEXTURED, KIND_COUNT } cell_kind;

typedef ZP_ARRAY(zp_keyed) cell_list;

static cell_kind kind_of(const zp_visible_set *visible, const zp_cell *cell)
{
    if (zp_suits_bands(visible, cell))
        return BANDED;
    cell_kind kind = FLAT;
    for (uint32_t i = 0; i < cell->layer_count; i++) {
        const uint32_t paint = zp_cell_layer(visible, cell, i)->paint;
        if (paint != ZP_NONE && visible->paints.items[paint].texture)
            return TEXTURED;
        kind = paint != ZP_NONE ? SMOOTH : kind;
    }
    return kind;
}

static void note_white_behind(const zp_visible_set *visible, const zp_cell *cell,
                              zp_drawing *drawing)
{
    if (visible->desc.flatten && !zp_color_is_opaque(visible->view.desc.background))
        drawing->info.laid_on_white |= zp_view_is_translucent(
            &visible->view, zp_cell_layer(visible, cell, cell->layer_count - 1)->shape);
}

/* Much glass makes nearly as many blends as cells. Rounded by up to 2 in 255, they share paths. */
static zp_color flat_color(const zp_filler *filler, const zp_cell *cell)
{
    enum { MANY_CELLS = 50000 };
    const zp_color color = zp_rgba_color(zp_fill_color(filler, cell, (zp_vec2){0, 0}));
    const bool rounded = cell->layer_count > 1 && filler->visible->map.cells.count > MANY_CELLS;
    return rounded ? (color & 0xfffcfcfc) | 0x020202 : color;
}

static bool list_cells(zp_filler *filler, const uint8_t *alphas, cell_list lists[KIND_COUNT],
                       zp_error *error)
{
    const zp_visible_set *visible = filler->visible;
    for (uint32_t i = 0; i < visible->map.cells.count; i++) {
        const zp_cell *cell = &visible->map.cells.items[i];
        filler->colors[i] = 0;
        if (cell->layer_count == 0 || alphas[i] != filler->group->alpha)
            continue;
        note_white_behind(visible, cell, filler->drawing);
        const cell_kind kind = kind_of(visible, cell);
        if (kind == FLAT)
            filler->colors[i] = flat_color(filler, cell);
        const zp_keyed entry = {kind == FLAT ? filler->colors[i] : zp_hash_layers(visible, cell),
                                i};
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

/* Keeps cells with one key together, but in about the order of the map, which spares the cache. */
static bool group_cells(cell_list *list, zp_error *error)
{
    if (!sort_cells(list, error))
        return false;
    for (size_t first = 0, end; first < list->count; first = end) {
        end = zp_keyed_run_end(list->items, first, list->count);
        for (size_t i = first; i < end; i++)
            list->items[i].key = list->items[first].item;
    }
    return sort_cells(list, error);
}

/* Those whose colour hardly varies go on to `flat`. */
static bool add_smooth(zp_filler *filler, const cell_list *smooth, cell_list *flat, zp_error *error)
{
    for (size_t first = 0; first < smooth->count;) {
        zp_region region = {&smooth->items[first], 1};
        while (first + region.count < smooth->count &&
               region.cells[region.count].key == region.cells->key &&
               zp_cells_look_alike(filler->visible, zp_region_cell(filler, region, 0),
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
                         &filler->group->passes[ZP_FILLS], error))
            return false;
    }
    return true;
}

typedef struct last_steps {
    zp_filler *filler;
    zp_filler apart; /* the same, but with a builder and paths of its own */
    const cell_list *flat;
} last_steps;

static bool take_last_steps(void *context, zp_share *share)
{
    last_steps *steps = context;
    bool ok = true;
    for (size_t i; ok && zp_next_item(share, &i);)
        ok = i == 0 ? add_all_flat(steps->filler, steps->flat, share->error)
                    : zp_add_undercoat(&steps->apart, share->error);
    return ok;
}

/* The two need nothing of each other and add to different passes, so each can have a thread. */
static bool add_flat_and_undercoat(zp_filler *filler, const cell_list *flat, zp_error *error)
{
    zp_drawing undercoat = {0};
    last_steps steps = {filler,
                        {.visible = filler->visible,
                         .drawing = &undercoat,
                         .group = filler->group,
                         .colors = filler->colors},
                        flat};
    zp_path_store *store = &filler->drawing->paths;
    bool ok = zp_parallel_for(filler->visible->view.threads, 2, 1, take_last_steps, &steps, error);
    for (int pass = ZP_SEAMS; pass <= ZP_UNDERCOAT; pass++)
        for (size_t i = 0; i < filler->group->passes[pass].count; i++)
            filler->group->passes[pass].items[i].path.first_run += (uint32_t)store->runs.count;
    ok = ok && zp_path_store_append(store, &undercoat.paths, error);
    zp_path_builder_free(&steps.apart.builder);
    free(steps.apart.corners.items);
    free(undercoat.paths.points.items);
    free(undercoat.paths.runs.items);
    return ok;
}

static bool fill_group(zp_filler *filler, const uint8_t *alphas, zp_error *error)
{
    cell_list lists[KIND_COUNT] = {0};
    const bool ok =
        list_cells(filler, alphas, lists, error) &&
        ZP_RESERVE(lists[TEXTURED], 2 * lists[TEXTURED].count, error) &&
        zp_add_images(filler, lists[TEXTURED].items, lists[TEXTURED].count, error) &&
        zp_add_bands(filler, (zp_region){lists[BANDED].items, lists[BANDED].count}, error) &&
        group_cells(&lists[SMOOTH], error) &&
        add_smooth(filler, &lists[SMOOTH], &lists[FLAT], error) &&
        sort_cells(&lists[FLAT], error) && add_flat_and_undercoat(filler, &lists[FLAT], error);
    for (int kind = 0; kind < KIND_COUNT; kind++)
        free(lists[kind].items);
    return ok;
}

bool zp_add_fills(const zp_visible_set *visible, zp_drawing *drawing, zp_error *error)
{
    const size_t count = visible->map.cells.count;
    zp_filler filler = {.visible = visible,
                        .drawing = drawing,
                        .colors = zp_alloc(count, sizeof *filler.colors, error)};
    uint8_t *alphas = zp_alloc(count, sizeof *alphas, error);
    bool ok = alphas && filler.colors;
    drawing->groups[drawing->group_count++].alpha = ZP_OPAQUE_ALPHA;
    if (ok && !visible->desc.flatten && !zp_color_is_opaque(visible->view.desc.background))
        zp_choose_groups(visible, drawing, alphas);
    else if (ok)
        memset(alphas, ZP_OPAQUE_ALPHA, count);
    for (size_t i = 0; ok && i < drawing->group_count; i++) {
        filler.group = &drawing->groups[i];
        ok = fill_group(&filler, alphas, error);
    }
    zp_path_builder_free(&filler.builder);
    free(filler.corners.items);
    free(filler.colors);
    free(alphas);
    return ok;
}
