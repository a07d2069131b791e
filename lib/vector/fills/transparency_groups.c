/* No undercoat can lie under a translucent fill, so with no background, the faces of a glass body
 * would show seams. Cells that have one alpha are therefore painted as if opaque, undercoat and
 * all, in a transparency group that has this alpha. */
#include "vector/drawing/cell_color.h"
#include "vector/fills/filler.h"

static bool has_one_alpha(const zp_visible_set *visible, const zp_cell *cell)
{
    for (uint32_t i = 0; i < cell->layer_count; i++) {
        const uint32_t index = zp_cell_layer(visible, cell, i)->paint;
        const zp_paint *paint = index != ZP_NONE ? &visible->paints.items[index] : NULL;
        for (int k = 1; paint && k < 3; k++)
            if (paint->texture ||
                paint->colors[k].channel[ZP_ALPHA] != paint->colors[0].channel[ZP_ALPHA])
                return false;
    }
    return true;
}

void zp_choose_groups(const zp_visible_set *visible, zp_drawing *drawing, uint8_t *alphas)
{
    enum { FEWEST_LOOKS = 8 }; /* a few panes are better left as plain paths with alpha */
    const zp_cell *last[ZP_OPAQUE_ALPHA] = {NULL};
    size_t looks[ZP_OPAQUE_ALPHA] = {0};
    double areas[ZP_OPAQUE_ALPHA] = {0};
    for (size_t i = 0; i < visible->map.cells.count; i++) {
        const zp_cell *cell = &visible->map.cells.items[i];
        const zp_corner *corners = zp_cell_corners(&visible->map, cell);
        const zp_color color = zp_straight_color(zp_cell_color(visible, cell, 0, corners->at));
        const uint8_t alpha = alphas[i] = has_one_alpha(visible, cell) ? (uint8_t)(color >> 24) : 0;
        if (alpha == 0 || alpha == ZP_OPAQUE_ALPHA)
            continue;
        looks[alpha] += !last[alpha] || !zp_cells_look_alike(visible, last[alpha], cell);
        areas[alpha] += zp_convex_area(corners, cell->outline.count);
        last[alpha] = cell;
    }

    bool chosen[ZP_OPAQUE_ALPHA + 1] = {false};
    while (drawing->group_count < ZP_MAX_GROUPS) {
        uint8_t best = 0;
        for (int alpha = 1; alpha < ZP_OPAQUE_ALPHA; alpha++)
            if (!chosen[alpha] && looks[alpha] >= FEWEST_LOOKS && areas[alpha] > areas[best])
                best = (uint8_t)alpha;
        if (best == 0)
            break;
        chosen[best] = true;
        drawing->groups[drawing->group_count++].alpha = best;
    }
    for (size_t i = 0; i < visible->map.cells.count; i++)
        alphas[i] = chosen[alphas[i]] ? alphas[i] : ZP_OPAQUE_ALPHA;
}
