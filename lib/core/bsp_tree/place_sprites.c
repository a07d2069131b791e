/* Sprites turn with the camera, so they are not in the tree. Each frame drops them through it,
 * cutting them as a polygon would be cut, until each piece is in an empty cell. */
#include "core/bsp_tree/pieces.h"
#include "core/bsp_tree/warnock.h"
#include "core/view/sprites.h"

/* A part of a sprite, on its way down. Its corners are in `corners`, from `first` to the end. */
typedef struct part {
    uint32_t node;
    uint32_t rank; /* of the fragment after its cell, as far as is known yet */
    size_t first;
} part;

typedef struct placement {
    const zp_bsp *tree;
    const zp_view *view;
    ZP_ARRAY(part) waiting;
    ZP_ARRAY(zp_vec2) corners;
    zp_draw_list pieces;
    ZP_ARRAY(zp_keyed) order; /* pieces by rank */
} placement;

/* Moves the last waiting part down one node, as one part or as two. */
static bool descend(placement *work, const zp_depth_plane *depth, zp_error *error)
{
    const part own = work->waiting.items[--work->waiting.count];
    const zp_bsp_node *node = &work->tree->nodes.items[own.node];
    const size_t count = work->corners.count - own.first;
    if (!ZP_RESERVE(work->corners, work->corners.count + 4 * count, error))
        return false;
    zp_vec2 *corners = &work->corners.items[own.first];

    const bool eye_in_front = zp_eye_is_in_front(&work->view->projection, &node->plane);
    const double towards_eye = eye_in_front ? 1 : -1;
    const zp_depth_plane side = zp_view_side_of(work->view, &node->plane, depth);
    bool any_near = false, any_far = false;
    for (size_t i = 0; i < count; i++) {
        any_near |= zp_depth_at(&side, corners[i].x, corners[i].y) * towards_eye > 0;
        any_far |= zp_depth_at(&side, corners[i].x, corners[i].y) * towards_eye < 0;
    }

    const part far = {eye_in_front ? node->back : node->front, own.rank, own.first};
    part near = {eye_in_front ? node->front : node->back,
                 own.rank + zp_bsp_subtree_size(work->tree, far.node) + node->fragment_count,
                 own.first};
    if (any_near && any_far) {
        zp_vec2 *both = corners + count;
        const size_t far_count = zp_cut_outline(corners, count, &side, -towards_eye, both);
        const size_t total =
            far_count + zp_cut_outline(corners, count, &side, towards_eye, both + far_count);
        memmove(corners, both, total * sizeof *corners);
        near.first += far_count;
        work->corners.count = own.first + total;
    }
    return (!any_far || ZP_PUSH(work->waiting, far, error)) &&
           ((any_far && !any_near) || ZP_PUSH(work->waiting, near, error));
}

static bool keep_in_cell(placement *work, uint32_t shape, zp_error *error)
{
    const part own = work->waiting.items[--work->waiting.count];
    const size_t count = work->corners.count - own.first;
    const zp_keyed entry = {own.rank, (uint32_t)work->pieces.pieces.count};
    work->corners.count = own.first;
    return count < 3 || (zp_draw_list_add_outline(&work->pieces, shape,
                                                  &work->corners.items[own.first], count, error) &&
                         ZP_PUSH(work->order, entry, error));
}

static bool place_sprite(placement *work, uint32_t shape, zp_error *error)
{
    const zp_sprite *sprite = zp_view_sprite(work->view, shape);
    const zp_depth_plane depth = zp_sprite_depth(sprite);
    const bool on_top = zp_sprite_is_on_top(sprite) || work->tree->nodes.count == 0;
    const part whole = {on_top ? ZP_NONE : 0, on_top ? (uint32_t)work->tree->fragments.count : 0,
                        0};
    if (!ZP_RESERVE(work->corners, ZP_MAX_SPRITE_CORNERS, error) ||
        !ZP_PUSH(work->waiting, whole, error))
        return false;
    work->corners.count = zp_sprite_outline(sprite, work->corners.items);

    bool ok = true;
    while (ok && work->waiting.count > 0)
        ok = work->waiting.items[work->waiting.count - 1].node == ZP_NONE
                 ? keep_in_cell(work, shape, error)
                 : descend(work, &depth, error);
    return ok;
}

static bool list_cells(const placement *work, zp_placed_sprites *placed, zp_error *error)
{
    const zp_keyed *order = work->order.items;
    zp_warnock cell = {.view = work->view};
    bool ok = true;
    for (size_t i = 0; ok && i < work->order.count; i++) {
        ok = zp_draw_list_copy(&cell.stack, &work->pieces,
                               &work->pieces.pieces.items[order[i].item], error);
        if (ok && (i + 1 == work->order.count || order[i + 1].key != order[i].key))
            ok = zp_warnock_order(&cell, &placed->list, error);
        while (ok && placed->ranks.count < placed->list.pieces.count)
            ok = ZP_PUSH(placed->ranks, order[i].key, error);
    }
    zp_warnock_free(&cell);
    return ok;
}

static bool place_all(placement *work, zp_placed_sprites *placed, zp_error *error)
{
    bool ok = true;
    for (uint32_t shape = work->view->polygon_count; ok && shape < zp_view_shape_count(work->view);
         shape++)
        ok = place_sprite(work, shape, error);

    const size_t count = work->order.count;
    if (!ok || !ZP_RESERVE(work->order, 2 * count, error))
        return false;
    zp_sort_keyed(work->order.items, work->order.items + count, count);
    return list_cells(work, placed, error);
}

bool zp_bsp_place_sprites(const zp_bsp *tree, const zp_view *view, zp_placed_sprites *placed,
                          zp_error *error)
{
    if (view->sprites.count == 0)
        return true;
    placement work = {.tree = tree, .view = view};
    const bool ok = place_all(&work, placed, error);
    free(work.waiting.items);
    free(work.corners.items);
    free(work.order.items);
    zp_draw_list_free(&work.pieces);
    return ok;
}

void zp_placed_sprites_free(zp_placed_sprites *placed)
{
    zp_draw_list_free(&placed->list);
    free(placed->ranks.items);
}
