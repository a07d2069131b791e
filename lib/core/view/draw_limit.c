/* Cutting a draw list short. */
#include "core/view/draw_list.h"

static void describe_last(const zp_draw_list *list, const zp_piece *last, int scale,
                          zp_draw_limit *limit)
{
    limit->last_polygon = last ? last->shape : ZP_NONE;
    limit->corner_count = last ? ZP_MIN(last->point_count, (size_t)ZP_MAX_LIMIT_CORNERS) : 0;
    for (size_t i = 0; i < limit->corner_count; i++) {
        const zp_vec2 at = zp_piece_points(list, last)[i * last->point_count / limit->corner_count];
        limit->corners[i] = (zp_vec2){at.x / scale, at.y / scale};
    }
}

/* Sprites are not counted, since only a picture has them, and its maps must stop where it does. */
zp_draw_list zp_draw_list_until(const zp_draw_list *list, const zp_view *view, zp_draw_limit *limit,
                                bool backwards)
{
    zp_draw_list part = *list;
    if (!limit)
        return part;
    const size_t count = list->pieces.count;
    const zp_piece *last = NULL;
    limit->total = 0;
    for (size_t i = 0; i < count; i++) {
        const zp_piece *piece = &list->pieces.items[backwards ? count - 1 - i : i];
        if (piece->shape >= view->polygon_count)
            continue;
        if (limit->total < limit->after)
            last = piece;
        else if (limit->total == limit->after)
            part.pieces.count = i;
        limit->total++;
    }
    if (backwards && count > 0)
        part.pieces.items += count - part.pieces.count;
    describe_last(list, last, view->scale, limit);
    return part;
}
