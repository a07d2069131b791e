#include "vector/visible/beam_tree.h"

bool zp_beam_split(zp_beams *beams, uint32_t leaf, const zp_line *line, uint32_t sides[2],
                   zp_error *error)
{
    zp_beam inside = beams->nodes.items[leaf], outside = inside;
    if (!zp_convex_split(&beams->corners, inside.outline, line, &inside.outline, &outside.outline,
                         error))
        return false;
    sides[0] = inside.outline.count > 0 ? leaf : ZP_NONE;
    sides[1] = outside.outline.count > 0 ? leaf : ZP_NONE;
    if (sides[0] != sides[1])
        return true;
    const zp_corner *corners = beams->corners.items;
    inside.bounds = zp_convex_extent(&corners[inside.outline.first], inside.outline.count);
    outside.bounds = zp_convex_extent(&corners[outside.outline.first], outside.outline.count);
    sides[0] = (uint32_t)beams->nodes.count;
    sides[1] = sides[0] + 1;
    zp_beam *fork = &beams->nodes.items[leaf];
    *fork = (zp_beam){ZP_BEAM_FORK, fork->bounds, .line = *line, .inside = sides[0],
                      .outside = sides[1]};
    beams->open_count++;
    return ZP_PUSH(beams->nodes, inside, error) && ZP_PUSH(beams->nodes, outside, error);
}

bool zp_beam_push(zp_beams *beams, uint32_t leaf, uint32_t piece, zp_error *error)
{
    zp_beam *own = &beams->nodes.items[leaf];
    if (zp_beam_is_hidden(beams, own))
        return true;
    zp_beam_layer layer = {piece, own->last_layer, 1, beams->desc->transmittance[piece]};
    if (layer.nearer != ZP_NONE) {
        layer.count += beams->layers.items[layer.nearer].count;
        layer.transmittance *= beams->layers.items[layer.nearer].transmittance;
    }
    own->last_layer = (uint32_t)beams->layers.count;
    return ZP_PUSH(beams->layers, layer, error);
}

void zp_beams_free(zp_beams *beams)
{
    free(beams->nodes.items);
    free(beams->layers.items);
    free(beams->corners.items);
    free(beams->sides.items);
    free(beams->piece.items);
    free(beams->waiting.items);
    free(beams->visited.items);
    free(beams->lengths.items);
    free(beams->behind.items);
}
