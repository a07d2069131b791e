/* No undercoat can lie under a translucent fill, so with no background, the faces of a glass body
 * would show seams. Cells that have one alpha are therefore painted as if opaque, undercoat and
 * all, in a group that has this alpha. We call it their veil. */
#include "vector/drawing/fills.h"
#include "vector/drawing/tint.h"

static bool has_one_alpha(const zp_sight *sight, const zp_cell *cell)
{
    for (uint32_t i = 0; i < cell->layer_count; i++) {
        const uint32_t index = zp_cell_layer(sight, cell, i)->paint;
        const zp_paint *paint = index != ZP_NONE ? &sight->paints.items[index] : NULL;
        for (int k = 1; paint && k < 3; k++)
            if (paint->texture ||
                paint->colors[k].channel[ZP_ALPHA] != paint->colors[0].channel[ZP_ALPHA])
                return false;
    }
    return true;
}

void zp_choose_veils(const zp_sight *sight, zp_drawing *drawing, uint8_t *veils)
{
    enum { FEWEST_LOOKS = 8 }; /* a few panes are better left as plain paths with alpha */
    const zp_cell *last[ZP_NO_VEIL] = {NULL};
    size_t looks[ZP_NO_VEIL] = {0};
    double areas[ZP_NO_VEIL] = {0};
    for (size_t i = 0; i < sight->map.cells.count; i++) {
        const zp_cell *cell = &sight->map.cells.items[i];
        const zp_corner *corners = zp_cell_corners(&sight->map, cell);
        const zp_color color = zp_tint_color(zp_cell_tint(sight, cell, 0, corners->at));
        const uint8_t alpha = veils[i] = has_one_alpha(sight, cell) ? (uint8_t)(color >> 24) : 0;
        if (alpha == 0 || alpha == ZP_NO_VEIL)
            continue;
        looks[alpha] += !last[alpha] || !zp_cells_look_alike(sight, last[alpha], cell);
        areas[alpha] += zp_convex_area(corners, cell->outline.count);
        last[alpha] = cell;
    }

    bool chosen[ZP_NO_VEIL + 1] = {false};
    while (drawing->veil_count < ZP_MAX_VEILS) {
        uint8_t best = 0;
        for (int alpha = 1; alpha < ZP_NO_VEIL; alpha++)
            if (!chosen[alpha] && looks[alpha] >= FEWEST_LOOKS && areas[alpha] > areas[best])
                best = (uint8_t)alpha;
        if (best == 0)
            break;
        chosen[best] = true;
        drawing->veils[drawing->veil_count++].alpha = best;
    }
    for (size_t i = 0; i < sight->map.cells.count; i++)
        veils[i] = chosen[veils[i]] ? veils[i] : ZP_NO_VEIL;
}
