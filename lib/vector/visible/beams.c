/* A beam tree (Naylor, 1992): a BSP tree of the screen whose leaves are what is still uncovered.
 * Pieces come front to back. Each claims what it overlaps of the open leaves, and cuts them along
 * its sides to do so. Glass claims nothing, but is noted in the leaves that it lies over. Where the
 * order is only rough, a leaf stays open until no piece that is still to come could get in front.
 */
#include "vector/visible/beam_tree.h"

enum { MAX_LAYERS = 1 << 26 }; /* in the cells of one map */

static bool add_cell(const zp_beams *beams, const zp_beam *leaf, zp_map *map, zp_error *error)
{
    const uint32_t count =
        leaf->last_layer == ZP_NONE ? 0 : beams->layers.items[leaf->last_layer].count;
    zp_cell cell = {.first_layer = (uint32_t)map->layers.count, .layer_count = count};
    if (map->layers.count + count > MAX_LAYERS)
        return ZP_FAIL(error, ZP_ERROR_LIMIT,
                       "too many translucent faces overlap for a vector figure; write a PNG");
    if (!ZP_RESERVE(map->layers, map->layers.count + count, error) ||
        !zp_convex_copy(&map->corners, &beams->corners.items[leaf->outline.first],
                        leaf->outline.count, &cell.outline, error))
        return false;
    for (uint32_t at = leaf->last_layer; at != ZP_NONE; at = beams->layers.items[at].nearer)
        map->layers.items[cell.first_layer + beams->layers.items[at].count - 1] =
            beams->layers.items[at].piece;
    map->layers.count += count;
    return ZP_PUSH(map->cells, cell, error);
}

static bool close_leaf(zp_beams *beams, uint32_t id, zp_map *map, zp_error *error)
{
    beams->nodes.items[id].kind = ZP_BEAM_CLOSED;
    beams->open_count--;
    return add_cell(beams, &beams->nodes.items[id], map, error);
}

/* Cuts what lies outside the piece off a leaf, side by side. `*within` gets the leaf that is left,
 * or ZP_NONE, and then the tree is as it was. */
static bool carve(zp_beams *beams, uint32_t id, uint32_t *within, zp_error *error)
{
    const size_t node_count = beams->nodes.count, corner_count = beams->corners.count;
    const size_t open_count = beams->open_count;
    const zp_beam leaf = beams->nodes.items[id];
    uint32_t sides[2] = {id, ZP_NONE};
    for (size_t i = 0; i < beams->sides.count && sides[0] != ZP_NONE; i++)
        if (!zp_beam_split(beams, sides[0], &beams->sides.items[i], sides, error))
            return false;
    *within = sides[0];
    if (*within == ZP_NONE) {
        beams->nodes.items[id] = leaf;
        beams->nodes.count = node_count;
        beams->corners.count = corner_count;
        beams->open_count = open_count;
    }
    return true;
}

static bool find_sides(zp_beams *beams, const zp_piece *piece, zp_error *error)
{
    const zp_draw_list *list = beams->desc->list;
    zp_convex outline;
    beams->piece.count = 0;
    if (!zp_convex_from_points(&beams->piece, zp_piece_points(list, piece), piece->point_count,
                               piece->first_point, &outline, error) ||
        !ZP_RESERVE(beams->sides, outline.count, error))
        return false;
    const zp_corner *corners = beams->piece.items;
    for (uint32_t i = 0; i < outline.count; i++)
        beams->sides.items[i] = zp_line_through(
            corners[i].at, corners[i + 1 < outline.count ? i + 1 : 0].at, corners[i].line);
    beams->sides.count = outline.count;
    return true;
}

/* A fork with a closed side gives way to its other side, so the tree shrinks as the tile fills. */
static void prune(zp_beam *nodes, zp_beam *node)
{
    while (node->kind == ZP_BEAM_FORK) {
        if (nodes[node->inside].kind == ZP_BEAM_CLOSED)
            *node = nodes[node->outside];
        else if (nodes[node->outside].kind == ZP_BEAM_CLOSED)
            *node = nodes[node->inside];
        else
            return;
    }
}

static void follow_fork(zp_beams *beams, const zp_beam *fork, const zp_vec2 *points, size_t count)
{
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        const double distance = zp_line_distance(&fork->line, points[i]);
        low = ZP_MIN(low, distance);
        high = ZP_MAX(high, distance);
    }
    if (low < -ZP_ON_LINE)
        beams->waiting.items[beams->waiting.count++] = fork->outside;
    if (high > ZP_ON_LINE)
        beams->waiting.items[beams->waiting.count++] = fork->inside;
}

static bool reach_leaf(zp_beams *beams, uint32_t id, uint32_t index, zp_map *map, zp_error *error)
{
    const zp_map_desc *desc = beams->desc;
    if (desc->depths) {
        const zp_depth_plane *depth = &desc->depths[index];
        const zp_depth_plane bound = {.c = nextafterf((float)depth->limit, INFINITY)};
        if (zp_beam_hides(beams, &beams->nodes.items[id], &bound))
            return close_leaf(beams, id, map, error); /* no later piece comes any nearer */
        if (zp_beam_hides(beams, &beams->nodes.items[id], depth))
            return true;
    }
    if (beams->sides.count == 0 && !find_sides(beams, &desc->list->pieces.items[index], error))
        return false;
    if (beams->sides.count == 0) /* it is seen edge-on */
        return true;
    if (!carve(beams, id, &id, error))
        return false;
    if (id == ZP_NONE)
        return true;
    if (desc->depths)
        return zp_beam_interleave(beams, id, index, error);
    return zp_beam_push(beams, id, index, error) &&
           (!zp_beam_is_hidden(beams, &beams->nodes.items[id]) ||
            close_leaf(beams, id, map, error));
}

static bool insert(zp_beams *beams, uint32_t index, zp_map *map, zp_error *error)
{
    const zp_draw_list *list = beams->desc->list;
    const zp_piece *piece = &list->pieces.items[index];
    if (!ZP_RESERVE(beams->waiting, beams->nodes.count, error))
        return false;
    beams->waiting.items[0] = 0;
    beams->waiting.count = 1;
    beams->sides.count = 0;
    while (beams->waiting.count > 0) {
        const uint32_t id = beams->waiting.items[--beams->waiting.count];
        zp_beam *node = &beams->nodes.items[id];
        prune(beams->nodes.items, node);
        if (node->kind == ZP_BEAM_FORK)
            follow_fork(beams, node, zp_piece_points(list, piece), piece->point_count);
        else if (node->kind == ZP_BEAM_OPEN && !reach_leaf(beams, id, index, map, error))
            return false;
    }
    return true;
}

static bool add_open_cells(zp_beams *beams, zp_map *map, zp_error *error)
{
    beams->waiting.count = 0;
    bool ok = ZP_PUSH(beams->waiting, 0, error);
    while (ok && beams->waiting.count > 0) {
        const zp_beam *node = &beams->nodes.items[beams->waiting.items[--beams->waiting.count]];
        if (node->kind == ZP_BEAM_OPEN)
            ok = add_cell(beams, node, map, error);
        else if (node->kind == ZP_BEAM_FORK)
            ok = ZP_PUSH(beams->waiting, node->inside, error) &&
                 ZP_PUSH(beams->waiting, node->outside, error);
    }
    return ok;
}

bool zp_beams_trace(zp_beams *beams, const zp_corner tile[4], const uint32_t *pieces, size_t count,
                    zp_map *map, zp_error *error)
{
    beams->nodes.count = beams->layers.count = beams->corners.count = 0;
    beams->open_count = 1;
    zp_beam root = {ZP_BEAM_OPEN, .last_layer = ZP_NONE};
    bool ok = zp_convex_copy(&beams->corners, tile, 4, &root.outline, error) &&
              ZP_PUSH(beams->nodes, root, error);
    for (size_t i = 0; ok && i < count && beams->open_count > 0; i++)
        ok = insert(beams, pieces[i], map, error);
    return ok && add_open_cells(beams, map, error);
}
