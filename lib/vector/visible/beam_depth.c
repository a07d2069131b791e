/* For pieces that come in no true order: stacking them by depth, as a z-buffer would at every
 * point of a leaf. */
#include "vector/visible/beam_tree.h"

#include <float.h>

bool zp_beam_hides(const zp_beams *beams, const zp_beam *leaf, const zp_depth_plane *depth)
{
    if (!zp_beam_is_hidden(beams, leaf))
        return false;
    const zp_depth_plane *last = &beams->desc->depths[beams->layers.items[leaf->last_layer].piece];
    for (uint32_t i = 0; i < leaf->outline.count; i++) {
        const zp_vec2 at = beams->corners.items[leaf->outline.first + i].at;
        if (!((last->a - depth->a) * at.x + (last->b - depth->b) * at.y + (last->c - depth->c) > 0))
            return false;
    }
    return true;
}

/* Its inside is where `piece` is in front. In one plane, the later shape is. */
static zp_line crossing_of(zp_beams *beams, uint32_t piece, uint32_t other)
{
    const zp_map_desc *desc = beams->desc;
    const zp_depth_plane *a = &desc->depths[piece], *b = &desc->depths[other];
    const bool later =
        desc->list->pieces.items[piece].shape > desc->list->pieces.items[other].shape;
    const double lead = a->c != b->c || later ? a->c - b->c : -DBL_MIN;
    return zp_line_where_zero(a->a - b->a, a->b - b->b, lead, beams->next_line);
}

/* The stack becomes `nearer`, the piece, and those that it has passed. */
static bool restack(zp_beams *beams, uint32_t leaf, uint32_t nearer, uint32_t piece,
                    zp_error *error)
{
    beams->nodes.items[leaf].last_layer = nearer;
    bool ok = zp_beam_push(beams, leaf, piece, error);
    for (size_t i = beams->behind.count; ok && i-- > 0;)
        ok = zp_beam_push(beams, leaf, beams->behind.items[i], error);
    return ok;
}

bool zp_beam_interleave(zp_beams *beams, uint32_t leaf, uint32_t piece, zp_error *error)
{
    beams->behind.count = 0;
    for (uint32_t at = beams->nodes.items[leaf].last_layer; at != ZP_NONE;) {
        const zp_beam_layer layer = beams->layers.items[at];
        const zp_line crossing = crossing_of(beams, piece, layer.piece);
        uint32_t sides[2];
        if (!zp_beam_split(beams, leaf, &crossing, sides, error) ||
            (sides[1] != ZP_NONE && !restack(beams, sides[1], at, piece, error)))
            return false;
        if (sides[0] == ZP_NONE)
            return true;
        if (sides[1] != ZP_NONE)
            beams->next_line += beams->line_step;
        if (!ZP_PUSH(beams->behind, layer.piece, error))
            return false;
        leaf = sides[0];
        at = layer.nearer;
    }
    return restack(beams, leaf, ZP_NONE, piece, error);
}
