/* A beam tree (Naylor, 1992): a BSP tree of the screen whose leaves are what is still uncovered.
 * Pieces come front to back. Each claims what it overlaps of the open leaves, and cuts them along
 * its sides to do so. Glass claims nothing, but is noted in the leaves that it lies over. Where the
 * order is only rough, a leaf stays open until no piece that is still to come could get in front.
 */
#include "vector/visible/beam_tree.h"

enum {
    MAX_LAYERS = 1 << 26, /* in the cells of one map */
    MAX_LEAF_CORNERS = 12,
    LONG_DESCENT = 24, /* forks; from here on it pays to know the piece's sides */
    SHORT_RUN = 24,    /* pieces that may come in any order without unbalancing the tree */
    /* Before giving up. Ordinary scenes take a tenth of these steps by depth, and slivers far more.
     */
    FREE_STEPS = 200000,
    STEPS_A_PIECE = 400,
};

/* The piece in hand. Without a `map`, it only cuts the leaves that it overlaps. */
typedef struct insertion {
    zp_beams *beams;
    uint32_t index;
    zp_map *map;
    zp_error *error;
} insertion;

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
    beams->nodes.items[id].bounds = ZP_NO_EXTENT;
    beams->open_count--;
    return add_cell(beams, &beams->nodes.items[id], map, error);
}

static bool hides_piece(const insertion *work, uint32_t leaf)
{
    const zp_beams *beams = work->beams;
    const zp_depth_plane *depths = beams->desc->depths;
    return depths && zp_beam_hides(beams, &beams->nodes.items[leaf], &depths[work->index]);
}

/* Cuts what lies outside the piece off a leaf, side by side. `*within` gets the leaf that is left.
 * If there is none, or it hides the piece, that gets ZP_NONE and the tree is as it was. */
static bool carve(const insertion *work, uint32_t id, uint32_t *within)
{
    zp_beams *beams = work->beams;
    const size_t node_count = beams->nodes.count, corner_count = beams->corners.count;
    const size_t open_count = beams->open_count;
    const zp_beam leaf = beams->nodes.items[id];
    uint32_t sides[2] = {id, ZP_NONE};
    for (size_t i = 0; i < beams->sides.count && sides[0] != ZP_NONE; i++)
        if (!zp_beam_split(beams, sides[0], &beams->sides.items[i], sides, work->error))
            return false;
    *within = sides[0] != ZP_NONE && !hides_piece(work, sides[0]) ? sides[0] : ZP_NONE;
    if (*within == ZP_NONE) {
        beams->nodes.items[id] = leaf;
        beams->nodes.count = node_count;
        beams->corners.count = corner_count;
        beams->open_count = open_count;
    }
    return true;
}

/* The shortest first. A sliver's ends then stop the cuts along it from running on across others. */
static bool find_sides(const insertion *work)
{
    zp_beams *beams = work->beams;
    const zp_draw_list *list = beams->desc->list;
    const zp_piece *piece = &list->pieces.items[work->index];
    zp_convex outline;
    if (beams->sides.count > 0)
        return true;
    beams->piece.count = 0;
    if (!zp_convex_from_points(&beams->piece, zp_piece_points(list, piece), piece->point_count,
                               piece->first_point, &outline, work->error) ||
        !ZP_RESERVE(beams->sides, outline.count, work->error) ||
        !ZP_RESERVE(beams->lengths, 2 * (size_t)outline.count, work->error))
        return false;
    zp_corner *corners = beams->piece.items;
    zp_keyed *lengths = beams->lengths.items;
    corners[outline.count] = corners[0]; /* there is room for one more */
    for (uint32_t i = 0; i < outline.count; i++) {
        const zp_vec2 side = zp_sub_2d(corners[i + 1].at, corners[i].at);
        lengths[i] = (zp_keyed){zp_float_key((float)zp_dot_2d(side, side)), i};
    }
    zp_sort_keyed(lengths, lengths + outline.count, outline.count);
    for (uint32_t i = 0; i < outline.count; i++) {
        const zp_corner *from = &corners[lengths[i].item];
        beams->sides.items[i] = zp_line_through(from[0].at, from[1].at, from->line);
    }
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

/* For the forks that were visited, children first. */
static void tighten_bounds(zp_beams *beams)
{
    zp_beam *nodes = beams->nodes.items;
    for (size_t i = beams->visited.count; i-- > 0;) {
        zp_beam *fork = &nodes[beams->visited.items[i]];
        const zp_extent a = nodes[fork->inside].bounds, b = nodes[fork->outside].bounds;
        fork->bounds = (zp_extent){{ZP_MIN(a.low.x, b.low.x), ZP_MIN(a.low.y, b.low.y)},
                                   {ZP_MAX(a.high.x, b.high.x), ZP_MAX(a.high.y, b.high.y)}};
    }
}

static bool start_descent(zp_beams *beams, zp_error *error)
{
    beams->waiting.count = beams->visited.count = 0;
    return ZP_PUSH(beams->waiting, 0, error);
}

static uint32_t next_node(zp_beams *beams)
{
    const uint32_t id = beams->waiting.items[--beams->waiting.count];
    prune(beams->nodes.items, &beams->nodes.items[id]);
    return id;
}

static bool descend(zp_beams *beams, uint32_t id, bool inside, bool outside, zp_error *error)
{
    if (!ZP_RESERVE(beams->waiting, beams->waiting.count + 2, error) ||
        !ZP_PUSH(beams->visited, id, error))
        return false;
    beams->waiting.items[beams->waiting.count] = beams->nodes.items[id].outside;
    beams->waiting.count += outside;
    beams->waiting.items[beams->waiting.count] = beams->nodes.items[id].inside;
    beams->waiting.count += inside;
    return true;
}

static bool follow_fork(const insertion *work, uint32_t id, const zp_vec2 *points, size_t count)
{
    const zp_line *line = &work->beams->nodes.items[id].line;
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        const double distance = zp_line_distance(line, points[i]);
        low = ZP_MIN(low, distance);
        high = ZP_MAX(high, distance);
    }
    const bool inside = high > ZP_ON_LINE, outside = low < -ZP_ON_LINE;
    return descend(work->beams, id, inside, outside, work->error) &&
           (work->beams->visited.count != LONG_DESCENT || find_sides(work));
}

/* False while the sides are not known. */
static bool is_outside_a_side(const zp_beams *beams, const zp_extent *box)
{
    for (size_t i = 0; i < beams->sides.count; i++) {
        const zp_line *side = &beams->sides.items[i];
        const zp_vec2 innermost = {side->a > 0 ? box->high.x : box->low.x,
                                   side->b > 0 ? box->high.y : box->low.y};
        if (zp_line_distance(side, innermost) <= ZP_ON_LINE)
            return true;
    }
    return false;
}

/* A leaf that is trimmed again and again, as along a curved rim, would be copied whole each time.
 */
static bool halve_leaf(zp_beams *beams, uint32_t id, zp_error *error)
{
    const zp_convex outline = beams->nodes.items[id].outline;
    const zp_corner *corners = &beams->corners.items[outline.first];
    const zp_line diagonal =
        zp_line_through(corners[0].at, corners[outline.count / 2].at, beams->next_line);
    beams->next_line += beams->line_step;
    uint32_t sides[2];
    return zp_beam_split(beams, id, &diagonal, sides, error);
}

static bool reach_leaf(const insertion *work, uint32_t id)
{
    zp_beams *beams = work->beams;
    if (hides_piece(work, id))
        return true;
    if (!find_sides(work))
        return false;
    if (beams->sides.count == 0) /* it is seen edge-on */
        return true;
    if (!carve(work, id, &id))
        return false;
    if (id == ZP_NONE || !work->map)
        return true;
    if (beams->desc->depths)
        return zp_beam_interleave(beams, id, work->index, work->error);
    return zp_beam_push(beams, id, work->index, work->error) &&
           (!zp_beam_is_hidden(beams, &beams->nodes.items[id]) ||
            close_leaf(beams, id, work->map, work->error));
}

static bool insert(zp_beams *beams, uint32_t index, zp_map *map, zp_error *error)
{
    const insertion work = {beams, index, map, error};
    const zp_piece *piece = &beams->desc->list->pieces.items[index];
    const zp_vec2 *points = zp_piece_points(beams->desc->list, piece);
    const zp_extent bounds = zp_extent_of(points, piece->point_count);
    beams->sides.count = 0;
    bool ok = start_descent(beams, error);
    while (ok && beams->waiting.count > 0) {
        const uint32_t id = next_node(beams);
        const zp_beam *node = &beams->nodes.items[id];
        beams->steps++;
        if (!zp_extents_meet(&bounds, &node->bounds) || is_outside_a_side(beams, &node->bounds))
            continue;
        ok = node->kind == ZP_BEAM_FORK || node->outline.count <= MAX_LEAF_CORNERS ||
             halve_leaf(beams, id, error);
        ok = ok && (beams->nodes.items[id].kind == ZP_BEAM_FORK
                        ? follow_fork(&work, id, points, piece->point_count)
                        : reach_leaf(&work, id));
    }
    tighten_bounds(beams);
    return ok;
}

/* Closes the leaves that hide all that is no nearer than `depth`; or without one, every leaf. */
static bool close_leaves(zp_beams *beams, const zp_depth_plane *depth, zp_map *map, zp_error *error)
{
    bool ok = start_descent(beams, error);
    while (ok && beams->waiting.count > 0) {
        const uint32_t id = next_node(beams);
        const zp_beam *node = &beams->nodes.items[id];
        if (node->kind == ZP_BEAM_FORK)
            ok = descend(beams, id, true, true, error);
        else if (node->kind == ZP_BEAM_OPEN && (!depth || zp_beam_hides(beams, node, depth)))
            ok = close_leaf(beams, id, map, error);
    }
    tighten_bounds(beams);
    return ok;
}

/* Going through all the leaves is put off until more work than that has gone into insertions. */
static bool insert_by_depth(zp_beams *beams, const uint32_t *pieces, size_t count, zp_map *map,
                            zp_error *error)
{
    const zp_map_desc *desc = beams->desc;
    size_t closed_at = beams->steps;
    for (size_t i = 0; i < count && beams->open_count > 0; i++) {
        if (desc->may_give_up && beams->steps > FREE_STEPS + STEPS_A_PIECE * beams->inserted++) {
            map->gave_up = true;
            return true;
        }
        if (beams->steps - closed_at > 4 * beams->open_count) {
            const float nearest = nextafterf((float)desc->depths[pieces[i]].limit, INFINITY);
            if (!close_leaves(beams, &(zp_depth_plane){.c = nearest}, map, error))
                return false;
            closed_at = beams->steps;
        }
        if (!insert(beams, pieces[i], map, error))
            return false;
    }
    return true;
}

/* Slivers that lie side by side also come one after another, which would make the tree a chain. So
 * the pieces in the middle of a long run cut first. There are two, for the two ends of a strip. */
static bool insert_in_order(zp_beams *beams, const uint32_t *pieces, size_t count, size_t short_run,
                            zp_map *map, zp_error *error)
{
    const size_t half = count / 2;
    if (count > short_run && beams->open_count > 0)
        return insert(beams, pieces[half], NULL, error) &&
               insert(beams, pieces[half + 1], NULL, error) &&
               insert_in_order(beams, pieces, half, short_run, map, error) &&
               insert_in_order(beams, pieces + half, count - half, short_run, map, error);
    for (size_t i = 0; i < count && beams->open_count > 0; i++)
        if (!insert(beams, pieces[i], map, error))
            return false;
    return true;
}

bool zp_beams_trace(zp_beams *beams, const zp_corner tile[4], const uint32_t *pieces, size_t count,
                    zp_map *map, zp_error *error)
{
    beams->nodes.count = beams->layers.count = beams->corners.count = 0;
    beams->open_count = 1;
    zp_beam root = {ZP_BEAM_OPEN, zp_convex_extent(tile, 4), .last_layer = ZP_NONE};
    const size_t short_run = count > ZP_FEW_PIECES ? SHORT_RUN : count;
    return zp_convex_copy(&beams->corners, tile, 4, &root.outline, error) &&
           ZP_PUSH(beams->nodes, root, error) &&
           (beams->desc->depths ? insert_by_depth(beams, pieces, count, map, error)
                                : insert_in_order(beams, pieces, count, short_run, map, error)) &&
           (map->gave_up || close_leaves(beams, NULL, map, error));
}
